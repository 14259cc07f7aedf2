"""The command that orders two words, or a sheet of pairs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.render import bold, show, show_records
from binolex.cli.session import note_corpora, selected
from binolex.cli.sheets import show_sheet
from binolex.cli.terminal import counted, note, printable
from binolex.errors import RequestError, did_you_mean
from binolex.store.corpora import scope_of

_DECIDED_BY = {
    "observed": "the pair's own counts",
    "positional": "how often each word comes first with other words",
    "alphabetical": "no evidence either way",
}


def order(
    context: Context,
    words: Annotated[list[str] | None, Argument(metavar="[A B]", help="Two words.")] = None,
    pairs: Annotated[
        Path | None, Option(metavar="FILE", help="A sheet of pairs, to answer row by row.")
    ] = None,
    columns: Annotated[
        str | None,
        Option(metavar="NAME[,NAME]", help="The sheet's two word columns, or its phrase column."),
    ] = None,
    model: options.Model = None,
    corpora: options.Corpora = None,
    unit: options.Unit = "lemma",
    conjunction: options.Conjunction = "and",
    names: options.Names = False,
    hyphenated: options.Hyphenated = False,
    encoding: options.Encoding = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Say which way round two words go, how surely, and on what evidence.

    Example: binolex order pepper salt
    """
    if bool(words) == bool(pairs):
        raise RequestError("Give two words, as in `order pepper salt`, or else --pairs FILE.")
    store, what = selected(context, corpora), binolex.Counted(conjunction, names, hyphenated)
    if pairs:
        sheet = binolex.read_sheet(pairs, tuple(columns.split(",")) if columns else (), encoding)
        show_sheet(store, sheet, model, unit, what, output, limit)
    else:
        answer = binolex.order(store, *two_words(words or []), model=model, unit=unit, counted=what)
        if output == "table":
            _describe(answer, conjunction)
        else:
            show_records(binolex.Order, [answer], output)
        _note_unknown_words(store, answer)
    note_corpora(store)


def two_words(typed: list[str]) -> tuple[str, str]:
    """Takes "A B", and also "A and B"."""
    words = " ".join(typed).split() if len(typed) != 2 else typed
    if len(words) == 3 and words[1].lower() in ("and", "&"):
        del words[1]
    if len(words) != 2:
        raise RequestError(f"Give two words, as in `order pepper salt`, not {' '.join(typed)!r}.")
    return words[0], words[1]


def _describe(answer: "binolex.Order", conjunction: str) -> None:
    forward, backward = (
        f" {conjunction} ".join(w) for w in ((answer.a, answer.b), (answer.b, answer.a))
    )
    rows = [
        [forward, answer.p_ab, answer.low, answer.high, answer.count_ab, answer.form_count_ab],
        [backward, 1 - answer.p_ab, 1 - answer.high, 1 - answer.low],
    ]
    rows[1] += [answer.count_ba, answer.form_count_ba]
    if answer.preferred != answer.a:
        rows.reverse()
    print(bold(printable(str(rows[0][0]))), f"({answer.reversibility})\n")
    show(["order", "share", "low", "high", "count", "as spelled"], rows, "table")
    print(
        f"\nEvidence: {answer.evidence} ({_DECIDED_BY[answer.evidence]}). "
        f"Seen in {counted(answer.documents, 'document')}. Model: {answer.model}."
    )


def _note_unknown_words(store: "binolex.Store", answer: "binolex.Order") -> None:
    from binolex.corpus.spelling import typed_word
    from binolex.store.pairs import pair_uses
    from binolex.store.sentences import commonest_words, word_count

    if answer.documents:
        return
    scope, a, b = scope_of(store), typed_word(answer.a), typed_word(answer.b)
    for word in (a, b):
        if not word_count(scope, word):
            near = commonest_words(store, f"{word[0]}*", 3000)
            note(f"{word!r} is not in the corpus in this spelling.{did_you_mean(word, near)}")
    everything = binolex.Counted(names=True, hyphenated=True)
    if any(pair_uses(scope, everything, pair, "form") for pair in ((a, b), (b, a))):
        note("The pair occurs as names or hyphenated words. --names and --hyphenated count those.")
