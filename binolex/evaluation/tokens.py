"""Restores the order of each binomial in held-out documents, with and without its context."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from binolex.corpus.ingest.texts import ingest
from binolex.corpus.inputs.paths import StrPath
from binolex.errors import InputError, RequestError
from binolex.evaluation.gold import check_unread, evidence_apart_from
from binolex.evaluation.trials import build_afresh, trial_store
from binolex.ordering.context import ContextScorer
from binolex.ordering.models.interface import Prediction
from binolex.ordering.models.loading import MODELS, order_record
from binolex.ordering.order import Asked, in_context
from binolex.store.connection import Store, open_store
from binolex.store.corpora import all_corpora, require_text, scope_of, sources
from binolex.store.models import find_model
from binolex.store.pairs import Counted, WordPair
from binolex.store.sentences import all_hits, fetch_sentence
from binolex.usage.model import usage_model
from binolex.usage.queries.typed import Typed, typed_forms

_HELD_OUT = "lot<100"
_CONTEXT_CHARACTERS = 300


@dataclass(frozen=True)
class TokenScore:
    model: str
    context: bool
    tokens: int
    accuracy: float  # a percentage
    log_loss: float  # in nats; a coin has 0.693


def evaluate_tokens(
    store: Store,
    held_out: StrPath | None = None,
    *,
    counted: Counted | None = None,
    sample: int = 2000,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[TokenScore]:
    """`held_out` is a corpus or a path that the models have not read.

    With none, a tenth of the documents is held out, and the models are built on the rest in a copy.
    """
    counted = counted or Counted()
    with _split(store, held_out, counted) as (evidence, test):
        hits = all_hits(require_text(scope_of(test)), counted)
        hits = random.Random(seed).sample(hits, min(sample or len(hits), len(hits)))
        if not hits:
            raise RequestError("The held-out documents have no pair to restore. Give more text.")
        pairs = [(hit.first_form, hit.second_form) for hit in hits]
        counts = Asked.of(evidence, "backoff", "lemma", counted).counts
        pulls = []
        if find_model(evidence, "classes"):
            scorer, model = ContextScorer(counts), usage_model(evidence)
            for hit, pair in zip(hits, pairs, strict=True):
                text = fetch_sentence(test, hit.sentence_id).text
                left = typed_forms(model, f"{text[: hit.char_start][-_CONTEXT_CHARACTERS:]} _")
                right = typed_forms(model, text[hit.char_end :][:_CONTEXT_CHARACTERS])
                pulls.append(scorer.pull_at(pair, Typed(left + right, True, True), len(left) - 1))
                progress(len(pulls), len(hits))
        scores = []
        for name in MODELS if order_record(counts) else MODELS[:1]:
            asked = Asked.of(evidence, name, "lemma", counted)
            found = [
                p
                for _, words, seen in asked.batches(pairs)
                for p in asked.model.predict(words, seen)
            ]
            scores.append(_score(name, False, pairs, found))
            if pulls:
                scores.append(_score(name, True, pairs, list(map(in_context, found, pulls))))
        return scores


@contextmanager
def _split(
    store: Store, held_out: StrPath | None, counted: Counted
) -> Iterator[tuple[Store, Store]]:
    if held_out is None:
        with trial_store(store) as trial:
            build_afresh(rest := trial.where(_HELD_OUT.replace("<", ">=")), counted)
            yield rest, trial.where(_HELD_OUT)
    elif (name := str(held_out)) in (corpus.name for corpus in all_corpora(store)):
        evidence = evidence_apart_from(store, [name])
        for kind in ("classes", "order", "adjectives"):
            check_unread(find_model(store, kind), [name])
        yield evidence, store.whole().select(name)
    else:
        with (
            TemporaryDirectory(prefix="binolex-") as folder,
            open_store(Path(folder, "held.db"), create=True) as test,
        ):
            for outcome in ingest(test, held_out, language=scope_of(store).language):
                if outcome.status == "failed":
                    raise InputError(outcome.note, see=outcome.see)
            if {s.digest for s in sources(test)} & {s.digest for s in sources(store.whole())}:
                raise RequestError(f"{held_out} is in the store already, so it is not held out.")
            yield store, test


def _score(model: str, context: bool, pairs: list[WordPair], found: list[Prediction]) -> TokenScore:
    right = sum(
        p.p_ab > 0.5 or (p.p_ab == 0.5 and a < b) for (a, b), p in zip(pairs, found, strict=True)
    )
    loss = -sum(math.log(max(p.p_ab, 1e-12)) for p in found) / len(found)
    return TokenScore(model, context, len(found), 100 * right / len(found), loss)
