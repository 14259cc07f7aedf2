"""Commands that ask how words fit a sentence."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.render import COLUMN_NAMES, show, show_records, top_rows
from binolex.cli.sample import with_classes, with_text
from binolex.cli.selecting import (
    note_model,
    selecting,
)
from binolex.errors import RequestError
from binolex.store.select.selection import Selection


@selecting("corpus")
def fill(
    selection: Selection,
    sentence: Annotated[
        list[str] | None,
        Argument(metavar="[SENTENCE]", help="A sentence or part of one, with _ for the gap."),
    ] = None,
    gaps: Annotated[
        Path | None, Option(metavar="FILE", help="A table with the columns left, word and right.")
    ] = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Give the words that fit a gap, or score the true words of a file of gaps.

    Example: binolex fill "add some _ to the soup"
    """
    if bool(sentence) == bool(gaps):
        raise RequestError('Give a sentence, as in `fill "the _ sat"`, or else --gaps FILE.')
    selection = with_text(selection)
    if gaps:
        show_records(
            binolex.FilledGap, binolex.fill_gaps(selection, gaps), output, limit, spread="others"
        )
    else:
        found = binolex.fill(selection, " ".join(sentence or ()), limit=top_rows(limit))
        show_records(binolex.Filler, found, output)
    note_model(selection, "classes")


@selecting("corpus")
def judge(
    selection: Selection,
    sentence: Annotated[list[str], Argument(metavar="SENTENCE", help="A sentence or part of one.")],
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Say how well each word fits its place, and what an unknown word is like.

    Example: binolex judge "add some gardle to the soup"
    """
    selection = with_classes(selection)
    show_records(binolex.Judgement, binolex.judge(selection, " ".join(sentence)), output, limit)
    note_model(selection, "classes")


@selecting("corpus")
def tag(
    selection: Selection,
    file: Annotated[Path, Argument(metavar="FILE", help="A file in any input format.")],
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Give each token of a file its class, in context.

    Example: binolex tag draft.txt --format tsv
    """
    selection = with_classes(selection)
    tokens = binolex.tag(
        selection, file, input_format=input_format, encoding=encoding, text_column=text_column
    )
    classes = {own.number: own for own in binolex.class_tree(selection)}
    names = [COLUMN_NAMES.get(own.name, own.name) for own in fields(binolex.TaggedToken)]
    labels = ((own, classes[own.word_class]) for own in tokens)
    rows = ([*vars(own).values(), label.tag, label.members] for own, label in labels)
    show([*names, "tag", "like"], rows, output, limit)
    note_model(selection, "classes")
