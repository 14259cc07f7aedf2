"""Times a job beside its peer, and keeps the two as one row."""

import json
import lzma
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import binolex

BINOLEX = [sys.executable, "-m", "binolex"]


RIVALS: list[str] = []
OWN_RUNS: list[str] = []


def report(job: str, ours: float, peer: str, theirs: float, unit: str = "s") -> None:
    """Beside another program that does the same work."""
    RIVALS.append(_row(job, ours, peer, theirs, unit))


def report_own(job: str, ours: float, other_job: str, other: float, unit: str = "s") -> None:
    """Beside another run of binolex, or a floor that no program could reach."""
    OWN_RUNS.append(_row(job, ours, other_job, other, unit))


def _row(job: str, ours: float, peer: str, theirs: float, unit: str) -> str:
    figures = (f"{_figure(value)} {unit}" for value in (ours, theirs))
    row = "| {0} | {3} | {1} | {4} | {2:.3g} |".format(job, peer, ours / theirs, *figures)
    print(row, file=sys.stderr, flush=True)
    return row


def _figure(value: float) -> str:
    return f"{value:,.4g}" if value < 1000 else f"{value:,.0f}"


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The best of several runs, by the wall clock."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


class Cost(NamedTuple):
    seconds: float  # by the wall clock
    cpu_seconds: float
    megabytes: float  # the most that any one of its processes held


def cost(*command: object) -> Cost:
    probe = (
        "import resource, subprocess, sys, time; start = time.perf_counter(); "
        "subprocess.run(sys.argv[1:], check=True, capture_output=True); "
        "print(time.perf_counter() - start, *resource.getrusage(resource.RUSAGE_CHILDREN)[:3])"
    )
    printed = subprocess.check_output([sys.executable, "-c", probe, *map(str, command)])
    wall, user, system, peak = map(float, printed.split())
    return Cost(wall, user + system, peak / (1e6 if sys.platform == "darwin" else 1e3))


def least_costs(commands: Sequence[Sequence[object]], rounds: int = 7) -> list[Cost]:
    """The commands take turns, so that a slow spell of the machine falls on all alike."""
    runs = [[cost(*command) for command in commands] for _ in range(rounds)]
    return [min(own) for own in zip(*runs, strict=True)]


def ingested(store: Path, *sources: Path) -> Path:
    """A store of these sources, of which it may have some from an earlier benchmark."""
    run(*BINOLEX, "--db", store, "ingest", *sources)
    return store


def built(store: Path, source: Path) -> Path:
    with binolex.open_store(ingested(store, source)) as opened:
        if "classes" not in {model.kind for model in binolex.models(opened)}:
            binolex.build_classes(opened)
    return store


def unpack(corpora: Path, scratch: Path) -> Path:
    """Decompress the corpora once, so that neither side of a comparison pays for it."""
    folder = scratch / "plain"
    if not folder.exists():
        folder.mkdir()
        for path in sorted(corpora.glob("*.jsonl.xz")):
            (folder / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    return folder


def texts(path: Path) -> Iterator[str]:
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        with file.open(encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def fresh(store: Path) -> Path:
    store.unlink(missing_ok=True)
    return store


def bare_pass(path: Path) -> Counter[str]:
    """The least that any corpus tool does."""
    counts: Counter[str] = Counter()
    for text in texts(path):
        counts.update(re.findall(r"\w+", text.lower()))
    return counts


def tenth(plain: Path) -> Path:
    """The first tenth of every document, so that only the size differs."""
    path = plain.with_name("tenth.jsonl")
    if not path.exists():
        with path.open("w", encoding="utf-8") as output:
            output.writelines(json.dumps({"text": t[: len(t) // 10]}) + "\n" for t in texts(plain))
    return path


def large_store(data: Path, scratch: Path) -> Path:
    return ingested(scratch / "large.db", data / "corpora", data / "modern")
