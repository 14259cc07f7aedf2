"""Measure binolex beside its peers. docs/results.md describes the data folder."""

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import OWN_RUNS, RIVALS

# Later ones use the stores that earlier ones leave.
BENCHMARKS = (
    *("ingest", "lookups", "parser", "ngrams", "order", "starter", "sample"),
    *("patterns", "sketches", "classes", "large", "shell", "queries", "gaps"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpora/, modern/ and gold/")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=BENCHMARKS)
    parser.add_argument("--scratch", type=Path, help="keep the stores here, for the next run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = args.scratch or Path(temporary)
        scratch.mkdir(exist_ok=True)
        for name in args.only:
            importlib.import_module(name).measure(args.data, scratch)
    rule = "|---|---|---|---|---|"
    print("| Job | binolex | Rival | Its figure | Ratio |", rule, *RIVALS, "", sep="\n")
    print("| Job | Its figure | Beside | That figure | Ratio |", rule, *OWN_RUNS, sep="\n")


if __name__ == "__main__":
    main()
