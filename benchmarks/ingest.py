"""Ingest: its time, its memory and the size of the store, as the text grows."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from harness import (
    BINOLEX,
    bare_pass,
    cost,
    fresh,
    report,
    run,
    seconds,
    tenth,
    texts,
    unpack,
)

HARBOUR = Path(__file__).parents[1] / "examples" / "harbour.txt"


def measure(data: Path, scratch: Path) -> None:
    plain, store, small = (
        unpack(data / "corpora", scratch),
        scratch / "all.db",
        scratch / "tenth.db",
    )

    def command(target: Path, source: Path, jobs: int) -> list[object]:
        return [*BINOLEX, "--db", fresh(target), "ingest", source, "--jobs", jobs]

    def timed(target: Path, source: Path, jobs: int) -> float:
        return seconds(lambda: run(*command(target, source, jobs)))

    def bare() -> float:
        """In a new process, as ingest is, so that no earlier benchmark's heap slows it."""
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(seconds, partial(bare_pass, plain)).result()

    before, one_core, after, part = bare(), timed(store, plain, 1), bare(), tenth(plain)
    report("Ingest of 65M words, one core", one_core, "regex and Counter", (before + after) / 2)
    report("The same", one_core, "a tenth of the text", timed(small, part, 1))
    report("The same, two cores", timed(store, plain, 2), "one core", one_core)
    with ProcessPoolExecutor(2) as pool:  # what this machine's second core is worth at best
        together = seconds(lambda: list(pool.map(bare_pass, [part] * 2)), repeats=2)
    in_turn = seconds(lambda: list(map(bare_pass, [part] * 2)), repeats=2)
    report("Two bare passes, two cores", together, "one core", in_turn)
    big = max(plain.iterdir(), key=lambda path: path.stat().st_size)
    report(
        "Its largest file alone, two cores",
        timed(scratch / "one.db", big, 2),
        "one core",
        timed(scratch / "one.db", big, 1),
    )
    peaks = [cost(*command(*pair, 2))[1] for pair in ((store, data / "corpora"), (small, part))]
    report("Ingest, largest process", peaks[0], "a tenth of the text", peaks[1], "MB")
    text_size = sum(len(text.encode()) for text in texts(plain))
    report("The store", store.stat().st_size / 1e6, "its text", text_size / 1e6, "MB")
    adding = seconds(lambda: run(*BINOLEX, "--db", store, "ingest", HARBOUR))
    report(
        "Adding one small file to it",
        adding,
        "to an empty store",
        timed(scratch / "one.db", HARBOUR, 2),
    )
