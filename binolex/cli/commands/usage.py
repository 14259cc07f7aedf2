"""Commands that ask how a word is used and what fits a gap."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import binolex
from binolex.analysis.patterns import USUAL_SPAN
from binolex.cli import options
from binolex.cli.render import bold, show, show_records
from binolex.cli.selecting import (
    DOCUMENTS,
    note_corpora,
    note_left_out,
    note_model,
    selecting,
)
from binolex.cli.terminal import counted, note, printable
from binolex.errors import RequestError
from binolex.records import Holds
from binolex.store.scope import text_scope
from binolex.store.selection import Selection
from binolex.text.languages import ENGLISH

Words = Annotated[
    list[str], Argument(metavar="WORD|CONTEXT", help='A word, or a context: "the _ sat".')
]
_FIRST_ROWS, _PARTNERS = 15, 8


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
    if gaps:
        show_records(
            binolex.FilledGap, binolex.fill_gaps(selection, gaps), output, limit, spread="others"
        )
    else:
        found = binolex.fill(selection, " ".join(sentence or ()), limit=_best(limit))
        show_records(binolex.Filler, found, output)
    note_model(selection, "classes")


def _best(limit: int | None) -> int:
    """A ranking has no natural end, so every format shows its top unless asked for more."""
    return _FIRST_ROWS if limit is None else limit


@selecting("corpus")
def similar(
    selection: Selection,
    query: Words,
    measure: Annotated[
        Literal[
            "cosine", "js", "kl", "class-aware", "localised", "edit", "jaccard", "dice", "fillers"
        ]
        | None,
        Option(
            metavar="NAME",
            help="For a word: cosine (the default), js or kl. For a context: class-aware (the "
            "default), localised, edit, jaccard, dice, or fillers for the words that it takes.",
        ),
    ] = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List the words most like a word, or the contexts most like a context.

    Example: binolex similar coffee --measure js
    """
    typed = " ".join(query)
    if re.search(r"(?<!\w)_+(?!\w)", typed):
        contexts = binolex.similar_contexts(
            selection, typed, measure=measure or "class-aware", limit=_best(limit)
        )
        show_records(binolex.SimilarContext, contexts, output)
        if measure == "fillers":
            note(
                "These counts are estimates. `binolex classes --kind context` has their intervals."
            )
    else:
        words = binolex.similar_words(
            selection, typed, measure=measure or "cosine", limit=_best(limit)
        )
        show_records(binolex.SimilarWord, words, output)
    note_model(selection, "classes")


@selecting(*DOCUMENTS)
def collocates(
    selection: Selection,
    word: Annotated[str, Argument(help="A word, as it is spelled.")],
    left: options.Left = USUAL_SPAN,
    right: options.Right = USUAL_SPAN,
    pos: Annotated[
        list[str] | None, Option(metavar="TAG", help="Only this word class: noun, verb, adj…")
    ] = None,
    min_count: Annotated[int, Option(min=0, metavar="N", help="Together with the word.")] = 1,
    sort: Annotated[
        Literal["log_dice", "mi", "count"], Option(help="What comes first.")
    ] = "log_dice",
    function_words: Annotated[
        bool, Option("--function-words", help="List those too, with punctuation and figures.")
    ] = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List the words that stand near a word, and its partners in coordination.

    Example: binolex collocates bread --left 2 --right 0 --pos adj
    """
    found = binolex.collocates(
        selection,
        word,
        left=left,
        right=right,
        pos=pos or (),
        min_count=min_count,
        sort=sort,
        function_words=function_words,
        limit=_best(limit),
    )
    columns = ("word", "count", "log_dice", "mi", "frequency")
    show_records(binolex.Collocate, found, output, table=columns)
    if output == "table" and (joined := binolex.partners(selection, word, limit=_PARTNERS)):
        print()
        show_records(binolex.Partner, joined, output, table=("binomial", "count_ab", "count_ba"))
    if pos and text_scope(selection).language != ENGLISH:
        note("Beyond English, a word's class is known only if it has that class in a binomial.")
    _note_text(selection)


def _note_text(selection: Selection) -> None:
    note_corpora(selection)
    note_left_out(selection, sentences=True)
    if not text_scope(selection).all_hold(Holds.OTHER_SENTENCES):
        note("Some of this text has kept only its sentences with binomials, and only those count.")


@selecting(*DOCUMENTS)
def contexts(
    selection: Selection,
    query: Words,
    left: Annotated[
        int, Option(min=0, metavar="N", help="Words to the left of a word, up to 5.")
    ] = 1,
    right: Annotated[int, Option(min=0, metavar="N", help="Words to its right, up to 5.")] = 1,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Count a word's contexts, or a context's words, with their association both ways.

    Example: binolex contexts purchase --left 2
    """
    found = binolex.associations(
        selection, " ".join(query), left=left, right=right, limit=_best(limit)
    )
    show_records(binolex.Association, found, output)
    _note_text(selection)


@selecting(*DOCUMENTS)
def modes(
    selection: Selection,
    word: Annotated[str, Argument(help="A word, as it is spelled.")],
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show a word's uses and senses, with their shares and example lines.

    Example: binolex modes purchase
    """
    found = binolex.modes(selection, word)[: limit or None]
    if output != "table":
        show_records(binolex.Mode, found, output)
    for mode in found if output == "table" else ():
        _show_mode(mode)
    if found:
        read = counted(found[0].tokens_read, "token")
        note(f"Shares are estimates from {read}, with 90% intervals.")
    else:
        note(f"The selected text has no sentence with {word!r}.")
    note_model(selection, "classes")


def _show_mode(mode: "binolex.Mode") -> None:
    details = f"({mode.low:.0%} to {mode.high:.0%}; use {mode.use}, class {mode.word_class})"
    print(bold(printable(f"{mode.share:.0%}  like {mode.like}")), details)
    facts = {
        "in": mode.contexts,
        "near": mode.near,
        "joined to": mode.partners,
        "as in": mode.phrases,
    }
    for label, fact in [*facts.items(), *((">", example) for example in mode.examples)]:
        if fact:
            print(printable(f"     {label} {fact}"))
    print()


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
    tokens = binolex.tag(
        selection, file, input_format=input_format, encoding=encoding, text_column=text_column
    )
    if output == "table":
        members = {branch.number: branch.members for branch in binolex.class_tree(selection)}
        rows = (
            [t.sentence, t.word, t.word_class, t.confidence, members[t.word_class]] for t in tokens
        )
        show(["sentence", "word", "class", "confidence", "like"], rows, output, limit)
    else:
        show_records(binolex.TaggedToken, tokens, output, limit)
    note_model(selection, "classes")
