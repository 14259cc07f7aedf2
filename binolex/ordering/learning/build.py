"""Builds the order model from a store's pairs, its text and its associative model."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from binolex.arrays import Ints, pack_vectors, pack_words
from binolex.corpus.inputs.paths import StrPath
from binolex.counts.text import Counts
from binolex.errors import RequestError
from binolex.ordering.evidence.analogy import nearest_words
from binolex.ordering.knowledge.constraints import Prosody, constraint_values
from binolex.ordering.knowledge.learned import FOLDS, TABLE_STEPS, Learned, fold_of
from binolex.ordering.knowledge.lexicon import Lexicon, Words, stem
from binolex.ordering.knowledge.network import Examples, Leanings, fit_leanings
from binolex.ordering.learning.logistic import fit_logistic
from binolex.ordering.learning.sightings import sightings
from binolex.ordering.models.mixture import USES, WEIGHTS, WEIGHTS_FITTED_ON, Mixed, design
from binolex.sheets.gold import read_gold
from binolex.store.connection import Store
from binolex.store.corpora import require_text, scope_of
from binolex.store.models import find_model, new_record, save_model
from binolex.store.pairs import ADJECTIVES, Counted, Use, all_uses
from binolex.text.spelling import is_letters
from binolex.usage.contexts import Text
from binolex.usage.learning.build import build_classes, has_enough_text
from binolex.usage.model import usage_model
from binolex.usage.reading import read_text

MOST_WORDS = 40_500
LEAST_GOLD_PAIRS = 100


@dataclass(frozen=True)
class OrderBuilt:
    corpora: list[str]
    words: int
    pairs: int
    built_classes: bool
    weights: dict[str, dict[str, float]]


def build_order(
    store: Store,
    *,
    adjectives: bool = False,
    gold: StrPath | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> OrderBuilt:
    """Builds the classes first if there are none. `gold` is a sheet for the mixing weights."""
    scope = require_text(scope_of(store))
    sheet = read_gold(gold) if gold else None
    if sheet and len(sheet.shares) < LEAST_GOLD_PAIRS:
        raise RequestError(
            f"The gold sheet needs at least {LEAST_GOLD_PAIRS} pairs to fit the weights on."
        )
    record = new_record("adjectives" if adjectives else "order", scope, {"seed": seed})
    roles = [ADJECTIVES] if adjectives else ["and", "or", "nor"]
    uses = [use for role in roles for use in all_uses(scope, Counted(role))]
    if not uses:
        raise RequestError(
            "There are no adjective pairs to learn from. They come from tagged or parsed input."
            if adjectives
            else "There are no binomials to learn from. Ingest more text."
        )
    text = read_text(scope)
    classes = find_model(store, "classes")
    # A model of other corpora stays, unless it is in another language: likeness carries over.
    missing = classes is None or classes.settings["language"] != scope.language
    if builds := missing and has_enough_text(text):
        build_classes(store, seed=seed)
    lexicon = _lexicon(store if builds or not missing else None, text, uses, scope.language)
    with threadpool_limits(1):
        arrays = _learn(lexicon, text, uses, Counts(scope).documents, adjectives, seed, progress)
    weights, fitted_on = WEIGHTS, WEIGHTS_FITTED_ON
    if sheet:
        counts = Counts(scope, Counted(roles[0]))
        model = Mixed("combined", Learned(arrays, scope.language), counts, "lemma", WEIGHTS)
        pairs = list(sheet.shares)
        evidence, shares = (
            model.evidence(pairs, counts.pairs(pairs)),
            np.array(list(sheet.shares.values())),
        )
        weights, fitted_on = {}, sheet.fingerprint
        for name in WEIGHTS:
            columns, fixed = design(name, evidence)
            fitted = fit_logistic(columns, shares, offset=fixed).round(3).tolist()
            weights[name] = dict(zip(USES[name], fitted, strict=True))
    record.settings.update(weights=weights, fitted_on=fitted_on)
    save_model(store, record, arrays)
    return OrderBuilt(
        scope.names, len(lexicon.words) - 1, len({use[:2] for use in uses}), builds, weights
    )


def _lexicon(store: Store | None, text: Text, uses: list[Use], language: str) -> Lexicon:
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
    uses: list[Use],
    documents: int,
    adjectives: bool,
    seed: int,
    progress: Callable[[int, int], None],
) -> dict[str, Ints]:
    binomials, joined, listed = sightings(lexicon, text, uses, documents, adjectives)
    words, rng = lexicon.describe(lexicon.words), np.random.default_rng(seed)
    examples = Examples.of(joined)
    folds = fold_of(lexicon, examples.a, examples.b)
    networks = []
    for fold in range(FOLDS):
        progress(fold, FOLDS + 1)
        networks.append(fit_leanings(words, lexicon.key_count, examples[folds != fold], rng))
    stacked = {
        name: np.stack([vars(n)[name] for n in networks]) for name in Leanings.__annotations__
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


def _constraint_weights(words: Words, pairs: Examples) -> Ints:
    """Benor and Levy's regression, with each type of binomial as one case."""
    sounds, counts = list(map(Prosody._make, words.prosody.tolist())), words.counts.tolist()
    values = [
        constraint_values(sounds[a], sounds[b], counts[a], counts[b])
        for a, b in zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)
    ]
    return fit_logistic(np.array(values).reshape(-1, 4), pairs.shares, ridge=10)
