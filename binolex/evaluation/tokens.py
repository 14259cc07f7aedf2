"""Restores the order of each coordination in held-out documents.

Pairs of words are scored with and without their context. Phrase pairs and lists of three are scored
beside two plain baselines: chance, and the shorter item first.
"""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from binolex.corpus.ingest.texts import ingest
from binolex.counts.selecting import counts_of
from binolex.errors import InputError, RequestError, check_number
from binolex.evaluation.gold import check_unread, evidence_apart_from
from binolex.evaluation.trials import builder_like, scratch_store, trial_copy
from binolex.ordering.asking import Asked, in_batches
from binolex.ordering.context import TextSoFar
from binolex.ordering.lists import ListRanker
from binolex.ordering.models.interface import Prediction
from binolex.ordering.models.loading import available_models
from binolex.paths import StrPath
from binolex.records import Coverage, Progress, WordPair, no_progress
from binolex.store.models.records import models
from binolex.store.read.contents import sources
from binolex.store.read.coordinations import CountedHit, counted_hits
from binolex.store.read.sentences import sentences_numbered
from binolex.store.select.corpora import all_corpora
from binolex.store.select.selection import Counted, Selectable, Selection, Store, selection_of
from binolex.store.select.subcorpus import pooled, subcorpus_of, text_subcorpus
from binolex.text.items import as_pair
from binolex.text.stress import length
from binolex.text.typed_pairs import read_items

_SENTENCES_BEFORE = 150
# For one token: the chance that its true order was chosen, and that order's probability, if any.
_Outcome = tuple[float, float | None]


@dataclass(frozen=True)
class TokenScore:
    """How well one model restores the order of held-out tokens."""

    model: str
    context: bool
    tokens: int
    accuracy: float  # a percentage
    log_loss: float | None  # in nats; a coin has 0.693
    items: str = "all"  # or, for phrases and lists, "even": those that can share no modifier


def evaluate_tokens(
    store: Selectable,
    held_out: StrPath | None = None,
    *,
    counted: Counted | None = None,
    sample: int = 2000,
    seed: int = 0,
    progress: Progress = no_progress,
) -> list[TokenScore]:
    """`held_out` is a corpus or a path that the models have not read.

    With none, a tenth of the documents is held out, and the models are built on the rest in a copy.
    """
    check_number("sample", sample, 0)
    with _split(selection_of(store, counted=counted), held_out) as (evidence, test):
        if test.counted.items != "words":
            return list(_score_longer(evidence, test, sample, seed))
        hits = _sampled(counted_hits(text_subcorpus(test)), sample, seed)
        if not hits:
            raise RequestError("The held-out documents have no pair to restore. Give more text.")
        pairs = [as_pair(hit.type.forms) for hit in hits]
        counts = counts_of(evidence)
        contexts = []
        for hit in hits:
            contexts.append(text_before(test.store, hit, counts.language))
            progress(len(contexts), len(hits))
        scores = []
        for name in available_models(counts):
            found = [found for _, found in Asked.of(evidence, name).predictions(pairs)]
            in_context = map(TextSoFar.applied, contexts, pairs, found)
            scores.append(_score(name, list(map(_outcome, pairs, found))))
            scores.append(_score(name, list(map(_outcome, pairs, in_context)), context=True))
        return scores


def text_before(store: Store, hit: CountedHit, language: str) -> TextSoFar:
    """The sentences before a token in its own document, and its sentence up to the token."""
    ids = list(range(hit.sentence_id - _SENTENCES_BEFORE, hit.sentence_id + 1))
    *earlier, own = sentences_numbered(store, ids).values()
    texts = [sentence.text for sentence in earlier if sentence.document_id == own.document_id]
    return TextSoFar(" ".join([*texts, own.text[: hit.char_start]]).replace("_", ""), language)


