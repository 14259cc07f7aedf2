"""Commands that list binomials and show the lines behind them."""

from dataclasses import replace
from itertools import chain
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.analysis.patterns import USUAL_SPAN, Sort, has_wildcard
from binolex.cli import options
from binolex.cli.answers import OF_A_LIST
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
from binolex.counts.meaning import as_meant
from binolex.errors import RequestError
from binolex.store.metadata import metadata_keys
from binolex.store.scope import pooled, text_scope
from binolex.store.selection import Selection
from binolex.text.languages import linking_words
from binolex.text.typed_pairs import read_items, split_items


@selecting(*PAIRS, "phrases", "lists")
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
    min_list_share: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="Of its uses, as the tail of a list.")
    ] = 0,
    max_list_share: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="0.5 leaves out pairs that mostly are.")
    ] = 1,
    sort: Annotated[Sort, Option(help="What comes first.")] = "count",
    by: By = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List pairs with their counts in both orders, or lists in their commonest order.

    Example: binolex binomials "* and pepper" --min-count 5
    """
    if frozen and reversible:
        raise RequestError("No pair is both frozen and reversible. Give one of the two options.")
    limit, typed = row_limit(limit, output), " ".join(pattern or ())
    from binolex.analysis.binomials import selection_for

    selection = selection_for(selection, typed)
    selection = selection.counting(counted=replace(selection.counted, pos=tuple(pos or ())))
    found = binolex.binomials(
        selection,
        typed,
        min_count=min_count,
        only="frozen" if frozen else "reversible" if reversible else None,
        list_share=(min_list_share, max_list_share),
        sort=sort,
        by=by,
        limit=limit if by else one_more(limit),
    )
    is_table_of_lists = selection.counted.items == "lists" and output == "table"
    show_records(
        binolex.Binomial,
        found,
        output,
        None if by else limit,
        table=_columns(found, sort),
        omitted=["group"] * (not by),
        renamed={"group": by or ""} | (OF_A_LIST if is_table_of_lists else {}),
    )
    note_counts(selection)


def _columns(rows: list["binolex.Binomial"], sort: str) -> list[str]:
    is_wide = (terminal_width() or 200) >= 120 or sort == "dispersion"
    return [
        *("group", "binomial", "count_ab", "count_ba", "p_ab", "documents"),
        *["sentences"] * any(row.sentences for row in rows),
        *["in_lists"] * any(row.in_lists for row in rows),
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
            help="A word; words, names or phrases, for their uses in every order; or a quoted "
            "phrase. * is any word or any letters, and ? one letter.",
        ),
    ],
    literal: Annotated[
        bool, Option("--literal", help="Match word for word, whether or not it is a binomial.")
    ] = False,
    near: Annotated[
        str | None, Option(metavar="WORD", help="Only lines with this collocate in the window.")
    ] = None,
    left: options.Left = USUAL_SPAN,
    right: options.Right = USUAL_SPAN,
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
    if near is None and (left, right) != (USUAL_SPAN, USUAL_SPAN):
        raise RequestError("--left and --right are the window of --near. Give that word too.")
    literal |= near is not None
    is_spelled_out = any(
        w.lower() in linking_words(pooled(selection).language) for w in query[1:-1]
    )
    items = [" ".join(query)] if is_spelled_out else query

    def search(word_for_word: bool) -> "chain[binolex.Line] | None":
        lines = binolex.concord(
            selection,
            *items,
            literal=word_for_word,
            near=near,
            left=left,
            right=right,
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
    if not (literal or any(map(has_wildcard, query))):
        _note_uncounted(selection, items)


def _note_uncounted(selection: Selection, query: list[str]) -> None:
    language = pooled(selection).language
    items, role = (query, None) if len(query) > 1 else split_items(query[0], language)
    if (role or len(query) > 1) and len(items) > 1 and not read_items(items, language).problem:
        note_left_out(as_meant(selection.joined_by(role) if role else selection, items)[0])
