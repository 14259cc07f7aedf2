"""`build` on all 311 million words, and then everyday words in the shell."""

import statistics
from pathlib import Path

from harness import BINOLEX, cost, large_store, report_own, seconds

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
    path = large_store(data, scratch)
    part = cost(*BINOLEX, "--db", path, "build", "--where", "lot<100")
    whole = cost(*BINOLEX, "--db", path, "build")
    tenth = "a tenth of the documents"
    report_own("`build` on 311M words", whole.seconds, tenth, part.seconds)
    report_own("The same, memory", whole.megabytes, tenth, part.megabytes, "MB")
    for name, job in JOBS.items():
        with binolex.open_store(path) as store:
            first, *later = (seconds(lambda: job(store, word)) for word in WORDS)  # noqa: B023
        median = statistics.median(later)
        report_own(f"`{name}` in the shell on 311M words, median", median, "its first call", first)
