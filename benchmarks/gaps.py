"""Filling gaps, beside DistilBERT."""

from pathlib import Path

import torch
from harness import medium_store, report, seconds, with_classes
from language_models import DistilBert
from threadpoolctl import threadpool_limits

import binolex
from binolex.usage.queries.gap_files import read_gaps


def measure(data: Path, scratch: Path) -> None:
    gaps, path = data / "gold" / "content-gaps.tsv", with_classes(medium_store(data, scratch))
    with binolex.open_store(path) as store, threadpool_limits(1):
        ours = seconds(lambda: list(binolex.fill_gaps(store, gaps)))
    torch.set_num_threads(1)
    peer, rows = DistilBert(), read_gaps(gaps)
    theirs = seconds(lambda: peer.hits(rows))
    report(f"Fill {len(rows):,} gaps from 65M words, on one core", ours, "DistilBERT", theirs)
