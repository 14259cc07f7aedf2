"""The command that shows the lines behind a count."""

from functools import partial
from itertools import chain
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.kwic import Layout, show_lines
from binolex.cli.render import row_limit
from binolex.cli.sample import note_whole_count, with_text
from binolex.cli.selecting import (
    DOCUMENTS,
    KINDS,
    OptionalUnit,
    note_corpora,
    note_left_out,
    selecting,
)
from binolex.cli.terminal import counted, is_quiet, note
from binolex.cli.typed_items import pattern_in
from binolex.errors import RequestError
from binolex.records import USUAL_SPAN
from binolex.store.select.metadata import metadata_keys
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import text_subcorpus


@selecting(*DOCUMENTS, *KINDS)
def concord(
    selection: Selection,
    query: Annotated[
        list[str],
        Argument(
            metavar="PATTERN...",
            help=f"{options.ABOUT_A_PATTERN} Or several words, names or phrases, for their counted "
            "uses in every order.",
        ),
    ],
    literal: Annotated[
        bool, Option("--literal", help="Match word for word, whether or not it is a binomial.")
    ] = False,
    strategy: options.Strategy = None,
    around: Annotated[
        int, Option("--context", min=0, metavar="N", help="Add so many sentences on each side.")
    ] = 0,
    near: Annotated[
        str | None, Option(metavar="WORD", help="Only lines with this collocate in the window.")
    ] = None,
    relation: Annotated[
        str | None,
        Option(
            metavar="NAME", help="The lines behind a sketch's row: bread white --relation modifier."
        ),
    ] = None,
    pos: options.OwnPos = None,
    grammar: options.Grammar = None,
    left: options.Left = USUAL_SPAN,
    right: options.Right = USUAL_SPAN,
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help="Sample this many lines at random.")
    ] = None,
    seed: options.Seed = 0,
    sort: Annotated[
        list[str] | None,
        Option(
            metavar="KEYS",
            help="good for the best examples; or left, right, match, a place such as L1 or R2, or "
            "metadata: --sort genre,right.",
        ),
    ] = None,
    unit: OptionalUnit = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show a word, a pair or a pattern in its sentences, and count its hits.

    Example: binolex concord salt pepper --sample 20
    """
    from binolex.analysis.good_examples import MOST_EXAMPLES_READ
    from binolex.analysis.matching import read_query, spells_coordination

    limit = row_limit(sample if limit is None else limit, output)
    if near is None and (left, right) != (USUAL_SPAN, USUAL_SPAN):
        raise RequestError("--left and --right are the window of --near. Give that word too.")
    selection = with_text(selection)
    items, subcorpus = pattern_in(selection, query), text_subcorpus(selection)
    sorted_by = options.listed(",".join(sort or ()).lower())
    search = partial(
        binolex.concord,
        selection,
        *items,
        strategy=strategy,
        near=near,
        relation=relation,
        pos=pos,
        grammar=grammar,
        left=left,
        right=right,
        unit=unit,
        context=around,
        sample=sample,
        seed=seed,
        sort=sorted_by,
    )
    first = next(lines := search(literal=literal), None)
    if first is None and literal and len(items) > 1:
        note(f"--literal looks for just the words {' '.join(items)!r}, in a row.")
    is_uncounted = first is None and lines.is_counted and relation is None
    if is_uncounted and (first := next(lines := search(literal=True), None)):
        note("No binomial is counted for these words. These lines match them word for word.")
    keys = [] if output == "table" else metadata_keys(selection.store, subcorpus.condition)
    is_joined = relation is None and spells_coordination(items, subcorpus.language)
    marks = None if lines.is_counted else is_joined
    layout: Layout = "passages" if around else "sentences" if "good" in sorted_by else "aligned"
    show_lines(chain([first], lines) if first else lines, keys, output, limit, marks, layout)
    for sentence in lines.notes:
        note(sentence)
    if first and not is_quiet():
        note(_in_all(lines, relation, "the sample" if selection.store.is_sample else "all"))
    if "good" in sorted_by and not sample and lines.total > MOST_EXAMPLES_READ:
        note(f"These are the best of a sample of {MOST_EXAMPLES_READ:,}. --sample takes more.")
    note_corpora(selection)
    note_whole_count(selection, " ".join(query))
    note_left_out(selection, sentences=True)
    if is_joined and not literal:
        note_left_out(read_query(selection.counting(unit), items).selection)


def _in_all(lines: "binolex.Concordance", relation: str | None, text: str) -> str:
    if lines.is_counted and relation is None:
        return f"{counted(lines.total, 'counted use')} in {text}. --literal matches word for word."
    return f"{counted(lines.total, 'hit')} in {text}."
