"""Commands that list binomials and show the lines behind them."""

from dataclasses import replace
from itertools import chain
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.analysis.patterns import Sort, read_pattern
from binolex.cli import options
from binolex.cli.kwic import show_lines
from binolex.cli.render import one_more, row_limit, show_records, terminal_width
from binolex.cli.selecting import (
    PAIRS,
    By,
    note_corpora,
    note_counts,
    note_left_out,
    selecting,
)
from binolex.cli.terminal import note
from binolex.errors import RequestError
from binolex.store.metadata import metadata_keys
from binolex.store.scope import pooled, text_scope
from binolex.store.selection import Selection


@selecting(*PAIRS)
def binomials(
    selection: Selection,
    pattern: Annotated[
        list[str] | None,
        Argument(metavar="[PATTERN]", help='A word, or a phrase with wildcards: "* and pepper".'),
    ] = None,
    pos: Annotated[
        list[str] | None, Option(metavar="TAG", help="Only this part of speech: noun, verb, adj…")
    ] = None,
    min_count: Annotated[int, Option(min=0, metavar="N", help="Both orders together.")] = 1,
    frozen: Annotated[bool, Option("--frozen", help="Only pairs with a fixed order.")] = False,
    reversible: Annotated[
        bool, Option("--reversible", help="Only pairs that go both ways.")
    ] = False,
    sort: Annotated[
        Sort,
        Option(help="What comes first."),
    ] = "count",
    by: By = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List pairs, with their counts in both orders.

    Example: binolex binomials "* and pepper" --min-count 5
    """
    if frozen and reversible:
        raise RequestError("No pair is both frozen and reversible. Give one of the two options.")
    limit, typed = row_limit(limit, output), " ".join(pattern or ())
    selection = _as_typed(selection, typed)
    selection = selection.counting(counted=replace(selection.counted, pos=tuple(pos or ())))
    found = binolex.binomials(
        selection,
        typed,
        min_count=min_count,
        only="frozen" if frozen else "reversible" if reversible else None,
        sort=sort,
        by=by,
        limit=limit if by else one_more(limit),
    )
    show_records(
        binolex.Binomial,
        found,
        output,
        None if by else limit,
        table=_columns(found, sort),
        omitted=["group"] * (not by),
        renamed={"group": by or ""},
    )
    note_counts(selection)


def _as_typed(selection: Selection, pattern: str) -> Selection:
    """A conjunction in the pattern outranks the option."""
    _, role = read_pattern(pattern, pooled(selection).language)
    return selection.joined_by(role) if role else selection


def _columns(rows: list["binolex.Binomial"], sort: str) -> list[str]:
    is_wide = (terminal_width() or 200) >= 120 or sort == "dispersion"
    return [
        *("group", "binomial", "count_ab", "count_ba", "p_ab", "documents"),
        *["sentences"] * any(row.sentences for row in rows),
        *["per_million", "dispersion"] * is_wide,
        *("reversibility", "pos"),
        *["status"] * any(row.status for row in rows),
    ]


@selecting(*PAIRS)
def concord(
    selection: Selection,
    query: Annotated[
        list[str],
        Argument(
            metavar="QUERY...",
            help="A word; two words, for their binomials in both orders; or a quoted phrase. "
            "* is any word or any letters, and ? one letter.",
        ),
    ],
    literal: Annotated[
        bool, Option("--literal", help="Match word for word, whether or not it is a binomial.")
    ] = False,
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help="Draw this many lines at random.")
    ] = None,
    seed: options.Seed = 0,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show a word, a pair or a phrase in its sentences.

    Example: binolex concord salt pepper --sample 20
    """
    limit = row_limit(sample if limit is None else limit, output)
    is_pair = len(query) == 2 and not any(" " in word.strip() for word in query)
    first, other = query if is_pair else (" ".join(query), None)

    def search(word_for_word: bool) -> "chain[binolex.Line] | None":
        lines = binolex.concord(
            selection,
            first or "",
            other,
            literal=word_for_word,
            sample=sample,
            seed=seed,
        )
        return chain([line], lines) if (line := next(lines, None)) else None

    lines = search(literal)
    if lines is None and not literal and (lines := search(True)):
        note("No binomial is counted for these words. These lines match them word for word.")
    keys = (
        [] if output == "table" else metadata_keys(selection.store, text_scope(selection).condition)
    )
    show_lines(lines or iter(()), keys, output, limit)
    note_corpora(selection)
    note_left_out(selection, sentences=True)
    if is_pair and not literal:
        note_left_out(selection)
