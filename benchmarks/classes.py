"""Learning the associative model, beside word2vec."""

import sys
from pathlib import Path

from harness import BINOLEX, cost, ingested, report


def measure(data: Path, scratch: Path) -> None:
    brown = data / "gold" / "brown-train.tagged.xz"
    peer = cost(sys.executable, Path(__file__).with_name("word2vec_peer.py"), brown).cpu_seconds
    store = ingested(scratch / "brown.db", brown)
    ours = cost(*BINOLEX, "--db", store, "build", "classes", "--word-classes", 45).cpu_seconds
    report("Learn 45 word classes from Brown, CPU time", ours, "word2vec and k-means", peer)
