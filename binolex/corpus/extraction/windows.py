"""The detector's input: facts about each form, and the window of tokens around a place.

The store splits "and/or", and parts "Mr." from its stop. The detector is given one token for each.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Ints
from binolex.records import AND_OR
from binolex.text.items import DETERMINERS, PREPOSITIONS, TITLES, can_be_in_item
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.spelling import can_be_conjunct, fold
from binolex.text.tokens import OUTSIDE, Tokens
from binolex.text.vocabulary import PackedForms

_NEVER_IN_AN_ITEM = frozenset(
    """i me you he him she it we they them this that these those who whom whose which what when
    where while if as than because but is was are were am been has had would could should shall
    not then there how why whether so also thus therefore yet""".split()  # noqa: SIM905
).union(DETERMINERS, PREPOSITIONS, linking_words(ENGLISH))
_PREPOSITION_NUMBERS = {word: number for number, word in enumerate(sorted(PREPOSITIONS), 1)}

REACH = 6


class FormFacts(NamedTuple):
    """An array for each fact, with a place for each form and a last one for a sentence's edge."""

    is_linking: NDArray[np.bool_]
    can_be_conjunct: NDArray[np.bool_]
    can_be_in_item: NDArray[np.bool_]
    is_determiner: NDArray[np.bool_]
    is_comma: NDArray[np.bool_]
    is_title: NDArray[np.bool_]
    is_initial: NDArray[np.bool_]
    is_upper: NDArray[np.bool_]
    preposition: NDArray[Any]  # a number for each, and 0 for other words

    def extended(self, forms: list[str]) -> "FormFacts":
        """The facts for a longer list of forms, which begins with the present ones."""
        more = form_facts(forms[len(self.preposition) - 1 :])
        return FormFacts._make(
            np.append(old[:-1], new) for old, new in zip(self, more, strict=True)
        )


def form_facts(forms: list[str]) -> FormFacts:
    size = len(FormFacts._fields)
    packed = _KNOWN.rows(forms) + bytes(size)
    *flags, preposition = np.frombuffer(packed, np.uint8).reshape(-1, size).T.copy()
    return FormFacts._make([*(flag.view(bool) for flag in flags), preposition])


def _facts(form: str) -> bytes:
    word = fold(form)
    return bytes(
        (
            word in linking_words(ENGLISH),
            can_be_conjunct(word),
            word not in _NEVER_IN_AN_ITEM and (word.isalpha() or can_be_in_item(word)),
            word in DETERMINERS,
            word == ",",
            word in TITLES and form[0].isupper(),
            len(form) == 1 and form.isupper(),
            form.isupper(),
            _PREPOSITION_NUMBERS.get(word, 0),
        )
    )


_KNOWN = PackedForms(_facts)


@dataclass
class Windows:
    positions: NDArray[np.int64]  # of each conjunction, among the tokens
    sentences: NDArray[np.int64]
    ids: NDArray[np.int32]  # a row of 2 * REACH + 1 form numbers for each


def find_windows(tokens: Tokens, facts: FormFacts) -> Windows:
    joining, eligible = facts.is_linking, facts.can_be_conjunct
    positions = np.flatnonzero(joining.take(tokens.ids))
    sentences = tokens.sentences_at(positions)
    places = positions[:, None] + np.arange(-REACH, REACH + 1)
    ids = ids_at(tokens, places, sentences)
    sides = ids[:, [REACH - 1, REACH + 1]]
    anchors = tokens.anchors(places[:, REACH - 1 : REACH + 2])
    spaced = (np.diff(anchors) > 0).all(axis=1)
    keep = eligible[sides].all(axis=1) & ~joining[sides].any(axis=1) & spaced
    return Windows(positions[keep], sentences[keep], ids[keep])


def ids_at(tokens: Tokens, places: Ints, sentences: Ints) -> NDArray[np.int32]:
    """The form numbers at a row of places for each sentence, and OUTSIDE beyond that sentence."""
    starts = np.where(sentences > 0, tokens.ends[sentences - 1], 0)
    inside = (places >= starts[:, None]) & (places < tokens.ends[sentences, None])
    return np.where(inside, tokens.ids.take(places, mode="clip"), np.int32(OUTSIDE))


def with_and_or_fused(tokens: Tokens) -> Tokens:
    """Makes one token of "and", "/" and "or"."""
    if "/" not in tokens.forms:
        return tokens
    slashes = np.flatnonzero(tokens.ids == tokens.forms.index("/"))
    before, after = _neighbours(tokens, slashes)
    words = [*tokens.words, ""]
    pairs = zip(before.tolist(), after.tolist(), strict=True)
    slashes = slashes[np.array([(words[a], words[b]) == ("and", "or") for a, b in pairs], bool)]
    if not len(slashes):
        return tokens
    ids = tokens.ids.copy()
    ids[slashes - 1] = len(tokens.forms)
    return tokens.with_more_forms([AND_OR], ids).without(np.concatenate([slashes, slashes + 1]))


def without_abbreviating_stops(tokens: Tokens, facts: FormFacts) -> Tokens:
    """Drops the stop after a title or an initial: "Mr. J. Lee"."""
    if "." not in tokens.forms:
        return tokens
    stops = np.flatnonzero(tokens.ids == tokens.forms.index("."))
    before, after = _neighbours(tokens, stops)
    # "Wang, Y., & Birch" has no item "Y".
    is_inside_name = facts.is_initial[before] & facts.can_be_in_item[after]
    return tokens.without(stops[is_inside_name | (facts.is_title[before] & (after >= 0))])


def _neighbours(tokens: Tokens, positions: Ints) -> tuple[Ints, Ints]:
    sentences = tokens.sentences_at(positions)
    before, after = ids_at(tokens, positions[:, None] + np.array([-1, 1]), sentences).T
    return before, after
