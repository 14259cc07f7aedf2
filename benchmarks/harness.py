"""Times a job beside its peer, keeps the two as one row, and makes the stores that rows need."""

import json
import lzma
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import binolex

BINOLEX = [sys.executable, "-m", "binolex"]
RIVALS: list[str] = []
OWN_RUNS: list[str] = []
# The peak memory of a process's children never falls, so each command gets a new parent.
_PROBE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.PIPE)
print(time.perf_counter() - start, *resource.getrusage(resource.RUSAGE_CHILDREN)[:3])"""


class Cost(NamedTuple):
    seconds: float  # by the wall clock
    cpu_seconds: float
    megabytes: float  # the most that any one of its processes held


Figure = float | Cost  # a Cost is shown with its memory, and compared by its time


def report(job: str, ours: Figure, peer: str, theirs: Figure, unit: str = "s") -> None:
    """Beside another program that does the same work."""
    RIVALS.append(print_row(job, ours, peer, theirs, unit))


def report_own(job: str, ours: Figure, other_job: str, other: Figure, unit: str = "s") -> None:
    """Beside another run of binolex, or a floor that no program could reach."""
    OWN_RUNS.append(print_row(job, ours, other_job, other, unit))


def print_row(job: str, ours: Figure, peer: str, theirs: Figure, unit: str) -> str:
    ratio = _rounded(_value(ours) / _value(theirs))
    row = f"| {job} | {_cell(ours, unit)} | {peer} | {_cell(theirs, unit)} | {ratio} |"
    print(row, file=sys.stderr, flush=True)
    return row


def _value(figure: Figure) -> float:
    return figure.seconds if isinstance(figure, Cost) else figure


def _cell(figure: Figure, unit: str) -> str:
    memory = f", {_rounded(figure.megabytes)} MB" if isinstance(figure, Cost) else ""
    return f"{_rounded(_value(figure))} {unit}{memory}"


def _rounded(value: float) -> str:
    """To two significant digits, with no exponent: 0.038, 3.0, 160, 5,000."""
    scientific = f"{value:.1e}"
    decimals = max(0, 1 - int(scientific.partition("e")[2]))
    return f"{float(scientific):,.{decimals}f}"


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The best of several runs, by the wall clock."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def run(*command: object) -> str:
    """What the command prints. Its messages are shown only if it fails."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        print(done.stderr, file=sys.stderr)
    done.check_returncode()
    return done.stdout


def cost(*command: object) -> Cost:
    wall, user, system, peak = map(float, run(sys.executable, "-c", _PROBE, *command).split())
    return Cost(wall, user + system, peak / (1e6 if sys.platform == "darwin" else 1e3))


def least_costs(commands: Sequence[Sequence[object]], rounds: int = 7) -> list[Cost]:
    """The commands take turns, so that a slow spell of the machine falls on all alike."""
    runs = [[cost(*command) for command in commands] for _ in range(rounds)]
    return [min(own) for own in zip(*runs, strict=True)]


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


def ingested(store: Path, *sources: Path) -> Path:
    """A store of these sources. Those that it has from an earlier run are not read again."""
    run(*BINOLEX, "--db", store, "ingest", *sources)
    return store


def medium_store(data: Path, scratch: Path) -> Path:
    """Of 65 million words."""
    return ingested(scratch / "all.db", unpack(data / "corpora", scratch))


def large_store(data: Path, scratch: Path) -> Path:
    """Of 317 million words."""
    return ingested(scratch / "large.db", unpack(data / "corpora", scratch), data / "modern")


def with_classes(store: Path) -> Path:
    with binolex.open_store(store) as opened:
        if "classes" not in {model.kind for model in binolex.models(opened)}:
            binolex.build_classes(opened)
    return store
