"""A sketch's rows, and the ready-made sketches of the starter's text: a collocation dictionary."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypedDict

from binolex.bundled import look_up
from binolex.counts.relations import Headword, word_and_tag
from binolex.paths import StrPath
from binolex.store.select.selection import Selection
from binolex.text.languages import ENGLISH
from binolex.text.spelling import bare_word, typed_word
from binolex.text.tagsets import named_pos

LEMMAS, ROWS = 10_000, 10  # the commonest, and so many rows in each relation

# By relation, a list for each column.
Packed = dict[str, list[list[Any]]]
_COLLOCATE, _HEADWORD = "\x01", "\x02"  # stand for those in a wording


class Entry(TypedDict):
    headwords: list[Headword]  # what the word may stand for, likeliest first
    sketches: dict[str, Packed]  # of the word as a lemma, by its part of speech


@dataclass(frozen=True)
class SketchRow:
    """A collocate of the headword in one relation. With a second word, it has the last four."""

    relation: str
    word: str
    count: int
    log_dice: float | None  # None where the count is 0
    wording: str  # the commonest, from the first of the two to the last
    share: float | None  # in and_or, of that wording's order
    headword: str
    pos: str | None  # the headword's
    other_count: int | None = None
    other_log_dice: float | None = None
    goes_with: str | None = None  # one of the two words, or "both"
    lead: float | None = None  # the first's logDice less the second's, with 0 counted as a half


def is_ready_made(
    selection: Selection,
    typed: str,
    other: str | None,
    pos: str | None,
    min_count: int | None,
    grammar: StrPath | None,
) -> bool:
    """Whether the dictionary answers these arguments of `sketch`."""
    is_starter = selection.store.is_starter and not selection.conditions
    is_plain = other is None and min_count is None and grammar is None
    return is_starter and is_plain and _headword(typed, pos) is not None


def ready_made(typed: str, pos: str | None, limit: int | None) -> list[SketchRow]:
    headword = _headword(typed, pos)
    assert headword
    return _unpacked(look_up("sketches", headword.lemma)["sketches"][headword.pos], headword, limit)


def typical_modifiers(noun: str) -> list[str]:
    """Of a lemma, as "swimming" is of "pool". A rare noun has none."""
    entry: Entry | None = look_up("sketches", noun)
    columns = entry["sketches"].get("NOUN", {}).get("modifier") if entry else None
    return columns[0] if columns else []


def _headword(typed: str, pos: str | None) -> Headword | None:
    typed, pos = word_and_tag(typed, pos)
    entry: Entry | None = look_up("sketches", bare_word(typed_word(typed, ENGLISH)))
    headwords = map(Headword._make, entry["headwords"] if entry else ())
    return next((own for own in headwords if pos is None or own.pos == named_pos(pos)), None)


def packed(rows: Iterable[SketchRow]) -> Packed:
    """A sketch by columns, with marks for a wording's two words, so that it compresses well."""
    by_relation = defaultdict(list)
    for row in rows:
        wording = row.wording.replace(row.word, _COLLOCATE).replace(row.headword, _HEADWORD)
        hundredths = (figure and round(100 * figure) for figure in (row.log_dice, row.share))
        by_relation[row.relation].append((row.word, row.count, wording, *hundredths))
    return {name: list(map(list, zip(*own, strict=True))) for name, own in by_relation.items()}


def _unpacked(relations: Packed, headword: Headword, limit: int | None) -> list[SketchRow]:
    return [
        SketchRow(
            relation,
            word,
            count,
            log_dice / 100,
            wording.replace(_COLLOCATE, word).replace(_HEADWORD, headword.lemma),
            share and share / 100,
            *headword,
        )
        for relation, columns in relations.items()
        for word, count, wording, log_dice, share in islice(
            zip(*columns, strict=True), limit or None
        )
    ]
