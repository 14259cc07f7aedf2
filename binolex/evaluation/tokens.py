"""Restores the order of each pair or list in held-out documents, with and without its context."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from binolex.corpus.ingest.texts import ingest
from binolex.counts.selecting import counts_of
from binolex.errors import InputError, RequestError, check_number
from binolex.evaluation.coordinations import restored
from binolex.evaluation.gold import check_unread, evidence_apart_from
from binolex.evaluation.trials import builder_like, scratch_store, trial_copy
from binolex.ordering.asking import Asked
from binolex.ordering.context import TextSoFar
from binolex.ordering.models.interface import Prediction
from binolex.ordering.models.loading import available_models
from binolex.paths import StrPath
from binolex.records import Progress, WordPair, no_progress
from binolex.store.models.records import models
from binolex.store.read.contents import sources
from binolex.store.read.coordinations import CountedHit, counted_hits
from binolex.store.read.sentences import sentences_numbered
from binolex.store.select.corpora import all_corpora
from binolex.store.select.selection import Counted, Selectable, Selection, Store, selection_of
from binolex.store.select.subcorpus import pooled, text_subcorpus
from binolex.text.items import as_pair

_SENTENCES_BEFORE = 150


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
            return [TokenScore(**row) for row in restored(evidence, test, sample, seed)]
        hits = counted_hits(text_subcorpus(test))
        hits = random.Random(seed).sample(hits, min(sample or len(hits), len(hits)))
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
            in_context = list(map(TextSoFar.applied, contexts, pairs, found))
            scores += [_score(name, False, pairs, found), _score(name, True, pairs, in_context)]
        return scores


def text_before(store: Store, hit: CountedHit, language: str) -> TextSoFar:
    """In its own document."""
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


def _score(model: str, context: bool, pairs: list[WordPair], found: list[Prediction]) -> TokenScore:
    right = sum(map(Prediction.favours_first, found, pairs))
    loss = -sum(math.log(max(p.p_ab, 1e-12)) for p in found) / len(found)
    return TokenScore(model, context, len(found), 100 * right / len(found), loss)
