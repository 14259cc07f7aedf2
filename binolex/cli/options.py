"""Options that several commands share, declared once."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from binolex.store.pairs import ADJECTIVES, Counted

_OUTPUT, _COUNTING, _READING, _SHEET = "Output", "What is counted", "Reading", "A sheet of pairs"

OutputFormat = Literal["table", "csv", "tsv", "json"]
Format = Annotated[
    OutputFormat, Option("--format", help="How to print the rows.", rich_help_panel=_OUTPUT)
]
Limit = Annotated[
    int | None,
    Option(
        min=0,
        metavar="N",
        help="Print at most this many rows; 0 means all.",
        rich_help_panel=_OUTPUT,
    ),
]
Corpora = Annotated[
    list[str] | None,
    Option(
        "--corpus",
        metavar="NAME",
        help="Use only this corpus. Repeat it to pool several.",
        rich_help_panel=_COUNTING,
    ),
]
Unit = Annotated[
    Literal["lemma", "form"],
    Option(help="Count lemmas, or words as spelled.", rich_help_panel=_COUNTING),
]
Conjunction = Annotated[
    Literal["and", "or", "nor"],
    Option(help="The word between the two.", rich_help_panel=_COUNTING),
]
Names = Annotated[
    bool, Option("--names", help="Count proper names too.", rich_help_panel=_COUNTING)
]
Hyphenated = Annotated[
    bool, Option("--hyphenated", help="Count hyphenated words too.", rich_help_panel=_COUNTING)
]
Model = Annotated[
    str | None,
    Option(
        metavar="NAME", help="backoff, constraints, analogy or combined (the default once built)."
    ),
]
Seed = Annotated[int, Option(min=0, metavar="N", help="The same seed gives the same result.")]
Encoding = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="For text that is not UTF-8, UTF-16 or Windows-1252.",
        rich_help_panel=_READING,
    ),
]
InputFormat = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="text, markdown, jsonl, csv, tsv, tokens, tagged, conllu, candc, vertical, tei, bnc, "
        "mediawiki, wikiextractor or html. By default, the file's name and first lines decide.",
        rich_help_panel=_READING,
    ),
]
TextColumn = Annotated[
    str | None,
    Option(
        metavar="NAME", help="The CSV column or JSON field with the text.", rich_help_panel=_READING
    ),
]
SpacyModel = Annotated[
    str | None,
    Option(metavar="NAME", help="The model for --parser spacy.", rich_help_panel=_READING),
]
Force = Annotated[
    bool, Option("--force", help="Replace the file if it exists.", rich_help_panel=_OUTPUT)
]
Where = Annotated[
    list[str] | None,
    Option(
        metavar="CONDITION",
        help="Only these documents: genre=book, author!=Poe, year=1800..1849. Repeat it to narrow.",
        rich_help_panel=_COUNTING,
    ),
]
By = Annotated[
    str | None,
    Option(
        metavar="KEY", help="Count apart for each author, genre, decade…", rich_help_panel=_COUNTING
    ),
]
Adjectives = Annotated[
    bool,
    Option(
        "--adjectives",
        help='Adjectives before a noun, as in "big red ball".',
        rich_help_panel=_COUNTING,
    ),
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", help="As in de or fr. By default, English.", rich_help_panel=_READING),
]
Plot = Annotated[
    Path | None,
    Option(metavar="FILE", help="Also draw it, as PNG, SVG or PDF.", rich_help_panel=_OUTPUT),
]
PairColumns = Annotated[
    str | None,
    Option(
        metavar="NAMES",
        help="The sheet's two word columns, or its phrase column.",
        rich_help_panel=_SHEET,
    ),
]
Coded = Annotated[
    str | None,
    Option(
        metavar="NAMES",
        help="The columns of your codes. By default, all from -3 to 3.",
        rich_help_panel=_SHEET,
    ),
]


def listed(names: str | None) -> tuple[str, ...]:
    return tuple(names.split(",")) if names else ()


def counted(
    conjunction: str, adjectives: bool, names: bool = False, hyphenated: bool = False
) -> Counted:
    return Counted(ADJECTIVES if adjectives else conjunction, names, hyphenated)
