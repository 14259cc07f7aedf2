"""Ingest: its time, its memory and the size of the store."""

import re
from collections import Counter
from pathlib import Path

from harness import BINOLEX, cost, fresh, report_own, seconds, texts, unpack


def count_words(folder: Path) -> Counter[str]:
    """The least that any corpus tool does."""
    counts = Counter[str]()
    for text in texts(folder):
        counts.update(re.findall(r"\w+", text.lower()))
    return counts


def measure(data: Path, scratch: Path) -> None:
    plain, store = unpack(data / "corpora", scratch), scratch / "one.db"
    floor = seconds(lambda: count_words(plain))
    one, two = (cost(*BINOLEX, "--db", fresh(store), "ingest", plain, "--jobs", n) for n in (1, 2))
    report_own("Ingest 65M words, on one core", one, "counting the words in Python", floor)
    report_own("Ingest 65M words, on two cores", two, "one core", one)
    size = sum(len(text.encode()) for text in texts(plain))
    report_own("Their store, on disk", store.stat().st_size / 1e6, "the text", size / 1e6, "MB")
    store.unlink()
