"""Builds the order model from a store's pairs, its text and its associative model."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from binolex.arrays import Floats, Ints, pack_vectors, pack_words
from binolex.corpus.inputs.paths import StrPath
from binolex.counts.selecting import counts_of
from binolex.counts.shares import Tally
from binolex.errors import RequestError, check_number
from binolex.ordering.knowledge.constraints import Constraints, Prosody, constraint_values
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.learned import TABLE_STEPS, Learned
from binolex.ordering.knowledge.lexicon import Lexicon, Words, stem
from binolex.ordering.knowledge.network import Network
from binolex.ordering.learning.logistic import fit_logistic
from binolex.ordering.learning.neighbours import nearest_words
from binolex.ordering.learning.networks import Examples, train_networks
from binolex.ordering.learning.sightings import sightings
from binolex.ordering.learning.weights import fit_weights, sketch
from binolex.ordering.models.mixture import Mixture
from binolex.ordering.models.recipes import RECIPES
from binolex.records import ADJECTIVES, Progress, WordPair, no_progress
from binolex.sheets.gold import read_gold
from binolex.store.models import find_model, new_record, save_model
from binolex.store.pairs import Use, all_uses
from binolex.store.scope import text_scope
from binolex.store.selection import Counted, Selectable, Selection, selection_of
from binolex.text.spelling import is_letters
from binolex.usage.contexts import Text
from binolex.usage.learning.build import ClassesBuilt, build_classes, has_enough_text
from binolex.usage.model import usage_model
from binolex.usage.reading import read_text

MOST_WORDS = 40_500
LEAST_GOLD_PAIRS = 100


@dataclass(frozen=True)
class OrderBuilt:
    """What `build_order` learned from, and the weights that mix its sources."""

    corpora: list[str]
    words: int
    pairs: int
    built_classes: bool
    weights: dict[str, dict[str, float]]
    adjectives: bool


def build(
    store: Selectable, *, seed: int = 0, progress: Progress = no_progress
) -> list[ClassesBuilt | OrderBuilt]:
    """Build every model that the selected text allows. `progress` starts again for each."""
    selection = selection_of(store)
    built: list[ClassesBuilt | OrderBuilt] = [build_classes(store, seed=seed, progress=progress)]
    for role in ("and", ADJECTIVES):
        if next(all_uses(text_scope(selection.counting(counted=Counted(role)))), None):
            adjectives = role == ADJECTIVES
            built.append(build_order(store, adjectives=adjectives, seed=seed, progress=progress))
    return built


def build_order(
    store: Selectable,
    *,
    adjectives: bool = False,
    gold: StrPath | None = None,
    seed: int = 0,
    progress: Progress = no_progress,
) -> OrderBuilt:
    """Builds the classes first if there are none. `gold` is a sheet for the mixing weights."""
    check_number("seed", seed, 0)
    roles = [ADJECTIVES] if adjectives else ["and", "or", "nor"]
    selection = selection_of(store, "lemma", Counted(roles[0]))
    scope = text_scope(selection)
    sheet = read_gold(gold) if gold else None
    if sheet and len(sheet.shares) < LEAST_GOLD_PAIRS:
        raise RequestError(f"The weights need at least {LEAST_GOLD_PAIRS} gold pairs.", see="gold")
    record = new_record("adjectives" if adjectives else "order", scope, {"seed": seed})
    uses, binomials = _binomials(selection, roles)
    text, classes = read_text(scope), find_model(scope.store, "classes")
    # A model of other corpora stays, unless it is in another language: likeness carries over.
    missing = classes is None or classes.settings["language"] != scope.language
    if builds := missing and has_enough_text(text):
        build_classes(selection, seed=seed)
    lexicon = _lexicon(selection if builds or not missing else None, text, uses, scope.language)
    with threadpool_limits(1):
        arrays = _learn(lexicon, text, binomials, adjectives, seed, progress)
    weights = dict(FITTED["weights"])
    if sheet:
        learned, counts = Learned(arrays, scope.language), counts_of(selection)
        for name in weights:
            model = Mixture(name, RECIPES[name].sources, {}, 0, learned, counts)
            weights[name] = fit_weights(model, sheet)
    record.settings.update(weights=weights, fitted_on=sheet and sketch(sheet.shares))
    save_model(scope.store, record, arrays)
    return OrderBuilt(
        corpora=scope.names,
        words=len(lexicon.words) - 1,
        pairs=len({use.lemmas for use in uses}),
        built_classes=builds,
        weights=weights,
        adjectives=adjectives,
    )


def _binomials(
    selection: Selection, roles: list[str]
) -> tuple[list[Use], list[tuple[WordPair, Tally]]]:
    """Every use, and each pair of forms with its damped counts."""
    uses, tallies = [], []
    for role in roles:
        counts = counts_of(selection.counting("form", Counted(role)))
        for phrase in counts.phrases().values():
            uses += phrase.uses
            tallies.append((phrase.pair, counts.tally(phrase)))
    if not uses:
        raise RequestError("There are no pairs to learn from. Add more text.", see="ingest()")
    return uses, tallies


def _lexicon(store: Selection | None, text: Text, uses: list[Use], language: str) -> Lexicon:
    """`store` has the associative model, if there is one."""
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    for use in uses:
        readings[use.first_form][use.first_word] += 1
        readings[use.second_form][use.second_word] += 1
    counts = dict.fromkeys(sorted(readings), 1) | dict(
        zip(text.words[1:], text.counts[1:].tolist(), strict=True)
    )
    # A word that is in pairs matters more here than a commoner one that is in none.
    merit = {w: n * (4 if w in readings else 1) for w, n in counts.items() if is_letters(w)}
    chosen = sorted(merit, key=merit.__getitem__, reverse=True)[:MOST_WORDS]
    words = ["", *sorted(chosen, key=counts.__getitem__, reverse=True)]
    lemmas = [
        max(sorted(readings[w]), key=readings[w].__getitem__) if w in readings else w for w in words
    ]
    vectors = np.zeros((len(words), 1), np.float32)
    if store is not None:
        model = usage_model(store)
        numbers = np.array([model.numbers.get(word, 0) for word in words])
        known = (numbers > 0) & (numbers < len(model.vectors))
        vectors = model.vectors.take(numbers, axis=0, mode="clip") * known[:, None]
    return Lexicon(
        words,
        np.array([counts.get(word, 0) for word in words], dtype=np.uint32),
        pack_vectors(vectors),
        _first_of_each(lemmas),
        _first_of_each([stem(lemma, language) for lemma in lemmas]),
        language,
    )


def _first_of_each(keys: list[str]) -> Ints:
    first: dict[str, int] = {}
    return np.array([first.setdefault(key, n) for n, key in enumerate(keys)], dtype=np.uint16)


def _learn(
    lexicon: Lexicon,
    text: Text,
    counted: list[tuple[WordPair, Tally]],
    adjectives: bool,
    seed: int,
    progress: Progress,
) -> dict[str, NDArray[Any]]:
    binomials, joined, listed = sightings(lexicon, text, counted, adjectives)
    words = lexicon.describe(lexicon.words)
    networks = train_networks(lexicon, words, joined, seed, progress)
    stacked = {
        name: np.stack([vars(n)[name] for n in networks]) for name in Network.__annotations__
    }
    stacked["table"] = (stacked["table"] * TABLE_STEPS).round().clip(-127, 127).astype(np.int8)
    stacked["inputs"] = stacked["inputs"].astype(np.float16)
    return {
        "words": pack_words(lexicon.words),
        **{name: vars(lexicon)[name] for name in ("counts", "vectors", "lemmas", "stems")},
        "joined": joined.packed(),
        "listed": listed.packed(),
        "neighbours": nearest_words(lexicon, joined),
        "constraint_weights": _constraint_weights(words, Examples.of(binomials)),
        **{f"leanings_{name}": array for name, array in stacked.items()},
    }


def _constraint_weights(words: Words, pairs: Examples) -> Floats:
    """Benor and Levy's regression, with each type of binomial as one case."""
    sounds, counts = list(map(Prosody._make, words.prosody.tolist())), words.counts.tolist()
    values = [
        constraint_values(sounds[a], sounds[b], counts[a], counts[b])
        for a, b in zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)
    ]
    return fit_logistic(
        np.array(values).reshape(-1, len(Constraints._fields)), pairs.shares, ridge=10
    )
