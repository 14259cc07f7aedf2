"""The command that scores the extraction of binomials."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.render import show_records


def extraction(
    treebanks: Annotated[list[Path], Argument(metavar="TREEBANK...", help="CoNLL-U or C&C files.")],
    parser: Annotated[
        Literal["detector", "spacy", "tags"],
        Option(help="What is scored. tags reads the treebank's tags, but not its trees."),
    ] = "detector",
    kind: Annotated[
        Literal["words", "phrases", "lists", "adjectives"],
        Option(help="The paper's binomials, phrase pairs, lists, or adjectives before a noun."),
    ] = "words",
    spacy_model: options.SpacyModel = None,
    language: options.Language = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score the binomials found in a treebank's raw text against its trees.

    Example: binolex evaluate extraction en_ewt-ud-dev.conllu
    """
    scores = binolex.evaluate_extraction(
        treebanks, parser=parser, spacy_model=spacy_model, language=language or "en", kind=kind
    )
    show_records(binolex.ExtractionScore, scores, output, limit)
