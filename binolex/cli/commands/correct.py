"""Commands for the user's own corrections."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.render import show_records
from binolex.cli.selecting import selected
from binolex.cli.session import own_store
from binolex.cli.terminal import counted, note
from binolex.cli.typed_items import read_arguments
from binolex.errors import RequestError
from binolex.store.select.corpora import only_language

Places = Annotated[
    list[str], Argument(metavar="ID...", help="Ids of lines, as `concord` shows them.")
]
Pair = Annotated[list[str] | None, Argument(metavar="[A B C...]", help="Words, names or phrases.")]


def overview() -> None:
    """Correct the extraction, and mark fixed phrases. Corrections survive a re-ingest and a merge.

    Example: binolex correct reject 12@34
    """


def _report(verb: str, corrected: list[tuple[int, str]]) -> None:
    for number, phrase in corrected:
        note(f"{verb} {phrase!r}. To take that back: binolex correct undo {number}")


def reject(context: Context, places: Places) -> None:
    """Take a false hit out of the counts. A pair of words inside a longer hit has its own id.

    Example: binolex correct reject 12@34
    """
    _report("Rejected", binolex.judge_tokens(own_store(context), "rejected", places))


def add(
    context: Context,
    places: Places,
    pos: Annotated[str, Option(metavar="TAG", help="Its part of speech.")] = "noun",
) -> None:
    """Count a pair or a list that was missed. `concord "A and B" --literal` gives its id.

    Example: binolex correct add 12@34 --pos verb
    """
    _report("Added", binolex.judge_tokens(own_store(context), "added", places, pos=pos))


def sheet(
    context: Context,
    file: Annotated[
        Path, Argument(metavar="FILE", help="Rows of `concord`, with a column judgement.")
    ],
) -> None:
    """Reject and add lines from a sheet, where `judgement` is reject, add or empty.

    Example: binolex correct sheet lines.csv
    """
    note(f"Recorded {counted(len(binolex.judge_sheet(own_store(context), file)), 'correction')}.")


def mark(
    context: Context,
    words: Pair = None,
    status: Annotated[
        Literal["lexicalised", "semi", "both", "none"],
        Option("--as", help="both is lexicalised in both orders, and none takes a mark off."),
    ] = "lexicalised",
    pairs: Annotated[
        Path | None, Option(metavar="FILE", help="A sheet of pairs, perhaps with a column status.")
    ] = None,
) -> None:
    """Mark a pair or a list, or a sheet of pairs, as a fixed phrase.

    Example: binolex correct mark odds ends --as lexicalised
    """
    if bool(words) == bool(pairs):
        raise RequestError("Give two words, or else --pairs FILE.")
    given = "lexicalised" if status == "none" else status
    language = only_language(own_store(context))
    listed: Mapping[Any, str] = (
        binolex.read_marks(pairs, given, language)
        if pairs
        else {tuple(read_arguments(words or [], language)[0]): given}
    )
    binolex.mark_pairs(
        own_store(context), {p: None if status == "none" else s for p, s in listed.items()}
    )
    note(f"{'Unmarked' if status == 'none' else 'Marked'} {counted(len(listed), 'pair')}.")


def undo(
    context: Context,
    ids: Annotated[list[int], Argument(metavar="N...", help="From `correct list`.")],
) -> None:
    """Take back a rejection or an addition.

    Example: binolex correct undo 1
    """
    binolex.undo_judgements(own_store(context), ids)
    note(f"Took back {counted(len(ids), 'correction')}.")


def list_(context: Context, output: options.Format = "table", limit: options.Limit = None) -> None:
    """List your corrections and marks.

    Example: binolex correct list
    """
    show_records(binolex.Correction, binolex.corrections(selected(context)), output, limit)
