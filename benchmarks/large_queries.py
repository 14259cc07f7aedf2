"""Everyday words in the shell, on the store that large_build.py leaves."""

import statistics
from pathlib import Path

from harness import report, seconds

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
    for name, job in JOBS.items():
        with binolex.open_store(scratch / "large.db") as store:
            first, *later = (seconds(lambda: job(store, word)) for word in WORDS)  # noqa: B023
        report(f"`{name}` on 311M words, median", statistics.median(later), "its first call", first)
