"""`build` on all 317 million words, beside a tenth of them."""

from pathlib import Path

from harness import BINOLEX, cost, large_store, report_own


def measure(data: Path, scratch: Path) -> None:
    path, tenth = large_store(data, scratch), "a tenth of the documents"
    part = cost(*BINOLEX, "--db", path, "build", "--where", "lot<100")
    whole = cost(*BINOLEX, "--db", path, "build")
    report_own("`build` on 317M words, CPU time", whole.cpu_seconds, tenth, part.cpu_seconds)
    report_own("The same, memory", whole.megabytes, tenth, part.megabytes, "MB")
