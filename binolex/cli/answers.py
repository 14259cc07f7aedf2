"""Prints the answer for one pair or one list, with its reasons."""

import math

import binolex
from binolex.cli.hints import with_hint
from binolex.cli.options import OutputFormat
from binolex.cli.render import row_limit, show, show_records
from binolex.cli.tables import bold
from binolex.cli.terminal import counted, note, printable
from binolex.counts.words import WordCounts
from binolex.errors import did_you_mean
from binolex.records import Coverage
from binolex.store.read.words import commonest_words, types_of
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.languages import joiner_for
from binolex.text.spelling import can_be_conjunct
from binolex.text.typed_pairs import as_words

OF_A_LIST = {"binomial": "list", "count_ab": "count", "count_ba": "other_orders", "p_ab": "share"}
_DECIDED_BY = {
    "observed": "how the corpus orders these words",
    "indirect": "how these words, or their relatives, stand elsewhere than in counted pairs",
    "positional": "how often each word comes first with other words",
    "analogy": "how similar words are ordered",
    "constraints": "frequency, length and stress",
    "parts": "the heads, modifiers and length of the two",
    "context": "the words around the pair",
    "alphabetical": "nothing favours either order",
}


def show_answer(
    answer: "binolex.Order", reasons: list["binolex.Reason"], joiner: str, output: OutputFormat
) -> None:
    if output != "table":
        row = vars(answer) | ({"reasons": list(map(vars, reasons))} if reasons else {})
        show(list(row), [list(row.values())], output)
        return
    forward, backward = joiner.join((answer.a, answer.b)), joiner.join((answer.b, answer.a))
    share, low, high = (figure or 0.0 for figure in (answer.p_ab, answer.low, answer.high))
    rows = [
        [forward, share, low, high, answer.count_ab, answer.form_count_ab],
        [backward, 1 - share, 1 - high, 1 - low, answer.count_ba, answer.form_count_ba],
    ][:: 1 if answer.preferred == answer.a else -1]
    print(bold(printable(str(rows[0][0]))), f"({_fixedness(answer)})\n")
    is_share = answer.model == "damped" and answer.observed_p_ab is not None
    show(
        ["order", "share" if is_share else "estimate", "low", "high", "count", "as spelled"],
        rows,
        "table",
    )
    evidence = f"{answer.evidence} ({_DECIDED_BY[str(answer.evidence)]})"
    where = f" Seen in {counted(answer.documents, 'document')}." if answer.documents else ""
    caveat = f" Note: {answer.note}." if answer.note else ""
    print(f"\nEvidence: {evidence}.{where} Model: {answer.model}.{printable(caveat)}")
    if answer.observed_p_ab is not None and answer.model != "damped":
        print(_observed(answer))
    if reasons:
        print(f'\nPulls are log odds toward "{printable(forward)}".\n')
        show_records(binolex.Reason, reasons, output)


def show_orders(
    orders: list["binolex.ListOrder"],
    reasons: list["binolex.Reason"],
    output: OutputFormat,
    limit: int | None,
) -> None:
    """As data, the reasons go with the best order."""
    if output != "table":
        explained = {"reasons": list(map(vars, reasons))} if reasons else {}
        rows = [
            vars(order) | (dict.fromkeys(explained) if n else explained)
            for n, order in enumerate(orders)
        ]
        show(list(rows[0]), (list(row.values()) for row in rows), output)
        return
    print(bold(printable(orders[0].ordered)), end="\n\n")
    columns = ("ordered", "probability", "count")
    show_records(binolex.ListOrder, orders, output, row_limit(limit, output), table=columns)
    if len(orders) > 1 and math.isclose(orders[0].probability, orders[1].probability, rel_tol=1e-4):
        print("\nNothing favours this order over the next.")
    elif not any(order.count for order in orders):
        print("\nNo count of the whole list is known, so this rests on its pairs.")
    if reasons:
        print("\nPulls are log odds toward that order.\n")
        show_records(binolex.Reason, reasons, output)


def _fixedness(answer: "binolex.Order") -> str:
    if answer.reversibility != "undetermined" or answer.evidence == "alphabetical":
        return str(answer.reversibility)
    return f"undetermined; {answer.p_frozen:.0%} likely to be frozen"


def _observed(answer: "binolex.Order") -> str:
    figures = [f or 0.0 for f in (answer.observed_p_ab, answer.observed_low, answer.observed_high)]
    if answer.preferred != answer.a:
        figures = [1 - figure for figure in figures]
    share, low, high = figures[0], min(figures[1:]), max(figures[1:])
    return f"Share in the corpus alone: {share:.3f} ({low:.3f} to {high:.3f})."


def note_why_unseen(selection: Selection, answer: "binolex.Order") -> None:
    pair = as_words(answer.a, answer.b, pooled(selection).language)
    if answer.documents or pooled(selection).is_ngrams or not all(map(can_be_conjunct, pair)):
        return
    frequencies = WordCounts(selection)
    if pooled(selection, Coverage.PAIR_SENTENCES).count_documents(at_most=1):
        joiner = joiner_for(selection.counted.conjunction, pooled(selection).language)
        for phrase in map(joiner.join, (pair, pair[::-1])):
            if next(binolex.concord(selection, phrase, literal=True), None):
                fact = f'"{phrase}" is in this text, but not as a pair that is counted.'
                note(with_hint(fact, "concord(literal=True)"))
    for word in pair:
        count, known = frequencies.count(word), types_of(selection.store, word)
        if count == 0 or not known:
            others = [] if known else commonest_words(selection.store, f"{word[:2]}*", 3000)
            fact = "is not in" if count == 0 else "has no count in"
            note(f"{word!r} {fact} this text.{did_you_mean(word, others, least_likeness=0.8)}")
