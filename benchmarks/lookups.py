"""One question at a time, each as a whole process. The stores have no order model."""

import shlex
import sys
from pathlib import Path

from harness import BINOLEX, large_store, least_costs, medium_store, report, report_own

import binolex

QUERIES = (
    "order pepper salt",
    "binomials",
    'concord "between * and *"',
    'freq "_DET _ADJ* _NOUN" --total',  # the slowest in patterns.py
    "sketch house",
)
BY_SQL = """import sqlite3, sys
asked = "SELECT * FROM binomial_orders WHERE a = 'pepper' AND b = 'salt'"
print(sqlite3.connect(sys.argv[1]).execute(asked).fetchall())"""
PHRASE = "bread and butter"


def measure(data: Path, scratch: Path) -> None:
    medium, large = medium_store(data, scratch), large_store(data, scratch)
    for query in QUERIES:
        on_large, on_medium = least_costs([_command(large, query), _command(medium, query)])
        report_own(f"`{query}`, on 317M words", on_large, "on 65M", on_medium)
    _beside_sql(medium)
    _beside_grep(medium, scratch / "sentences.txt")


def _command(store: Path, query: str) -> list[object]:
    return [*BINOLEX, "--db", store, *shlex.split(query)]


def _beside_sql(store: Path) -> None:
    ours, theirs = least_costs([_command(store, QUERIES[0]), [sys.executable, "-c", BY_SQL, store]])
    report("Look up one pair's counts", ours.seconds, "Python's `sqlite3`", theirs.seconds)


def _beside_grep(store: Path, sentences: Path) -> None:
    """Both print the same number of lines. grep reads a file with a sentence in each line."""
    with binolex.open_store(store) as opened, sentences.open("w", encoding="utf-8") as output:
        rows = binolex.sql(opened, "SELECT text FROM sentences").rows
        output.writelines(f"{text}\n" for (text,) in rows)
    for lines, limit in (("the first 25 lines", 25), ("all lines", 0)):
        ours, theirs = least_costs(
            [
                _command(store, f'concord "{PHRASE}" --literal --limit {limit}'),
                ["grep", "-iwF", "-m", limit or -1, PHRASE, sentences],
            ]
        )
        report(f"Concordance of a phrase, {lines}", ours.seconds, "grep", theirs.seconds)
