"""Commands with no store, beside `order`: on first use, and later."""

import os
import shutil
from pathlib import Path

from harness import BINOLEX, cost, least_costs, report_own

from binolex.bundled import STARTER

COMMANDS = [
    ["concord", "bread"],
    ["collocates", "bread"],
    ["sketch", "bread"],
    ["modes", "bank"],
    ["fill", "add some _ to the soup"],
]


def measure(data: Path, scratch: Path) -> None:
    os.environ["BINOLEX_CACHE"] = str(scratch / "cache")
    shutil.rmtree(scratch / "cache", ignore_errors=True)
    commands = [
        [*BINOLEX, "--db", STARTER, *own] for own in [["order", "pepper", "salt"], *COMMANDS]
    ]
    first = cost(*commands[1])
    order, *others = least_costs(commands)
    report_own("The first `concord` with no store", first.seconds, "`order`", order.seconds)
    for (name, _), own in zip(COMMANDS, others, strict=True):
        report_own(f"`{name}` with no store, later", own.seconds, "`order`", order.seconds)
