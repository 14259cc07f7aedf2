"""Prints the answer for one pair or one list, with its reasons."""

import math
from typing import Any

import binolex
from binolex.cli.hints import with_hint
from binolex.cli.options import OutputFormat
from binolex.cli.render import row_limit, show, show_records
from binolex.cli.tables import bold
from binolex.cli.terminal import counted, note, printable
from binolex.cli.typed_items import joiner_of
from binolex.counts.selecting import has_sentences
from binolex.counts.words import WordCounts
from binolex.errors import did_you_mean
from binolex.store.read.words import commonest_words, types_of
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.spelling import can_be_conjunct
from binolex.text.typed_pairs import as_words

COUNTS_OF_A_LIST = "For a list, count_ab is of the order shown, and count_ba of all the others."
_DECIDED_BY = {
    "observed": "how the corpus orders these words",
    "indirect": "how these words, or their relatives, stand elsewhere than in counted pairs",
    "positional": "how often each word comes first with other words",
    "analogy": "known pairs of similar words",
    "like words": "how words of such use and shape are ordered in general",
    "the words themselves": "how each of the two is placed beside other words",
    "rank": "how far from a noun each usually stands",
    "scale": "their values",
    "constraints": "frequency, length and stress",
    "parts": "the heads, modifiers and length of the two",
    "context": "the text so far",
    "alphabetical": "nothing favours either order",
}


def show_answer(
    answer: "binolex.Order",
    reasons: list["binolex.Reason"],
    example: "binolex.Example | None",
    joiner: str,
    output: OutputFormat,
    in_context: bool,
) -> None:
    if output != "table":
        row = vars(answer) | _as_data(example, reasons)
        show(list(row), [list(row.values())], output)
        return
    best, other = _both_ways(answer)[:: 1 if answer.preferred == answer.a else -1]
    ordered = joiner.join((best["a"], best["b"]))
    _show_headline(ordered, answer.headline, best["p_ab"], example, in_context)
    columns = [name for name in best if name not in _idle_columns(best, other)]
    show(columns, [[own[name] for name in columns] for own in (best, other)], "table")
    evidence = f"{answer.evidence} ({_DECIDED_BY[str(answer.evidence)]})"
    where = f" Seen in {counted(answer.documents, 'document')}." if answer.documents else ""
    caveat = f" Note: {answer.note}." if answer.note else ""
    print(f"\nEvidence: {evidence}.{where} Model: {answer.model}.{printable(caveat)}")
    if remark := _why_counts_differ(answer, best, other):
        print(remark)
    if reasons:
        print(f'\nPulls are log odds toward "{printable(joiner.join((answer.a, answer.b)))}".\n')
        show_records(binolex.Reason, reasons, output)


def _both_ways(answer: "binolex.Order") -> list[dict[str, Any]]:
    """What the data formats would give, if asked for the pair in each order."""
    p_ab, low, high = (figure or 0.0 for figure in (answer.p_ab, answer.low, answer.high))
    forward = {"a": answer.a, "b": answer.b, "p_ab": p_ab, "low": low, "high": high}
    backward = {"a": answer.b, "b": answer.a, "p_ab": 1 - p_ab, "low": 1 - high, "high": 1 - low}
    for name in ("count", "form_count", "present_count", "weight"):
        forward[f"{name}_ab"] = getattr(answer, f"{name}_ab")
        backward[f"{name}_ab"] = getattr(answer, f"{name}_ba")
    return [forward, backward]


def _idle_columns(*rows: dict[str, Any]) -> set[str]:
    """The columns that would be empty, would only repeat `count_ab`, or play no part."""
    repeating = {
        name
        for name in ("form_count_ab", "present_count_ab", "weight_ab")
        if all((row[name] or 0) == (row["count_ab"] or 0) for row in rows)
    }
    empty = {name for name in rows[0] if all(row[name] is None for row in rows)}
    return repeating | empty | (set() if _rests_on_counts(*rows) else {"weight_ab"})


def _rests_on_counts(*rows: dict[str, Any]) -> bool:
    """Some models, such as `constraints`, give the pair's own uses no weight."""
    return any(row["weight_ab"] for row in rows)


def _why_counts_differ(answer: "binolex.Order", best: dict[str, Any], other: dict[str, Any]) -> str:
    def leads(name: str) -> bool:
        return bool((best[name] or 0) > (other[name] or 0))

    if (best["count_ab"] or other["count_ab"]) and not _rests_on_counts(best, other):
        return "This model does not use the pair's own counts."
    if answer.evidence in ("scale", "context") or (other["count_ab"] or 0) <= (
        best["count_ab"] or 0
    ):
        return ""
    if leads("present_count_ab"):
        today = f"{best['present_count_ab']:,} to {other['present_count_ab']:,}"
        return f"Older text has the other order. Today's has this one, by {today}."
    if leads("weight_ab"):
        return "The other order has more uses, but from few sources. weight_ab allows for that."
    return "The other order has more uses, but too few more to outweigh the other evidence."


def show_orders(
    orders: list["binolex.ListOrder"],
    reasons: list["binolex.Reason"],
    example: "binolex.Example | None",
    output: OutputFormat,
    limit: int | None,
    in_context: bool,
) -> None:
    """As data, the example and the reasons go with the best order."""
    best = orders[0]
    if output != "table":
        more = _as_data(example, reasons)
        rows = [vars(order) | (more if order is best else dict.fromkeys(more)) for order in orders]
        show(list(rows[0]), (list(row.values()) for row in rows), output)
        return
    _show_headline(best.ordered, best.headline, best.probability, example, in_context)
    columns = ("ordered", "probability", "count")
    show_records(binolex.ListOrder, orders, output, row_limit(limit, output), table=columns)
    if best.scale:
        print(f"\nThey are in the order of a scale: {best.scale}.")
    elif orders[1:] and math.isclose(best.probability, orders[1].probability, rel_tol=1e-4):
        print("\nNothing favours this order over the next.")
    elif not any(order.count for order in orders):
        print("\nNo count of the whole list is known, so this rests on its parts.")
    if reasons:
        print("\nPulls are log odds toward that order.\n")
        show_records(binolex.Reason, reasons, output)


def _show_headline(
    ordered: str,
    headline: str | None,
    share: float,
    example: "binolex.Example | None",
    in_context: bool,
) -> None:
    """The headline is bound by the counts, so a share that the text so far has moved says so."""
    figure = f"{min(share, 0.99):.0%}{' in this context' * in_context}"
    print(bold(printable(f"{ordered}: {headline}")), f"({figure})")
    if example:
        print(printable(f"  “{example.sentence}” ({example.document})"))
    print()


def _as_data(example: "binolex.Example | None", reasons: list["binolex.Reason"]) -> dict[str, Any]:
    explained = {"reasons": list(map(vars, reasons))} if reasons else {}
    return explained | {
        "example": example and example.sentence,
        "example_from": example and example.document,
    }


def note_why_unseen(selection: Selection, answer: "binolex.Order") -> None:
    pair = as_words(answer.a, answer.b, pooled(selection).language)
    if (
        answer.documents
        or answer.evidence == "scale"
        or pooled(selection).is_ngrams
        or not all(map(can_be_conjunct, pair))
    ):
        return
    frequencies = WordCounts(selection)
    if has_sentences(selection):
        joiner = joiner_of(selection)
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
