"""`build` on all 311 million words, beside a tenth of them. It leaves the whole model."""

from pathlib import Path

from harness import BINOLEX, cost, ingested, report


def measure(data: Path, scratch: Path) -> None:
    store = ingested(scratch / "large.db", data / "corpora", data / "modern")
    part = cost(*BINOLEX, "--db", store, "build", "--where", "lot<100")
    whole = cost(*BINOLEX, "--db", store, "build")
    report("`build` on 311M words, CPU time", whole[0], "a tenth of the documents", part[0])
    report("The same, memory", whole[1], "a tenth of the documents", part[1], "MB")
