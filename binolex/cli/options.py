"""Options that several commands share, declared once."""

from typing import Annotated, Literal

from typer import Option

_OUTPUT, _COUNTING, _READING = "Output", "What is counted", "Reading"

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
Model = Annotated[str | None, Option(metavar="NAME", help="The order model: backoff.")]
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
        help="text, markdown, jsonl, csv, tsv, tokens, tagged, conllu or candc. "
        "By default, the file's name and first lines decide.",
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
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
