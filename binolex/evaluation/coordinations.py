"""Restores the order of held-out phrase pairs and lists of three, beside two plain baselines."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from binolex.counts.selecting import counts_of
from binolex.errors import RequestError
from binolex.ordering.asking import in_batches
from binolex.ordering.lists import ListRanker
from binolex.ordering.models.loading import available_models
from binolex.records import Coverage
from binolex.store.read import coordinations
from binolex.store.read.coordinations import CountedHit
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import subcorpus_of
from binolex.text.stress import length
from binolex.text.typed_pairs import read_items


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
        for hit in coordinations.counted_hits(subcorpus)
        if len(hit.type.forms) <= 3 and not read_items(hit.type.forms, subcorpus.language).problem
    ]
    if not hits:
        raise RequestError("The held-out documents have nothing to restore. Give more text.")
    return random.Random(seed).sample(hits, min(sample or len(hits), len(hits)))


def restored(
    evidence: Selection, test: Selection, sample: int, seed: int
) -> Iterator[dict[str, Any]]:
    """The fields of a `TokenScore` for each model and baseline, on all tokens and on even ones."""
    hits, counts = held_out_tokens(test, sample, seed), counts_of(evidence)
    lists = [list(hit.type.forms) for hit in hits]
    chance = 1 / math.factorial(len(lists[0]))
    outcomes: dict[str, list[tuple[float, float | None]]] = {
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
                losses = [-math.log(max(p, 1e-12)) for _, p in own if p is not None]
                yield {
                    "model": model,
                    "context": False,
                    "tokens": len(own),
                    "accuracy": 100 * sum(right for right, _ in own) / len(own),
                    "log_loss": sum(losses) / len(losses) if losses else None,
                    "items": name,
                }


def _by_length(items: list[str], language: str) -> float:
    """The chance of this order from sorting by syllables and then letters, with a coin for ties."""
    lengths = [(length(item, language)[0], len(item)) for item in items]
    ties = math.prod(math.factorial(lengths.count(length)) for length in set(lengths))
    return (lengths == sorted(lengths)) / ties
