"""Ordering pairs with the starter, beside GPT-2."""

from pathlib import Path

import torch
from harness import report, seconds
from language_models import Gpt2
from threadpoolctl import threadpool_limits

import binolex
from binolex.sheets.gold import read_gold

# GPT-2 scores one pair in this many, and its time is scaled.
SAMPLING = 10


def measure(data: Path, scratch: Path) -> None:
    pairs = list(read_gold(data / "gold" / "google-books.csv").shares)
    with binolex.open_starter() as store, threadpool_limits(1):
        ours = seconds(lambda: list(binolex.order_pairs(store, pairs)))
    torch.set_num_threads(1)
    peer, sample = Gpt2(), pairs[::SAMPLING]
    theirs = seconds(lambda: peer.prefers(sample)) * len(pairs) / len(sample)
    report(f"Order {len(pairs):,} pairs, on one core", ours, "GPT-2", theirs)