@contextmanager
def _split(selection: Selection, held_out: StrPath | None) -> Iterator[tuple[Selection, Selection]]:
    store = selection.store
    if held_out is None:
        lots = [group.value for group in text_subcorpus(selection).groups("lot")]
        tenth = lots[len(lots) // 10]
        with trial_copy(selection) as trial:
            builder_like(trial)(rest := trial.where(f"lot>{tenth}"))
            yield rest, trial.where(f"lot<={tenth}")
    elif (name := str(held_out)) in (corpus.name for corpus in all_corpora(store)):
        evidence = evidence_apart_from(selection, [name])
        for model in models(store):
            check_unread(model, [name])
        yield evidence, selection.whole().select(name)
    else:
        with scratch_store() as test:
            for outcome in ingest(test, held_out, language=pooled(selection).language):
                if outcome.status == "failed":
                    raise InputError(outcome.note, see=outcome.see)
            if {s.digest for s in sources(test)} & {s.digest for s in sources(store)}:
                raise RequestError(f"{held_out} is in the store already, so it is not held out.")
            yield selection, replace(selection.whole(), store=test)


def _outcome(pair: WordPair, found: Prediction) -> _Outcome:
    return found.favours_first(pair), found.p_ab


def _score(
    model: str, outcomes: list[_Outcome], context: bool = False, items: str = "all"
) -> TokenScore:
    accuracy = 100 * sum(right for right, _ in outcomes) / len(outcomes)
    losses = [-math.log(max(p, 1e-12)) for _, p in outcomes if p is not None]
    log_loss = sum(losses) / len(losses) if losses else None
    return TokenScore(model, context, len(outcomes), accuracy, log_loss, items)


def is_even(items: Sequence[str], pos: str) -> bool:
    """Whether no item can look longer for having a modifier that is meant for them all.

    A tree gives "old" in "old men and women" to the first item, and so does the detector. To leave
    out only such tokens would favour "shorter first", so their mirror images go too.
    """
    return pos == "PROPN" or len({" " in item for item in items}) == 1


def held_out_tokens(test: Selection, sample: int, seed: int) -> list[CountedHit]:
    subcorpus = subcorpus_of(test, test.counted.needs | Coverage.PAIR_SENTENCES)
    hits = [
        hit
        for hit in counted_hits(subcorpus)
        if len(hit.type.forms) <= 3 and not read_items(hit.type.forms, subcorpus.language).problem
    ]
    if not hits:
        raise RequestError("The held-out documents have nothing to restore. Give more text.")
    return _sampled(hits, sample, seed)


def _sampled(hits: list[CountedHit], size: int, seed: int) -> list[CountedHit]:
    """A size of 0 takes them all."""
    return random.Random(seed).sample(hits, min(size or len(hits), len(hits)))


def _score_longer(
    evidence: Selection, test: Selection, sample: int, seed: int
) -> Iterator[TokenScore]:
    """Scores each model and baseline on phrase pairs or lists: on all, and on the even ones."""
    hits, counts = held_out_tokens(test, sample, seed), counts_of(evidence)
    lists = [list(hit.type.forms) for hit in hits]
    chance = 1 / math.factorial(len(lists[0]))
    outcomes: dict[str, list[_Outcome]] = {
        "chance": [(chance, chance)] * len(lists),
        "shorter first": [(_by_length(items, counts.language), None) for items in lists],
    }
    words = evidence.counting(counted=replace(evidence.counted, items="words"))
    for model in available_models(counts):
        ranker = ListRanker(words, model)
        rankings = (ranking for batch in in_batches(lists) for ranking in ranker.rank(batch))
        outcomes[model] = [
            (ranking.best(1)[0].items == items, ranking.row_of(items).probability)
            for items, ranking in zip(lists, rankings, strict=True)
        ]
    even = [is_even(items, hit.type.pos) for items, hit in zip(lists, hits, strict=True)]
    for name, chosen in (("all", [True] * len(hits)), ("even", even)):
        for model, found in outcomes.items():
            if own := [outcome for outcome, is_in in zip(found, chosen, strict=True) if is_in]:
                yield _score(model, own, items=name)


def _by_length(items: list[str], language: str) -> float:
    """The chance of this order from sorting by syllables and then letters, with a coin for ties."""
    lengths = [(length(item, language)[0], len(item)) for item in items]
    ties = math.prod(math.factorial(lengths.count(length)) for length in set(lengths))
    return (lengths == sorted(lengths)) / ties
