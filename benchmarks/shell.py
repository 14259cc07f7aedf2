"""Everyday words in the shell, on all 317 million words."""

import statistics
from pathlib import Path

from harness import BINOLEX, built, large_store, least_costs, report_own, seconds

import binolex

WORDS = ["coffee", "water", "house", "run", "light", "money", "friend", "walk", "bank"]
JOBS = {
    "fill": lambda store, word: binolex.fill(
        store, f"they talked about the {word} and the _ there"
    ),
    "classes --of": lambda store, word: binolex.place_context(store, f"about the {word} _ of the"),
    "modes": binolex.modes,
    "similar": binolex.similar_words,
    "contexts": binolex.associations,
    "collocates": binolex.collocates,
}


def measure(data: Path, scratch: Path) -> None:
    path = built(large_store(data, scratch), data / "modern")
    (order,) = least_costs([[*BINOLEX, "--db", path, "order", "salt", "pepper"]])
    for name, job in JOBS.items():
        with binolex.open_store(path) as store:
            first, *later = (seconds(lambda: job(store, word)) for word in WORDS)  # noqa: B023
        median, job_name = statistics.median(later), f"`{name}` in the shell on 317M words"
        report_own(f"{job_name}, median", median, "`order`'s whole process", order.seconds)
        report_own("The same, first call", first, "`order`'s whole process", order.seconds)
