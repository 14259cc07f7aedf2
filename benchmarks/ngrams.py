"""`ngrams` on five million generated lines in the layout of Google Books 2020."""

import random
from itertools import product
from pathlib import Path

from harness import BINOLEX, cost, fresh, report_own, run, seconds

LINES = 5_000_000
# One trigram in ten has "and" in the middle, and each comes in Google's eight taggings.
MIDDLES = ["and", "of", "the", "in", "to", "a", "with", "for", "was", "by"]


def generate(path: Path) -> None:
    rng = random.Random(0)
    words = [
        "".join(rng.choices("abcdefghiklmnoprstuw", k=rng.randint(3, 9))) for _ in range(20_000)
    ]
    with path.open("w", encoding="utf-8") as output:
        for first in sorted(rng.choices(words, k=LINES // 8)):
            years = sorted(rng.sample(range(1800, 2020), rng.randint(1, 12)))
            counts = "\t".join(
                f"{year},{rng.randint(1, 200)},{rng.randint(1, 9)}" for year in years
            )
            spellings = (
                (word, f"{word}_NOUN") for word in (first, rng.choice(MIDDLES), rng.choice(words))
            )
            output.writelines(f"{' '.join(trigram)}\t{counts}\n" for trigram in product(*spellings))


def bare_loop(path: Path) -> None:
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            line.split("\t")


def measure(data: Path, scratch: Path) -> None:
    path = scratch / "3-00000-of-00001"
    if not path.exists():
        generate(path)

    def command() -> list[object]:
        return [*BINOLEX, "--db", fresh(scratch / "one.db"), "ngrams", path, "--corpus", "books"]

    ours = seconds(lambda: run(*command()), repeats=3)
    report_own(
        "`ngrams`, 5M lines",
        ours,
        "a loop that splits them",
        seconds(lambda: bare_loop(path), repeats=3),
    )
    report_own(
        "`ngrams`, memory", cost(*command()).megabytes, "the file", path.stat().st_size / 1e6, "MB"
    )
