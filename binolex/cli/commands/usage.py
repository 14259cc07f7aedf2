"""Commands that ask how a word is used."""

from typing import Annotated, Literal

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.render import show_records, top_rows
from binolex.cli.sample import with_classes, with_text
from binolex.cli.selecting import (
    DOCUMENTS,
    note_corpora,
    note_left_out,
    note_model,
    note_unmatched,
    selecting,
)
from binolex.cli.tables import bold
from binolex.cli.terminal import counted, note, printable
from binolex.records import USUAL_SPAN, Coverage
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import text_subcorpus
from binolex.usage.gap_mark import GAP

Words = Annotated[
    list[str], Argument(metavar="WORD|CONTEXT", help='A word, or a context: "the _ sat".')
]
_PARTNERS = 8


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
    if GAP.search(typed):
        selection = (with_classes if measure == "fillers" else with_text)(selection)
        contexts = binolex.similar_contexts(
            selection, typed, measure=measure or "class-aware", limit=top_rows(limit)
        )
        show_records(binolex.SimilarContext, contexts, output)
        if measure == "fillers":
            note(
                "These counts are estimates. `binolex classes --kind context` has their intervals."
            )
    else:
        words = binolex.similar_words(
            selection, typed, measure=measure or "cosine", limit=top_rows(limit)
        )
        has_classes = any(word.word_class is not None for word in words)
        columns = ["word", "distance", "count", *["word_class"] * has_classes]
        show_records(binolex.SimilarWord, words, output, table=columns)
    note_model(selection, "classes")


@selecting(*DOCUMENTS)
def collocates(
    selection: Selection,
    query: Annotated[list[str], Argument(metavar="WORD|PATTERN", help=options.ABOUT_A_PATTERN)],
    left: options.Left = USUAL_SPAN,
    right: options.Right = USUAL_SPAN,
    pos: Annotated[
        list[str] | None, Option(metavar="TAG", help="Only this word class: noun, verb, adj…")
    ] = None,
    unit: Annotated[
        Literal["form", "lemma"], Option(help="Count words as spelled, or in all their forms.")
    ] = "form",
    min_count: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Together with the word. By default 3, and 5 for MI."),
    ] = None,
    sort: Annotated[
        Literal["log_dice", "mi", "count"], Option(help="What comes first.")
    ] = "log_dice",
    function_words: Annotated[
        bool, Option("--function-words", help="List those too, with punctuation and figures.")
    ] = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """List the words that stand near a word or a pattern, and its partners in coordination.

    Example: binolex collocates bread --left 2 --right 0 --pos adj
    """
    from binolex.index.patterns import is_one_word

    selection, word = with_text(selection), " ".join(query)
    found = binolex.collocates(
        selection,
        word,
        unit=unit,
        left=left,
        right=right,
        pos=pos or (),
        min_count=min_count,
        sort=sort,
        function_words=function_words,
        limit=top_rows(limit),
    )
    columns = ("word", "count", "log_dice", "mi", "frequency")
    show_records(binolex.Collocate, found, output, table=columns)
    if not found:
        note_unmatched(selection, word, unit)
        if min_count is None:
            note("--min-count 1 shows the rarest collocates too.")
    has_partners = output == "table" and is_one_word(word)
    if has_partners and (joined := binolex.partners(selection, word, limit=_PARTNERS)):
        print()
        show_records(binolex.Partner, joined, output, table=("binomial", "count_ab", "count_ba"))
    _note_text(selection)
    if selection.store.is_sample and is_one_word(word):
        note(f"For its company in all of the starter's text: binolex sketch {word}")


def _note_text(selection: Selection) -> None:
    note_corpora(selection)
    note_left_out(selection, sentences=True)
    if not text_subcorpus(selection).all_hold(Coverage.OTHER_SENTENCES):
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
    selection = with_text(selection)
    found = binolex.associations(
        selection, " ".join(query), left=left, right=right, limit=top_rows(limit)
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
    selection = with_text(selection)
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
