"""Commands that compare corpora and follow an order through time."""

import re
from typing import Annotated

from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.commands.order import two_words
from binolex.cli.plots import check_plot, plot_trend
from binolex.cli.render import row_limit, show, show_records, show_tables
from binolex.cli.session import note_corpora, selected
from binolex.cli.terminal import note
from binolex.errors import RequestError
from binolex.store.corpora import scope_of
from binolex.text.languages import joiner_for

_SIDE = "A corpus, conditions, or both, with colons between: books:year=1800..1849."
_BAR = 21


def compare(
    context: Context,
    first: Annotated[str, Argument(help=_SIDE)],
    second: Annotated[str, Argument(help="The same, for the side to compare with.")],
    corpora: options.Corpora = None,
    where: options.Where = None,
    unit: options.Unit = "lemma",
    conjunction: options.Conjunction = "and",
    adjectives: options.Adjectives = False,
    names: options.Names = False,
    hyphenated: options.Hyphenated = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Compare two corpora or subcorpora: how far they agree, and where they differ most.

    Example: binolex compare genre=biomed genre=travel_guides
    """
    store = selected(context, corpora, where)
    what = options.counted(conjunction, adjectives, names, hyphenated)
    found = binolex.compare(_side(store, first), _side(store, second), unit=unit, counted=what)
    show_tables(
        {"agreement": found.agreement, "differences": found.differences},
        output,
        row_limit(limit, output),
    )
    note(f"The first is {first}, and the second {second}. {_tested(found.differences)}")


def _side(store: "binolex.Store", typed: str) -> "binolex.Store":
    # A colon starts a new part only before a condition, so a value may hold one.
    parts = re.split(r":(?=[\w -]+[=<>!])", typed)
    names = [part for part in parts if not re.search("[=<>]", part)]
    return store.select(*names or store.corpora).where(*(p for p in parts if p not in names))


def _tested(differences: list["binolex.Difference"]) -> str:
    sure = sum(difference.q < 0.05 for difference in differences)
    return f"Pairs common on both sides: {len(differences):,}. Different at q < 0.05: {sure:,}."


def trend(
    context: Context,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[A B]", help="Two words. With none, the pairs that changed most."),
    ] = None,
    step: Annotated[int, Option(min=1, metavar="YEARS", help="The length of a period.")] = 10,
    split: Annotated[
        int | None, Option(metavar="YEAR", help="For the list: where the later half begins.")
    ] = None,
    corpora: options.Corpora = None,
    where: options.Where = None,
    unit: options.Unit = "lemma",
    conjunction: options.Conjunction = "and",
    adjectives: options.Adjectives = False,
    names: options.Names = False,
    hyphenated: options.Hyphenated = False,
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
    store = selected(context, corpora, where)
    what = options.counted(conjunction, adjectives, names, hyphenated)
    if words:
        pair = two_words(words)
        periods = binolex.trend(store, *pair, step=step, unit=unit, counted=what)
        phrase = joiner_for(what.conjunction, scope_of(store).language).join(pair)
        if output == "table":
            rows = (
                [
                    p.group,
                    p.count_ab,
                    p.count_ba,
                    p.witnesses or None,
                    p.p_ab,
                    p.low,
                    p.high,
                    _bar(p),
                ]
                for p in periods
            )
            show(
                ["from", "ab", "ba", "witnesses", "share", "low", "high", phrase],
                rows,
                output,
                limit,
            )
        else:
            show_records(binolex.Period, periods, output, limit, renamed={"group": "year"})
        if plot:
            plot_trend(plot, periods, phrase, step)
    else:
        found = binolex.changes(store, split=split, unit=unit, counted=what)
        show_records(binolex.Difference, found.differences, output, row_limit(limit, output))
        note(f"The first half is before {found.split}. {_tested(found.differences)}")
    note_corpora(store)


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
