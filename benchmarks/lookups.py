"""One question at a time: a whole process for `order`, and a page of `concord` in the shell."""

import sys
from pathlib import Path

from harness import BINOLEX, built, report, run, seconds, unpack

import binolex
from binolex.store.opening import STARTER

IMPORTS = "import typer, rich.table, sqlite_utils, numpy"
PAIRS = [("salt", "pepper"), ("men", "women"), ("gin", "tonic")]


def measure(data: Path, scratch: Path) -> None:
    plain = unpack(data / "corpora", scratch)
    large = built(scratch / "all.db", plain)
    with binolex.open_store(large) as store:
        if len(binolex.models(store)) < 2:
            binolex.build_order(store)
    imports = seconds(lambda: run(sys.executable, "-c", IMPORTS), repeats=10)
    for name, store, pair in [
        ("the starter", STARTER, ("pepper", "salt")),
        ("the starter, two unknown words", STARTER, ("blackcurrant", "armagnac")),
        ("65M words", large, ("pepper", "salt")),
    ]:
        whole = seconds(lambda: run(*BINOLEX, "--db", store, "order", *pair), repeats=10)  # noqa: B023
        report(f"`order` on {name}", whole, "importing the libraries", imports)
    with binolex.open_store(large) as store:

        def first_pages() -> None:
            for pair in PAIRS:
                list(binolex.concord(store, *pair, limit=25))

        loading, pages = seconds(first_pages), seconds(first_pages, repeats=3)
    patterns = [f"{a} and {b}|{b} and {a}" for a, b in PAIRS]
    # grep's output must go to a pipe: it stops at the first match if it goes to /dev/null.
    grep = seconds(lambda: [run("grep", "-rcE", pattern, plain) for pattern in patterns], repeats=3)
    report("`concord` of three pairs, first pages", pages, "grep", grep)
    report("The same, as a shell's first queries", loading, "grep", grep)
