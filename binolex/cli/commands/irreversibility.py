"""The command that scores how fixed the commonest pairs are."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.studies import plot_distribution, plot_scores_by_group
from binolex.cli.render import row_limit, show, show_records
from binolex.cli.selecting import PAIRS, note_counts, selecting
from binolex.cli.studies import note_collinearity, note_pairs_left_out
from binolex.cli.terminal import counted, note
from binolex.errors import RequestError
from binolex.store.select.selection import Selection

_FIRST_PAIRS, _USUAL_PAIRS = 10, 500
_EFFECT = (
    *("constraint", "applies", "percent", "percent_p", "score_obeyed", "score_broken"),
    *("weight", "low", "high", "p"),
)


@selecting(*PAIRS, "pos")
def irreversibility(
    selection: Selection,
    top: Annotated[
        int, Option(min=1, metavar="N", help="How many of the commonest pairs.")
    ] = _USUAL_PAIRS,
    min_count: Annotated[int, Option(min=1, metavar="N", help="Both orders together.")] = 50,
    no_serial_verbs: options.NoSerialVerbs = False,
    by: Annotated[
        str | None,
        Option(metavar="KEY", help="Study each part of speech (pos), genre or author apart."),
    ] = None,
    table: Annotated[
        Literal["pairs", "distribution", "constraints"] | None,
        Option(help="Only this one of the three. As data, the default is pairs."),
    ] = None,
    pairs: Annotated[
        Path | None, options.sheet_option("Study this sheet's pairs, with its coded constraints.")
    ] = None,
    coded: options.Coded = None,
    columns: options.PairColumns = None,
    encoding: options.Encoding = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score how fixed the commonest pairs are, and test what predicts it, as Mollin did.

    Example: binolex irreversibility --top 100 --plot scores.png
    """
    if pairs and top != _USUAL_PAIRS:
        raise RequestError("All of a sheet's pairs are studied. Leave out --top, or --pairs.")
    check_plot(plot, force)
    sheet = binolex.read_sheet(pairs, options.listed(columns), encoding) if pairs else None
    study = partial(
        binolex.irreversibility,
        sheet=sheet,
        coded=options.listed(coded),
        top=top,
        min_count=min_count,
        serial_verbs=not no_serial_verbs,
    )
    if by:
        _show_groups(studies := _by_group(selection, by, study), by, table, output, limit)
        if plot:
            plot_scores_by_group(plot, studies)
        note_counts(selection)
        return
    found = study(selection)
    is_as_usual = all(pair.counted == "and" for pair in found.pairs)
    is_overview = table is None and output == "table"
    if table in (None, "pairs"):
        shown = _FIRST_PAIRS if is_overview and limit is None else row_limit(limit, output)
        show_records(
            binolex.ScoredPair,
            found.pairs,
            output,
            shown,
            spread="codes",
            omitted=["pos", *["counted"] * (output == "table" or is_as_usual)],
        )
    if is_overview or table == "distribution":
        print(end="\n" * is_overview)
        show_records(
            binolex.ScoreBand, found.distribution, output, table=("band", "pairs", "percent")
        )
    if is_overview or table == "constraints":
        print(end="\n" * is_overview)
        show_records(binolex.ConstraintEffect, found.constraints, output, table=_EFFECT)
        note("A weight is the points of the score that obeying adds, with its 95% interval.")
        note_collinearity(found.constraints)
    if plot:
        plot_distribution(plot, found.distribution)
    note_pairs_left_out(found.left_out)
    least = min(pair.count_ab + pair.count_ba for pair in found.pairs)
    note(
        f"{counted(len(found.pairs), 'pair')} with {counted(least, 'use')} or more. The mean score "
        f"is {found.summary.mean:.1f}, and the median {found.summary.median:.1f}."
    )
    note_counts(selection)


def _by_group(
    selection: Selection, key: str, study: Callable[[Selection], "binolex.Irreversibility"]
) -> dict[str, "binolex.Irreversibility"]:
    if key.lower() == "pos":
        whole = study(selection)
        note_pairs_left_out(whole.left_out)
        return whole.by_pos()
    found, values = {}, [own.group for own in binolex.group_sizes(selection, key)]
    for value in (value for value in values if value is not None):
        try:
            found[str(value)] = study(selection.where(f"{key}={value}"))
        except RequestError as error:
            if error.see != "min_count":
                raise
            note(f"Left out {value}: no pair has enough uses there.")
    if not found:
        raise RequestError(f"In no {key} has a pair enough uses. Lower the limit.", see="min_count")
    return found


def _show_groups(
    studies: dict[str, "binolex.Irreversibility"],
    key: str,
    table: str | None,
    output: options.OutputFormat,
    limit: int | None,
) -> None:
    rows = []
    for name, study in studies.items():
        for record in getattr(study, table) if table else [study.summary]:
            own = dict(vars(record))
            rows.append({key: name} | own | own.pop("codes", {}))
    shown = _EFFECT if (table, output) == ("constraints", "table") or not rows else tuple(rows[0])
    columns = [name for name in dict.fromkeys([key, *shown]) if name != "codes"]
    show(columns, ([row[name] for name in columns] for row in rows), output, limit)
