"""Learning the associative model: beside word2vec, and as the text grows."""

import sys
from pathlib import Path

from harness import BINOLEX, cpu_seconds, ingested, peak_megabytes, report, tenth, unpack


def measure(data: Path, scratch: Path) -> None:
    def build(store: Path) -> list[object]:
        return [*BINOLEX, "--db", store, "build", "classes", "--word-classes", 45]

    brown = data / "gold" / "brown-train.tagged.xz"
    peer = cpu_seconds(sys.executable, Path(__file__).with_name("word2vec_peer.py"), brown)
    ours = cpu_seconds(*build(ingested(scratch / "brown.db", brown)))
    report("45 classes on Brown, CPU time", ours, "word2vec and k-means", peer)

    plain = unpack(data / "corpora", scratch)
    whole, part = ingested(scratch / "all.db", plain), ingested(scratch / "tenth.db", tenth(plain))
    times = [cpu_seconds(*build(store)) for store in (whole, part)]
    report("45 classes on 65M words, CPU time", times[0], "a tenth of the text", times[1])
    peaks = [peak_megabytes(*BINOLEX, "--db", store, "build", "classes") for store in (whole, part)]
    report("Classes on 65M words, memory", peaks[0], "a tenth of the text", peaks[1], "MB")
