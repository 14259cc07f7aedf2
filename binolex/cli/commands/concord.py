"""The command that shows the lines behind a count."""

from functools import partial
from itertools import chain
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.analysis.matching import read_query
from binolex.cli import options
from binolex.cli.kwic import show_lines
from binolex.cli.render import row_limit
from binolex.cli.selecting import PAIRS, note_corpora, note_left_out, selecting
from binolex.cli.terminal import note
from binolex.cli.typed_items import pattern_in
from binolex.errors import RequestError
from binolex.index.patterns import USUAL_SPAN
from binolex.store.select.metadata import metadata_keys
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import text_subcorpus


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
    sort: Annotated[
        list[str] | None,
        Option(
            metavar="KEYS",
            help="left, right, match, a place such as L1 or R2, or metadata: --sort genre,right.",
        ),
    ] = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show a word, a pair or a phrase in its sentences.

    Example: binolex concord salt pepper --sample 20
    """
    from binolex.analysis.concordance.concord import is_plain_pair

    limit = row_limit(sample if limit is None else limit, output)
    if near is None and (left, right) != (USUAL_SPAN, USUAL_SPAN):
        raise RequestError("--left and --right are the window of --near. Give that word too.")
    literal |= near is not None
    items = pattern_in(selection, query)

    search = partial(
        binolex.concord,
        selection,
        *items,
        near=near,
        left=left,
        right=right,
        sample=sample,
        seed=seed,
        sort=options.listed(",".join(sort or ())),
    )
    first = next(lines := search(literal=literal), None)
    if first is None and literal and len(items) > 1:
        note(f"--literal looks for just the words {' '.join(items)!r}, in a row.")
    read = read_query(selection, items)
    is_only_counted = not literal and is_plain_pair(read, " ".join(items).split())
    if first is None and is_only_counted and (first := next(lines := search(literal=True), None)):
        note("No binomial is counted for these words. These lines match them word for word.")
    keys = (
        []
        if output == "table"
        else metadata_keys(selection.store, text_subcorpus(selection).condition)
    )
    marks = len(read.items) > 1 and (literal or not (first and first.counted))
    show_lines(chain([first], lines) if first else lines, keys, output, limit, marks)
    note_corpora(selection)
    note_left_out(selection, sentences=True)
    if len(read.items) > 1 and not literal:
        note_left_out(read.selection)
