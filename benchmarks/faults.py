"""Interrupts ingest, build and merge at seeded moments, and checks the store each time.

python benchmarks/faults.py FILE... Each file should take a second or two to ingest. POSIX only.
"""

import argparse
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from harness import BINOLEX, run, seconds

WHOLE_PARTS = [
    """SELECT digest, count(*), sum(words), sum(sentences),
        (SELECT sum(count) FROM all_uses WHERE source_id = sources.id)
    FROM sources LEFT JOIN documents ON source_id = sources.id GROUP BY sources.id""",
    "SELECT kind, count(*), sum(length(data)) FROM model_arrays GROUP BY kind",
]
COUNTS = [
    "SELECT * FROM word_counts",
    "SELECT * FROM binomial_counts",
    "SELECT * FROM word_classes",
]
CONSISTENT = """SELECT (SELECT total(count) FROM type_counts) =
    (SELECT total(length) FROM sentences)"""


def inspect(store: Path) -> tuple[set[object], list[object]]:
    """The store's sources and models, and all its counts."""
    if not store.exists():
        return set(), []
    with closing(sqlite3.connect(store)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if not connection.execute("PRAGMA user_version").fetchone()[0]:
            return set(), []
        assert connection.execute(CONSISTENT).fetchone()[0]
        parts = {row for query in WHOLE_PARTS for row in connection.execute(query)}
        return parts, [sorted(connection.execute(query)) for query in COUNTS]


def disturb(
    command: list[str], fault: str, share: float, duration: float, growth: tuple[int, int]
) -> None:
    def fill_disk() -> None:
        # Python ignores the signal for this limit, so writes past it fail as on a full disk.
        size = int(40_000 + share * (growth[1] - growth[0]))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    def allow_ctrl_c() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it

    prepare = fill_disk if fault == "full disk" else allow_ctrl_c
    process = subprocess.Popen(
        command, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=prepare
    )
    if fault != "full disk":
        time.sleep(0.1 + share * duration)
        with suppress(ProcessLookupError):  # a terminal sends Ctrl-C to the whole group
            process.kill() if fault == "SIGKILL" else os.killpg(process.pid, signal.SIGINT)
    # The pipe closes only when every worker has gone too.
    _, errors = process.communicate(timeout=60)
    assert fault == "SIGKILL" or b"Traceback" not in errors, errors.decode()


def trial(
    name: str, arguments: list[object], before: Path | None, folder: Path, moments: int
) -> Path:
    store, reference = folder / "store.db", folder / f"after-{name}.db"
    command = list(map(str, [*BINOLEX, "--db", store, *arguments]))

    def reset() -> None:
        for file in folder.glob("store.db*"):
            file.unlink()
        if before:
            shutil.copy(before, store)

    reset()
    duration = seconds(lambda: run(*command))
    parts, counts = inspect(shutil.copy(store, reference))
    growth, rng = (before.stat().st_size if before else 0, store.stat().st_size), random.Random(0)
    for fault in ("SIGKILL", "Ctrl-C", "full disk"):
        unfinished = 0
        for _ in range(moments):
            reset()
            disturb(command, fault, rng.random(), duration, growth)
            held, _ = inspect(store)
            assert held <= parts
            unfinished += held != parts
            run(*command)
            assert inspect(store) == (parts, counts)
        print(
            f"{name}, {fault}: {moments} sound stores, {unfinished} of them unfinished", flush=True
        )
    return reference


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--moments", type=int, default=30)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        full = trial("ingest", ["ingest", *args.files], None, folder, args.moments)
        run(*BINOLEX, "--db", folder / "first.db", "ingest", args.files[0])
        trial("build", ["build", "classes"], folder / "first.db", folder, args.moments)
        trial("merge", ["merge", full], folder / "first.db", folder, args.moments)


if __name__ == "__main__":
    main()
