"""The command that compares two corpora, or two parts of one."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.studies import MOST_KEY_PAIRS, plot_keyness
from binolex.cli.render import one_more, row_limit, show_records, show_tables
from binolex.cli.sample import with_text
from binolex.cli.selecting import (
    DOCUMENTS,
    KINDS,
    note_corpora,
    note_left_out,
    note_unmatched,
    selecting,
)
from binolex.cli.studies import DIFFERENCE_COLUMNS, how_many_differ
from binolex.cli.terminal import note
from binolex.errors import RequestError
from binolex.records import Coverage
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled

_SIDE = "A corpus, conditions, or both, with colons between: books:year=1800..1849."
_KEYNESS = "Keyness"
_KEY = (
    *("typical_of", "first_count", "second_count"),
    *("log_likelihood", "q", "log_ratio", "low", "high"),
)


@selecting(*DOCUMENTS, *KINDS, "pos", "phrases", "lists")
def compare(
    selection: Selection,
    first: Annotated[str, Argument(help=_SIDE)],
    second: Annotated[str, Argument(help="The same, for the side to compare with.")],
    keyness: Annotated[
        bool,
        Option(
            "--keyness",
            help="Compare how often each pair is used, and not its order.",
            rich_help_panel=_KEYNESS,
        ),
    ] = False,
    words: Annotated[
        bool, Option("--words", help="Keywords, in the place of pairs.", rich_help_panel=_KEYNESS)
    ] = False,
    pattern: Annotated[
        str | None,
        Option(
            "--pattern",
            metavar="PATTERN",
            help='The wordings of a pattern, such as "_ADJ _NOUN".',
            rich_help_panel=_KEYNESS,
        ),
    ] = None,
    slot: options.Slot = None,
    unit: Annotated[
        Literal["lemma", "form", "pos"] | None,
        Option(help="By default pairs go by their lemmas, and other words by their spelling."),
    ] = None,
    side: Annotated[
        Literal["first", "second"] | None,
        Option(help="Only what is typical of this side.", rich_help_panel=_KEYNESS),
    ] = None,
    min_count: Annotated[
        int,
        Option(
            min=1, metavar="N", help="Test only what has so many uses.", rich_help_panel=_KEYNESS
        ),
    ] = 1,
    min_documents: Annotated[
        int,
        Option(
            min=1,
            metavar="N",
            help="Show only what its side has in so many documents.",
            rich_help_panel=_KEYNESS,
        ),
    ] = 1,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Compare two corpora or subcorpora: how they order pairs, or what is typical of each.

    Example: binolex compare genre=law genre!=law --keyness
    """
    given = {
        "words": words,
        "pattern": pattern is not None,
        "side": side,
        "min-count": min_count > 1,
        "min-documents": min_documents > 1,
        "plot": plot,
    }
    if not keyness and (named := options.used(given)):
        raise RequestError(f"Add --keyness, or leave out {named}.")
    check_plot(plot, force)
    is_of_tokens = words or pattern is not None
    if words and pattern is not None:
        raise RequestError("Give --words or --pattern, and not both.")
    if not is_of_tokens and (slot is not None or unit == "pos"):
        raise RequestError("--slot and --unit pos are for --words or --pattern. Give one of those.")
    selection = with_text(selection) if is_of_tokens else selection
    selection = selection.counting(None if unit == "pos" else unit)
    sides, limit = (_side(selection, first), _side(selection, second)), row_limit(limit, output)
    if keyness:
        chosen: dict[str, Any] = {
            "side": side,
            "min_count": min_count,
            "min_documents": min_documents,
            "limit": one_more(limit),
        }
        rows: Sequence[binolex.Keyness | binolex.Keyword]
        if is_of_tokens:
            rows = binolex.keywords(*sides, pattern, unit=unit or "form", slot=slot, **chosen)
            show_records(binolex.Keyword, rows, output, limit, table=("match", *_KEY))
        else:
            rows = binolex.keyness(*sides, **chosen)
            show_records(binolex.Keyness, rows, output, limit, table=("binomial", *_KEY))
        if pattern is not None:
            note_unmatched(sides[0], pattern, unit or "form")
        if plot:
            drawn = rows[: min(limit or MOST_KEY_PAIRS, MOST_KEY_PAIRS)]
            plot_keyness(plot, drawn, _in_words(first), _in_words(second))
        note(f"The first is {first}, and the second {second}. Intervals are 95%.")
    else:
        found = binolex.compare(*sides)
        tables: dict[str, list[Any]] = {
            "agreement": found.agreement,
            "differences": found.differences,
        }
        columns = {"differences": DIFFERENCE_COLUMNS}
        show_tables(tables, output, limit, columns, summaries=["agreement"])
        note(f"The first is {first}, and the second {second}. {how_many_differ(found.differences)}")
    if not is_of_tokens and not all(pooled(own).all_hold(Coverage.RARE_PAIRS) for own in sides):
        effect = "they are not tested" if keyness else "the percentages are not those of its text"
        note(f"An abridged corpus has no counts of its rarest pairs, so {effect}.")
    if selection.store.is_sample:
        note_corpora(selection)
    for own in sides:
        note_left_out(own, sentences=is_of_tokens)


def _side(selection: Selection, typed: str) -> Selection:
    # A colon starts a new part only before a condition, so a value may hold one.
    parts = re.split(r":(?=[\w -]+[=<>!])", typed)
    names = [part for part in parts if not re.search("[=<>]", part)]
    return selection.select(*names or selection.corpora).where(
        *(p for p in parts if p not in names)
    )


def _in_words(side: str) -> str:
    """For a reader of the figure: "genre!=law" is "not law"."""
    shown = re.sub(r"[\w -]+?(!?)==?", lambda key: "not " * bool(key[1]), side)
    return re.sub(r"[:,] *", ", ", shown).replace("..", "–")
