"""Print the two tables of speed in docs/results.md, which also describes the data folder."""

import argparse
import importlib
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from harness import OWN_RUNS, RIVALS

# In the order of their rows.
BENCHMARKS = (
    *("parser", "ingest", "order", "lookups", "patterns"),
    *("classes", "gaps", "starter", "editor"),
)


def rows_of(name: str, data: Path, scratch: Path) -> tuple[list[str], list[str]]:
    importlib.import_module(name).measure(data, scratch)
    return RIVALS, OWN_RUNS


def run_all(names: list[str], data: Path, scratch: Path) -> list[str]:
    """Returns those that failed. Each has a process of its own, so that none slows the next."""
    failed = []
    for name in names:
        start = time.perf_counter()
        try:
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                rivals, own_runs = pool.submit(rows_of, name, data, scratch).result()
        except Exception:
            traceback.print_exc()
            failed.append(name)
        else:
            RIVALS.extend(rivals)
            OWN_RUNS.extend(own_runs)
        print(f"{name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpora/, modern/ and gold/")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--scratch", type=Path, help="keep the stores here, for the next run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = args.scratch or Path(temporary)
        scratch.mkdir(exist_ok=True)
        failed = run_all(args.only, args.data.resolve(), scratch.resolve())
    rule = "|---|---|---|---|---|"
    print("| Job | binolex | The other program | It takes | Ratio |", rule, *RIVALS, "", sep="\n")
    print("| Job | It takes | Baseline | That takes | Ratio |", rule, *OWN_RUNS, sep="\n")
    if failed:
        sys.exit(f"These failed, and have no rows in the tables: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
