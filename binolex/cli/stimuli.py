"""Prints the pairs that were chosen for an experiment, and how alike their sets are."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import row_limit, show_records
from binolex.cli.terminal import counted, note
from binolex.counts.selecting import counts_of
from binolex.store.select.selection import Selection
from binolex.text.spelling import field_name

_ALWAYS = ("group", "item", "binomial", "count_ab", "count_ba", "p_ab", "per_million")
_SHOWN_FOR = {"count": (), "letters": (), "syllables": ("syllables_a", "syllables_b")}


class Choice(NamedTuple):
    bands: Sequence[str]
    match: Sequence[str]
    size: int | None
    seed: int


def count_range(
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


def show_stimuli(
    candidates: list["binolex.Binomial"],
    choice: Choice,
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
        table=list(dict.fromkeys([*_ALWAYS, *asked])),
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
