"""One question at a time, each as a whole process."""

import sys
from pathlib import Path

from harness import BINOLEX, ingested, large_store, least_costs, report, report_own, unpack

import binolex
from binolex.bundled import STARTER

QUERIES = (
    *("binomials", "binomials --where genre=book", "binomials --where genre!=book"),
    *("info", "concord the --sample 10"),
)
BY_SQL = """import sqlite3, sys
asked = "SELECT * FROM binomial_orders WHERE a = 'pepper' AND b = 'salt'"
print(sqlite3.connect(sys.argv[1]).execute(asked).fetchall())"""


def measure(data: Path, scratch: Path) -> None:
    """The stores have no order model yet, so that `order` is as quick as it can be."""
    medium = ingested(scratch / "all.db", unpack(data / "corpora", scratch))
    for words, store in (("65M", medium), ("317M", large_store(data, scratch))):
        commands = [_command(store, query) for query in ("order pepper salt", *QUERIES)]
        order, *others = least_costs(commands)
        for query, own in zip(QUERIES, others, strict=True):
            job = f"`{query}` on {words} words, in {own.megabytes:.0f} MB"
            report_own(job, own.seconds, "`order`", order.seconds)
    _order(medium)
    _concord(medium, scratch / "sentences.txt")


def _command(store: Path, query: str) -> list[object]:
    return [*BINOLEX, "--db", store, *query.split()]


def _order(store: Path) -> None:
    counting, by_sql, learned, unknown = least_costs(
        [
            _command(store, "order pepper salt"),
            [sys.executable, "-c", BY_SQL, store],
            _command(STARTER, "order pepper salt"),
            _command(STARTER, "order blackcurrant armagnac"),
        ]
    )
    report(
        "`order` on 65M words, by counts",
        counting.seconds,
        "Python asking the SQL view",
        by_sql.seconds,
    )
    report_own(
        "`order` on the starter, with its model", learned.seconds, "by counts", counting.seconds
    )
    report_own("The same, two unknown words", unknown.seconds, "by counts", counting.seconds)


def _concord(store: Path, sentences: Path) -> None:
    """Both print the same number of lines. grep reads a file with a sentence in each line."""
    with binolex.open_store(store) as opened, sentences.open("w", encoding="utf-8") as output:
        rows = binolex.sql(opened, "SELECT text FROM sentences").rows
        output.writelines(f"{text}\n" for (text,) in rows)
    for job, limit in (("the first 25 lines", 25), ("all lines", 0)):
        ours, theirs = least_costs(
            [
                [*_command(store, f"concord --literal --limit {limit}"), "bread and butter"],
                ["grep", "-iwF", "-m", limit or -1, "bread and butter", sentences],
            ]
        )
        report(f"`concord` of a phrase in 65M words, {job}", ours.seconds, "grep", theirs.seconds)
