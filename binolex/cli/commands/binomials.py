"""The command that lists binomials, and chooses stimuli among them."""

import re
from functools import partial
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.answers import COUNTS_OF_A_LIST
from binolex.cli.render import one_more, row_limit, show_records
from binolex.cli.selecting import (
    PAIRS,
    By,
    note_counts,
    selecting,
)
from binolex.cli.stimuli import Choice, count_range, show_stimuli
from binolex.cli.tables import terminal_width
from binolex.cli.terminal import note
from binolex.cli.typed_items import pattern_in
from binolex.errors import RequestError
from binolex.records import Sort
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled

_STIMULI = "Choosing stimuli"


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
            rich_help_panel=_STIMULI,
        ),
    ] = None,
    match: Annotated[
        str | None,
        Option(
            metavar="COLUMNS",
            help="Match the sets item by item, as on count,syllables.",
            rich_help_panel=_STIMULI,
        ),
    ] = None,
    sample: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Draw this many for each set.", rich_help_panel=_STIMULI),
    ] = None,
    seed: options.Seed = 0,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List pairs with their counts in both orders, or lists in their commonest order.

    Example: binolex binomials "* and pepper" --min-count 5
    """
    from binolex.analysis.matching import read_query, spells_coordination

    if frozen and reversible:
        raise RequestError("No pair is both frozen and reversible. Give one of the two options.")
    typed = pattern_in(selection, pattern or [])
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
        least, most = count_range(selection, bands or [], min_count, max_count)
        candidates = listed(min_count=least, max_count=most) if least <= (most or least) else []
        choice = Choice(bands or [], options.listed(match), sample, seed)
        show_stimuli(candidates, choice, output, limit)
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
