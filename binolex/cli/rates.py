"""Prints a pattern's rate, group by group."""

from collections.abc import Sequence

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import show, show_records

_BAR = 24


def show_rates(
    rates: Sequence["binolex.Rate"], key: str, output: OutputFormat, limit: int | None
) -> None:
    if output != "table":
        show_records(
            type(rates[0]) if rates else binolex.Rate, rates, output, limit, renamed={"group": key}
        )
        return
    highest = max((rate.per_million or 0 for rate in rates), default=0) or 1
    rows = (
        [
            "(none)" if rate.group is None else rate.group,
            *(rate.count, rate.per_million, rate.low, rate.high, rate.documents, rate.words),
            "█" * round(_BAR * (rate.per_million or 0) / highest),
        ]
        for rate in rates
    )
    show(
        [key, "count", "per_million", "low", "high", "documents", "words", ""], rows, output, limit
    )
