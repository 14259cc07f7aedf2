"""Times a job beside its peer, and prints the two as one row."""

import json
import lzma
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import binolex

BINOLEX = [sys.executable, "-m", "binolex"]


def report(job: str, ours: float, peer: str, theirs: float, unit: str = "s") -> None:
    cells = (
        job,
        f"{_figure(ours)} {unit}",
        peer,
        f"{_figure(theirs)} {unit}",
        f"{ours / theirs:.3g}",
    )
    print(f"| {' | '.join(cells)} |", flush=True)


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


def cost(*command: object) -> tuple[float, float]:
    """A command's CPU seconds, and the most megabytes that any one of its processes held."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, "
        "capture_output=True); print(*resource.getrusage(resource.RUSAGE_CHILDREN)[:3])"
    )
    printed = subprocess.check_output([sys.executable, "-c", probe, *map(str, command)])
    user, system, peak = map(float, printed.split())
    return user + system, peak / (1e6 if sys.platform == "darwin" else 1e3)


def ingested(store: Path, *sources: Path) -> Path:
    """A store of these sources, which an earlier benchmark may have left."""
    if not store.exists():
        run(*BINOLEX, "--db", store, "ingest", *sources)
    return store


def built(store: Path, source: Path) -> Path:
    with binolex.open_store(ingested(store, source)) as opened:
        if not binolex.models(opened):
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
