"""Finds the coordinations that a pattern of the pattern language picks out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from binolex.analysis.concordance.lines import Locator
from binolex.analysis.concordance.literal import literal_hits
from binolex.index.attributes import Attributes
from binolex.index.expressions import beginnings
from binolex.index.false_zeros import check_tags
from binolex.index.patterns import read_pattern, search_for
from binolex.index.text import StoredText
from binolex.index.tree import Condition, Node, Pattern, Token, Value, needed_tags, values_in
from binolex.records import ADJECTIVES
from binolex.store.read import coordinations
from binolex.store.read.coordinations import Use
from binolex.store.read.totals import types_with_ends
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled, text_subcorpus
from binolex.text.languages import linking_words


class InPattern(NamedTuple):
    selection: Selection  # with the conjunction and the part of speech that the pattern spells out
    types: set[int]
    # If the text was searched: by type and document, the uses that lie in a match.
    found: Counter[tuple[int, int]] | None = None

    def matches(self, uses: Sequence[Use]) -> int:
        if self.found is None:
            return sum(use.times for use in uses if use.type_id in self.types)
        return sum(self.found[own] for own in {(use.type_id, use.document) for use in uses})


def in_pattern(selection: Selection, typed: str) -> InPattern:
    subcorpus = pooled(selection)
    text = StoredText(subcorpus)
    pattern = read_pattern(text, typed)
    roles = [_role(part, subcorpus.language) for part in pattern.parts]
    selection = _joined_by(selection, roles)
    if sides := _sides(selection, pattern, roles):
        check_tags(text, pattern, of_tokens=False)
        if tags := tuple(tag for side in sides for tag in needed_tags(side)):
            selection = selection.counting(counted=replace(selection.counted, pos=tags))
        items = Attributes(selection.store, subcorpus.language, "items")
        tables = [items.passing(side, typed) for side in sides]
        types, first, last = types_with_ends(selection.store, selection.counted)
        fits = (np.logical_and if tables[1:] else np.logical_or)(tables[0][first], tables[-1][last])
        return InPattern(selection, set(types[fits].tolist()))
    found = _in_matches(selection, typed)
    return InPattern(selection, {own for own, _ in found}, found)


def is_matched_in_text(selection: Selection, typed: str) -> bool:
    """As "between * and *" is. The pairs' own records suffice for "_ADJ and _ADJ"."""
    subcorpus = pooled(selection)
    pattern = read_pattern(StoredText(subcorpus), typed)
    roles = [_role(part, subcorpus.language) for part in pattern.parts]
    return not _sides(_joined_by(selection, roles), pattern, roles)


def _joined_by(selection: Selection, roles: list[str | None]) -> Selection:
    typed_roles = set(filter(None, roles))
    return selection.joined_by(typed_roles.pop()) if len(typed_roles) == 1 else selection


def _role(part: Node, language: str) -> str | None:
    match part:
        case Token(Value("word" | "form" | "lemma", regex)):
            (first, *others), roles = beginnings(regex), linking_words(language)
            return roles.get(first.text.lower()) if first.is_whole and not others else None
    return None


def _sides(selection: Selection, pattern: Pattern, roles: list[str | None]) -> list[Condition]:
    """The tests of one token, or of the two of a pair, if a pair's own record can answer them."""
    parts, counted = list(pattern.parts), selection.counted
    if len(parts) == 3 and roles[1]:
        del parts[1]
    elif len(parts) != 1 and not (len(parts) == 2 and counted.conjunction == ADJECTIVES):
        return []
    tests = [part.condition for part in parts if isinstance(part, Token)]
    attributes = {value.attribute for test in tests for value in values_in(test)}
    is_known = attributes <= {"word", "lemma", "pos"} and counted.items == "words"
    return tests if is_known and len(tests) == len(parts) else []


def _in_matches(selection: Selection, typed: str) -> Counter[tuple[int, int]]:
    """A use counts if it lies within a match, or a match within it."""
    subcorpus, found = text_subcorpus(selection), Counter[tuple[int, int]]()
    locator = Locator(selection.store)
    for spans in search_for(StoredText(subcorpus), typed).spans():
        uses = coordinations.hits_in(subcorpus, np.unique(spans.sentences).tolist())
        with_use = spans.only(np.isin(spans.sentences, [use.sentence_id for use in uses]))
        matches, documents = defaultdict(list), {}
        for hit, sentence, span in locator.located(list(literal_hits([with_use]))):
            matches[hit.sentence_id].append(span)
            documents[hit.sentence_id] = sentence.document_id
        found.update(
            (use.type.id, documents[use.sentence_id])
            for use in uses
            if any(
                (start <= use.char_start and use.char_end <= end)
                or (use.char_start <= start and end <= use.char_end)
                for start, end in matches[use.sentence_id]
            )
        )
    return found
