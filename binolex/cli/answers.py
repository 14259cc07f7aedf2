"""Prints the answer for one pair, with its reasons."""

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import bold, show, show_records
from binolex.cli.terminal import counted, note, printable
from binolex.counts.reversibility import FEW_DOCUMENTS
from binolex.counts.text import Counts
from binolex.errors import did_you_mean
from binolex.store.corpora import scope_of
from binolex.store.sentences import commonest_words, word_count
from binolex.text.spelling import typed_word

_DECIDED_BY = {
    "observed": "how the corpus orders these words",
    "positional": "how often each word comes first with other words",
    "analogy": "how similar words are ordered",
    "constraints": "frequency, length and stress",
    "context": "the words around the pair",
    "alphabetical": "no evidence either way",
}


def show_answer(
    answer: "binolex.Order", reasons: list["binolex.Reason"], joiner: str, output: OutputFormat
) -> None:
    if output != "table":
        row = vars(answer) | ({"reasons": list(map(vars, reasons))} if reasons else {})
        show(list(row), [list(row.values())], output)
        return
    forward, backward = joiner.join((answer.a, answer.b)), joiner.join((answer.b, answer.a))
    rows = [
        [forward, answer.p_ab, answer.low, answer.high, answer.count_ab, answer.form_count_ab],
        [
            backward,
            1 - answer.p_ab,
            1 - answer.high,
            1 - answer.low,
            answer.count_ba,
            answer.form_count_ba,
        ],
    ][:: 1 if answer.preferred == answer.a else -1]
    print(bold(printable(str(rows[0][0]))), f"({_fixedness(answer)})\n")
    show(["order", "share", "low", "high", "count", "as spelled"], rows, "table")
    where = f" Seen in {counted(answer.documents, 'document')}." if answer.documents else ""
    caveat = f" Note: {answer.note}." if answer.note else ""
    evidence = f"{answer.evidence} ({_DECIDED_BY[answer.evidence]})"
    print(f"\nEvidence: {evidence}.{where} Model: {answer.model}.{caveat}")
    if reasons:
        print(f'\nPulls are log odds toward "{printable(forward)}".\n')
        show_records(binolex.Reason, reasons, output)


def _fixedness(answer: "binolex.Order") -> str:
    if answer.reversibility != "undetermined":
        predicted = answer.documents < FEW_DOCUMENTS and answer.model != "backoff"
        return f"{'probably ' * predicted}{answer.reversibility}"
    chance = f"; {answer.p_frozen:.0%} likely to be frozen" * (answer.evidence != "alphabetical")
    return f"undetermined{chance}"


def note_unknown_words(store: "binolex.Store", answer: "binolex.Order") -> None:
    scope, pair = scope_of(store), (typed_word(answer.a), typed_word(answer.b))
    if answer.documents or scope.is_ngrams:
        return
    for word in pair:
        if not word_count(scope, word):
            others = [w for w in commonest_words(store, f"{word[:2]}*", 3000) if w != word]
            hint = did_you_mean(word, others, least_likeness=0.8)
            note(f"{word!r} is rare or absent in this corpus.{hint}")
    if any(Counts(scope, binolex.Counted(names=True, hyphenated=True)).uses([pair])[0]):
        note(
            "The pair also occurs in a kind that is not counted here: see --names and --hyphenated."
        )
