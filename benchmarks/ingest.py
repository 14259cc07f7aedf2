"""Ingest: its time, its memory and the size of the store, as the text grows."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from harness import BINOLEX, Cost, bare_pass, cost, fresh, report_own, seconds, tenth, texts, unpack

HARBOUR = Path(__file__).parents[1] / "examples" / "harbour.txt"


def measure(data: Path, scratch: Path) -> None:
    plain, joined = unpack(data / "corpora", scratch), scratch / "joined.jsonl"
    joined.write_bytes(b"".join(path.read_bytes() for path in sorted(plain.iterdir())))

    def ingest(store: str, jobs: int, *sources: Path) -> Cost:
        return cost(*BINOLEX, "--db", fresh(scratch / store), "ingest", *sources, "--jobs", jobs)

    def bare() -> float:
        """In a new process, as ingest is, so that no earlier benchmark's heap slows it."""
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(seconds, partial(bare_pass, joined)).result()

    before, one_core, after = bare(), ingest("one.db", 1, joined).seconds, bare()
    two_cores, small = ingest("one.db", 2, joined), ingest("one.db", 1, tenth(plain))
    floor = (before + after) / 2
    report_own(
        "Ingest of 65M words in one file, one core", one_core, "a regex and a Counter", floor
    )
    report_own("The same", one_core, "two cores", two_cores.seconds)
    report_own("The same", one_core, "a tenth of the text", small.seconds)
    book = max(plain.iterdir(), key=lambda path: path.stat().st_size)
    one, two = (ingest("one.db", jobs, book).seconds for jobs in (1, 2))
    report_own("Ingest of 18M words in one file, one core", one, "two cores", two)
    medium = ingest("all.db", 2, plain)
    large = ingest("large.db", 2, data / "corpora", data / "modern")
    report_own("Ingest of 317M words, two cores", large.seconds, "65M words", medium.seconds)
    report_own("The same, CPU time", large.cpu_seconds, "65M words", medium.cpu_seconds)
    report_own("The same, largest process", large.megabytes, "65M words", medium.megabytes, "MB")
    for words, store, folders in (
        ("65M", "all.db", [plain]),
        ("317M", "large.db", [plain, data / "modern"]),
    ):
        size = sum(len(text.encode()) for folder in folders for text in texts(folder))
        stored = (scratch / store).stat().st_size
        report_own(f"The store of {words} words", stored / 1e6, "its text", size / 1e6, "MB")
    adding = cost(*BINOLEX, "--db", scratch / "all.db", "ingest", HARBOUR).seconds
    alone = ingest("one.db", 2, HARBOUR).seconds
    report_own("Adding one small file to 65M words", adding, "to an empty store", alone)
