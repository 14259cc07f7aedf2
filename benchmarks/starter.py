"""What a user with no store waits for."""

import os
import random
import tempfile
from itertools import combinations
from pathlib import Path

from harness import BINOLEX, cost, least_costs, medium_store, report_own, seconds

import binolex
from binolex.bundled import STARTER
from binolex.sheets.gold import read_gold


def measure(data: Path, scratch: Path) -> None:
    order(medium_store(data, scratch))
    first_command()
    lists(data)


def order(store: Path) -> None:
    commands = [[*BINOLEX, "--db", own, "order", "pepper", "salt"] for own in (STARTER, store)]
    learned, counted = least_costs(commands)
    report_own("`order pepper salt`, with no store", learned, "on 65M, by counts alone", counted)


def first_command() -> None:
    """It makes a store of the bundled sentences, in the cache."""
    command = [*BINOLEX, "--db", STARTER, "concord", "bread"]
    with tempfile.TemporaryDirectory() as cache:
        os.environ["BINOLEX_CACHE"] = cache
        first, (later,) = cost(*command), least_costs([command])
        del os.environ["BINOLEX_CACHE"]
    report_own("The first `concord bread`, with no store", first, "a later one", later)


def lists(data: Path) -> None:
    pairs = read_gold(data / "gold" / "google-books.csv").shares
    words, rng = sorted({word for pair in pairs for word in pair}), random.Random(0)
    triples = [rng.sample(words, 3) for _ in range(1000)]
    within = [pair for triple in triples for pair in combinations(triple, 2)]
    with binolex.open_starter() as store:
        theirs = seconds(lambda: binolex.preferences(store, within), repeats=3)
    ours = seconds(lambda: list(map(binolex.arrange, triples)), repeats=2)
    report_own("`arrange` 1,000 lists of three", ours, "`preferences` of their pairs", theirs)
