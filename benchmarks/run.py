"""Measure binolex beside its peers. docs/results.md describes the data folder."""

import argparse
import importlib
import tempfile
from pathlib import Path

BENCHMARKS = (
    "ingest",
    "parser",
    "ngrams",
    "order",
    "starter",
    "classes",
    "gaps",
    "lookups",
    "queries",
    "large_build",
    "large_queries",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpora/, modern/ and gold/")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=BENCHMARKS)
    parser.add_argument("--scratch", type=Path, help="keep the stores here, for the next run")
    args = parser.parse_args()
    print("| Job | binolex | Peer | Peer's | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = args.scratch or Path(temporary)
        scratch.mkdir(exist_ok=True)
        for name in args.only:
            importlib.import_module(name).measure(args.data, scratch)


if __name__ == "__main__":
    main()
