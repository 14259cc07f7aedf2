"""Ingest: its time, its memory and the size of the store."""

from pathlib import Path

from harness import BINOLEX, bare_pass, peak_megabytes, report, run, seconds, texts, unpack


def ingest_command(store: Path, source: Path, jobs: int) -> list[object]:
    store.unlink(missing_ok=True)
    return [*BINOLEX, "--db", store, "ingest", source, "--jobs", jobs]


def measure(data: Path, scratch: Path) -> None:
    plain, store = unpack(data / "corpora", scratch), scratch / "all.db"
    bare = seconds(lambda: bare_pass(plain))
    one_core = seconds(lambda: run(*ingest_command(store, plain, 1)))
    report("Ingest, one core", one_core, "regex and Counter", bare)
    two_cores = seconds(lambda: run(*ingest_command(store, plain, 2)))
    report("Ingest, two cores", two_cores, "one core", one_core)
    text_size = sum(len(text.encode()) for text in texts(plain))
    report("Store", store.stat().st_size / 1e6, "its text", text_size / 1e6, "MB")
    peak = peak_megabytes(*ingest_command(store, data / "corpora", 2))
    report("Ingest, largest process", peak, "its text", text_size / 1e6, "MB")
