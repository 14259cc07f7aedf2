"""The command that lists binomials, and chooses stimuli among them."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from statistics import fmean, stdev
from typing import Annotated, NamedTuple

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.answers import COUNTS_OF_A_LIST
from binolex.cli.options import OutputFormat
from binolex.cli.render import one_more, row_limit, show_records
from binolex.cli.sample import with_text
from binolex.cli.selecting import (
    PAIRS,
    By,
    note_counts,
    selecting,
)
from binolex.cli.tables import terminal_width
from binolex.cli.terminal import counted, note
from binolex.cli.typed_items import pattern_in
from binolex.counts.selecting import counts_of
from binolex.errors import RequestError
from binolex.records import Sort
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.spelling import field_name

_STIMULI_PANEL = "Choosing stimuli"

_STIMULUS_COLUMNS = ("group", "item", "binomial", "count_ab", "count_ba", "p_ab", "per_million")
_SHOWN_FOR = {"count": (), "letters": (), "syllables": ("syllables_a", "syllables_b")}


@selecting(*PAIRS, "pos", "phrases", "lists")
def binomials(
    selection: Selection,
    pattern: Annotated[
        list[str] | None,
        Argument(
            metavar="[PATTERN]",
            help='A word, "* and pepper", or any pattern: "between * and *", "_ADJ and _ADJ".',
        ),
    ] = None,
    min_count: Annotated[int, Option(min=0, metavar="N", help="Both orders together.")] = 1,
    max_count: Annotated[int | None, Option(min=1, metavar="N", help="The same, at most.")] = None,
    frozen: Annotated[bool, Option("--frozen", help="Only pairs with a fixed order.")] = False,
    reversible: Annotated[
        bool, Option("--reversible", help="Only pairs that go both ways.")
    ] = False,
    min_list_share: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="Of its uses, as the tail of a list.")
    ] = 0,
    max_list_share: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="0.5 leaves out pairs that mostly are.")
    ] = 1,
    no_serial_verbs: options.NoSerialVerbs = False,
    sort: Annotated[Sort, Option(help="What comes first.")] = "count",
    by: By = None,
    bands: Annotated[
        list[str] | None,
        Option(
            "--band",
            metavar="COLUMN=RANGES",
            help="per_million=1..5 or syllables=3. Several ranges make a set each: "
            "p_ab=0.5..0.65,0.95..1. Repeat for more columns.",
            rich_help_panel=_STIMULI_PANEL,
        ),
    ] = None,
    match: Annotated[
        str | None,
        Option(
            metavar="COLUMNS",
            help="Match the sets item by item, as on count,syllables.",
            rich_help_panel=_STIMULI_PANEL,
        ),
    ] = None,
    sample: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="Sample this many for each set.",
            rich_help_panel=_STIMULI_PANEL,
        ),
    ] = None,
    seed: options.Seed = 0,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List pairs with their counts in both orders, or lists in their commonest order.

    Example: binolex binomials "* and pepper" --min-count 5
    """
    from binolex.analysis.binomials import needs_text
    from binolex.analysis.matching import read_query, spells_coordination

    if frozen and reversible:
        raise RequestError("No pair is both frozen and reversible. Give one of the two options.")
    typed = pattern_in(selection, pattern or [])
    if selection.store.is_starter and needs_text(selection, typed):
        selection = with_text(selection)
    listed = partial(
        binolex.binomials,
        selection,
        typed,
        only="frozen" if frozen else "reversible" if reversible else None,
        list_share=(min_list_share, max_list_share),
        serial_verbs=not no_serial_verbs,
        sort=sort,
    )
    if typed and spells_coordination(typed, pooled(selection).language):
        selection = read_query(selection, typed).selection
    if selection.counted.items == "lists" and output == "table":
        note(COUNTS_OF_A_LIST)
    if bands or match or sample:
        if by:
            raise RequestError("Stimuli are chosen from one selection. Give --where, and no --by.")
        least, most = _count_range(selection, bands or [], min_count, max_count)
        candidates = listed(min_count=least, max_count=most) if least <= (most or least) else []
        choice = _Choice(bands or [], options.listed(match), sample, seed)
        _show_stimuli(candidates, choice, output, limit)
    else:
        limit = row_limit(limit, output)
        found = listed(
            min_count=min_count, max_count=max_count, by=by, limit=limit if by else one_more(limit)
        )
        show_records(
            binolex.Binomial,
            found,
            output,
            None if by else limit,
            table=_columns(found, sort),
            omitted=["group"] * (not by) + ["matches"] * (not any(row.matches for row in found)),
            renamed={"group": by or ""},
        )
        if typed and not found:
            note("Only counted binomials are listed. `binolex freq` counts any pattern.")
            if not (selection.counted.names or re.sub(r"_[A-Z]+", "", " ".join(typed)).islower()):
                note("Names are listed only with --names.")
        if sort == "mi" and min_count == 1:
            note("MI favours the rarest pairs. --min-count 5 leaves those out.")
    note_counts(selection)


