"""Options that several commands share, declared once."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

_OUTPUT, READING, SHEET = "Output", "Reading", "A sheet of pairs"  # the panels of the help

ABOUT_A_PATTERN = (
    'A word, or a pattern: "{take} _DET? _NOUN", "between * and *", or CQL. * is any word or any '
    "letters, {take} any form, and _ADJ a part of speech."
)

# A test holds these to `readers.formats.FORMATS`, whose import would load every reader.
INPUT_FORMATS = (
    *("text", "markdown", "html", "docx", "pdf", "subtitles", "jsonl", "csv", "tsv", "tokens"),
    *("tagged", "conllu", "candc", "vertical", "tei", "bnc", "coca", "wlp", "parlamint"),
    *("mediawiki", "wikiextractor"),
)

OutputFormat = Literal["table", "csv", "tsv", "json"]
Format = Annotated[
    OutputFormat, Option("--format", help="How to print the rows.", rich_help_panel=_OUTPUT)
]
OutputFile = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write the rows to a .csv, .tsv, .json, .xlsx or .txt file.",
        rich_help_panel=_OUTPUT,
    ),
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
Model = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="damped (the default), backoff, constraints, analogy, or combined "
        "(the default once built).",
    ),
]
Strategy = Annotated[
    Literal["standard", "longest"] | None,
    Option(help="Which matches of a pattern count, as in CQP: the shortest, or the longest."),
]
Slot = Annotated[
    int | None,
    Option(metavar="N", help="Only what fills this place of the pattern; -1 is the last."),
]
OwnPos = Annotated[
    str | None,
    Option(
        metavar="TAG", help="In a sketch, the word's part of speech. By default, its commonest."
    ),
]
Grammar = Annotated[
    Path | None, Option(metavar="FILE", help="The relations of a sketch, as a file of patterns.")
]
NoSerialVerbs = Annotated[
    bool, Option("--no-serial-verbs", help='Leave out "go and see" and "try and find".')
]
Seed = Annotated[int, Option(min=0, metavar="N", help="The same seed gives the same result.")]
Encoding = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="For text that is not UTF-8, UTF-16 or Windows-1252.",
        rich_help_panel=READING,
    ),
]
InputFormat = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=f"{', '.join(INPUT_FORMATS)}. By default, the file's name and first lines decide.",
        rich_help_panel=READING,
    ),
]
TextColumn = Annotated[
    str | None,
    Option(
        metavar="NAME", help="The CSV column or JSON field with the text.", rich_help_panel=READING
    ),
]
SpacyModel = Annotated[
    str | None,
    Option(metavar="NAME", help="The model for --parser spacy.", rich_help_panel=READING),
]
Force = Annotated[
    bool, Option("--force", help="Replace the file if it exists.", rich_help_panel=_OUTPUT)
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", help="As in de or fr. By default, English.", rich_help_panel=READING),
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
        rich_help_panel=SHEET,
    ),
]
Pooled = Annotated[
    bool,
    Option("--pooled", help="Only the rows for all its pairs together.", rich_help_panel=SHEET),
]
Left = Annotated[int, Option(min=0, metavar="N", help="The window's tokens before the word.")]
Right = Annotated[int, Option(min=0, metavar="N", help="Its tokens after the word.")]
Coded = Annotated[
    str | None,
    Option(
        metavar="NAMES",
        help="The columns of your codes. By default, every column of whole numbers from -3 to 3.",
        rich_help_panel=SHEET,
    ),
]


def sheet_option(about: str) -> Any:
    return Option(metavar="FILE", help=about, rich_help_panel=SHEET)


def used(given: Mapping[str, object]) -> str:
    """The flags of those options that were given, so that a message names no other."""
    return " and ".join(f"--{name}" for name, value in given.items() if value)


def listed(names: str | None) -> tuple[str, ...]:
    return tuple(names.split(",")) if names else ()
