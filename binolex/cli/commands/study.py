"""Commands that compare corpora and follow an order through time."""

import re
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots import check_plot, plot_trend
from binolex.cli.render import Row, row_limit, show, show_records, show_tables
from binolex.cli.selecting import (
    PAIRS,
    note_corpora,
    note_left_out,
    selecting,
)
from binolex.cli.terminal import note
from binolex.cli.typed_items import items_in
from binolex.counts.meaning import as_meant
from binolex.errors import RequestError
from binolex.store.scope import pooled
from binolex.store.selection import Selection
from binolex.text.items import as_pair
from binolex.text.languages import joiner_for

_SIDE = "A corpus, conditions, or both, with colons between: books:year=1800..1849."
_BAR = 21
_DIFFERENCE = (
    *("binomial", "change", "first_ab", "first_ba", "first_share"),
    *("second_ab", "second_ba", "second_share", "p", "q"),
)


@selecting(*PAIRS, "phrases")
def compare(
    selection: Selection,
    first: Annotated[str, Argument(help=_SIDE)],
    second: Annotated[str, Argument(help="The same, for the side to compare with.")],
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Compare two corpora or subcorpora: how far they agree, and where they differ most.

    Example: binolex compare genre=biomed genre=travel_guides
    """
    sides = _side(selection, first), _side(selection, second)
    found = binolex.compare(*sides)
    show_tables(
        {"agreement": found.agreement, "differences": found.differences},
        output,
        row_limit(limit, output),
        columns={"differences": _DIFFERENCE},
    )
    note(f"The first is {first}, and the second {second}. {_tested(found.differences)}")
    for side in sides:
        note_left_out(side)


def _side(selection: Selection, typed: str) -> Selection:
    # A colon starts a new part only before a condition, so a value may hold one.
    parts = re.split(r":(?=[\w -]+[=<>!])", typed)
    names = [part for part in parts if not re.search("[=<>]", part)]
    return selection.select(*names or selection.corpora).where(
        *(p for p in parts if p not in names)
    )


def _tested(differences: list["binolex.Difference"]) -> str:
    sure = sum(difference.q < 0.05 for difference in differences)
    return f"Pairs common on both sides: {len(differences):,}. Different at q < 0.05: {sure:,}."


@selecting(*PAIRS, "phrases")
def trend(
    selection: Selection,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[A B C...]",
            help="Words, names or phrases. With none, the pairs that changed most.",
        ),
    ] = None,
    step: Annotated[int, Option(min=1, metavar="YEARS", help="The length of a period.")] = 10,
    split: Annotated[
        int | None, Option(metavar="YEAR", help="For the list: where the later half begins.")
    ] = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show the share of each order over time, or list the pairs that changed most.

    Example: binolex trend night day --step 20 --plot trend.png
    """
    if plot and not words:
        raise RequestError("--plot draws one pair. Give its two words.")
    check_plot(plot, force)
    if words:
        selection, items = items_in(selection, words)
        periods = binolex.trend(selection, *items, step=step)
        joiner = joiner_for(selection.counted.conjunction, pooled(selection).language)
        phrase, (selection, _) = joiner.join(as_pair(items)), as_meant(selection, items)
        if output == "table":
            header = ["from", "ab", "ba", "witnesses", "share", "low", "high", phrase]
            show(header, map(_period_row, periods), output, limit)
        else:
            show_records(binolex.Period, periods, output, limit, renamed={"group": "year"})
        if plot:
            plot_trend(plot, periods, phrase, step)
    else:
        found = binolex.changes(selection, split=split)
        show_records(
            binolex.Difference,
            found.differences,
            output,
            row_limit(limit, output),
            table=_DIFFERENCE,
        )
        note(f"The first half is before {found.split}. {_tested(found.differences)}")
    note_corpora(selection)
    note_left_out(selection, by_time=True)


def _period_row(period: "binolex.Period") -> Row:
    counts = period.count_ab, period.count_ba, period.witnesses or None
    return [period.group, *counts, period.p_ab, period.low, period.high, _bar(period)]


def _bar(period: "binolex.Period") -> str:
    """The share from 0 to 1, inside its interval."""
    if period.p_ab is None:
        return "no uses"
    low, share, high = (
        round((_BAR - 1) * (v or 0)) for v in (period.low, period.p_ab, period.high)
    )
    line, point = "·○" if period.thin else "─●"
    cells = (point if n == share else line if low <= n <= high else " " for n in range(_BAR))
    return f"|{''.join(cells)}|{' thin' * period.thin}"