def _columns(rows: list["binolex.Binomial"], sort: str) -> list[str]:
    is_wide, is_association = (terminal_width() or 200) >= 120, sort in ("mi", "log_dice")
    return [
        *("group", "binomial", "matches", "count_ab", "count_ba", "p_ab", "documents"),
        *["mi", "log_dice"] * is_association,
        *["sentences"] * (any(row.sentences for row in rows) and not is_association),
        *["in_lists"] * (any(row.in_lists for row in rows) and not is_association),
        *["per_million", "dispersion"] * (is_wide or sort == "dispersion"),
        *("reversibility", "pos"),
        *["status"] * any(row.status for row in rows),
    ]


class _Choice(NamedTuple):
    bands: Sequence[str]
    match: Sequence[str]
    size: int | None
    seed: int


def _count_range(
    selection: Selection, bands: Sequence[str], least: int, most: int | None
) -> tuple[int, int | None]:
    """Narrowed to what the bands of frequency allow, so that no other pair need be read."""
    from binolex.analysis.stimuli import read_bands

    by_column, upper = read_bands(bands), most or math.inf
    for column, own in by_column.items():
        if column in ("count", "per_million"):
            scale = 1 if column == "count" else counts_of(selection).subcorpus.words / 1e6
            least = int(max(least, scale * min(max(band.low, 0) for band in own)))
            upper = min(upper, scale * max(band.high for band in own) + 1 if scale else upper)
    return least, int(upper) if upper < math.inf else None


def _show_stimuli(
    candidates: list["binolex.Binomial"],
    choice: _Choice,
    output: OutputFormat,
    limit: int | None,
) -> None:
    from binolex.analysis.stimuli import read_bands

    found = binolex.stimuli(
        candidates, choice.bands, match=choice.match, size=choice.size, seed=choice.seed
    )
    by_column, matched = read_bands(choice.bands), list(map(field_name, choice.match))
    set_count = math.prod(map(len, by_column.values()))
    asked = [name for column in (*by_column, *matched) for name in _SHOWN_FOR.get(column, [column])]
    show_records(
        binolex.Stimulus,
        found,
        output,
        limit if choice.size else row_limit(limit, output),
        table=list(dict.fromkeys([*_STIMULUS_COLUMNS, *asked])),
        omitted=["matches"] + ["group"] * (set_count == 1) + ["item"] * (not matched),
        renamed={"group": "set"},
    )
    _note_sets(found, matched)
    if choice.size and len(found) < choice.size * set_count:
        note(
            f"Only {len(found):,} of {choice.size * set_count:,} pairs were found. Widen the bands"
            f"{', or match on fewer columns' * bool(matched)}."
        )


def _note_sets(found: list["binolex.Stimulus"], matched: list[str]) -> None:
    from binolex.analysis.stimuli import COLUMNS

    sets = defaultdict(list)
    for row in found:
        sets[row.group].append(row)
    for name, rows in sets.items() if None not in sets else ():
        values = {column: [COLUMNS[column](row) or 0 for row in rows] for column in matched}
        means = (
            f"; {c} {fmean(own):,.2f} (SD {stdev(own) if own[1:] else 0:,.2f})"
            for c, own in values.items()
        )
        note(f"{name}: {counted(len(rows), 'pair')}{''.join(means)}.")
