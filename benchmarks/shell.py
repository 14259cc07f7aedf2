"""Everyday words in the shell, on all 311 million words."""

import statistics
from pathlib import Path

from harness import built, large_store, report_own, seconds

import binolex

WORDS = ["coffee", "water", "house", "run", "light", "money", "friend", "walk", "bank"]
JOBS = {
    "fill": lambda store, word: binolex.fill(
        store, f"they talked about the {word} and the _ there"
    ),
    "modes": binolex.modes,
    "similar": binolex.similar_words,
    "contexts": binolex.associations,
    "collocates": binolex.collocates,
}


def measure(data: Path, scratch: Path) -> None:
    path = built(large_store(data, scratch), data / "modern")
    for name, job in JOBS.items():
        with binolex.open_store(path) as store:
            first, *later = (seconds(lambda: job(store, word)) for word in WORDS)  # noqa: B023
        median = statistics.median(later)
        report_own(f"`{name}` in the shell on 311M words, median", median, "its first call", first)
