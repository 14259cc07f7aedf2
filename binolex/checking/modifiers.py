"""Finds two modifiers before a noun whose order was the writer's to choose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from binolex.checking.context import Candidate, DraftSentence
from binolex.checking.modifier_words import (
    GAP_OF_ANY_WORDS,
    MATERIALS,
    describes,
    is_of_origin,
    kinds,
    rank_of,
    splits_a_compound,
)
from binolex.records import ADJECTIVES
from binolex.text.items import DETERMINERS
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.tagger import tag, tag_chances
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens

_LEAST_GAP = 0.3  # between two ranks, for the store to be asked
_NOUNS = ("NOUN", "PROPN")
_MAY_BE_A_NOUN = 0.3  # the chance of that tag, out of context
# After these, a material may be an object of its own: "this gives leather new life".
_TAKE_TWO_OBJECTS = ("give", "bring", "call", "lend", "make", "offer", "show", "teach")


class _Word(NamedTuple):
    form: str
    word: str
    pos: str


class _Window(NamedTuple):
    """Beyond the sentence, its words are empty."""

    earlier: _Word
    before: _Word
    first: _Word
    second: _Word
    noun: _Word
    after: _Word


def modifiers_in(tokens: Tokens, sentences: list[DraftSentence]) -> Iterator[Candidate]:
    """Those that go against their ranks."""
    ranks = np.array(list(map(rank_of, tokens.words))).take(tokens.ids)
    spellings = zip(tokens.words, tokens.forms, strict=True)
    may_be_second = np.array(
        [describes(word) or is_of_origin(form) for word, form in spellings], bool
    )
    positions = np.flatnonzero((np.diff(ranks) >= _LEAST_GAP) & may_be_second.take(tokens.ids[1:]))
    positions = positions[positions + 2 < tokens.ends[tokens.sentences_at(positions)]]
    numbers = tokens.sentences_at(positions).tolist()
    tags = tag(tokens) if numbers else positions
    for position, number in zip(positions.tolist(), numbers, strict=True):
        inside = range(tokens.ends[number - 1] if number else 0, tokens.ends[number])
        window = _Window._make(
            _Word(tokens.forms[tokens.ids[n]], tokens.words[tokens.ids[n]], UNIVERSAL[tags[n]])
            if n in inside
            else _Word("", "", "")
            for n in range(position - 2, position + 4)
        )
        sentence, anchor = sentences[number], tokens.anchors(np.array([position])).item()
        first, second = window.first, window.second
        start = sentence.text.find(first.form, anchor)
        gap = start + len(first.form)
        if _are_free_modifiers(window) and sentence.text.startswith(f" {second.form} ", gap):
            has_own_modifier = window.before.pos in ("ADJ", "ADV", *_NOUNS)
            yield Candidate(
                sentence,
                ((start, gap), (gap + 1, gap + 1 + len(second.form))),
                (first.word, second.word),
                ADJECTIVES,
                pos="ADJ",
                is_detected=True,
                has_modifier=has_own_modifier or window.after.pos in _NOUNS,
            )


def _are_free_modifiers(window: _Window) -> bool:
    earlier, before, first, second, noun, after = window
    has_article = before.pos == "DET" or before.word in DETERMINERS
    is_material = kinds().get(first.word) in MATERIALS
    # The tagger learned from natural orders, so an article may have to vouch for the phrase.
    is_listed = first.word in kinds() or is_of_origin(first.form)
    is_adjective = second.pos == "ADJ" or (has_article and is_listed)
    is_before_a_noun = noun.form.islower() and len(noun.form) > 1 and _leads_to_a_noun(noun, after)
    is_part_of_a_name = before.form.istitle() and before.pos in ("ADJ", "PROPN")
    # In "a black long sleeve shirt", the second word belongs to the first noun.
    may_be_nested = noun.pos == "NOUN" and after.pos == "NOUN" and not is_material
    if not (is_adjective and is_before_a_noun) or is_part_of_a_name or may_be_nested:
        return False
    if not (second.form.islower() or _is_outside_an_origin(window)):
        return False
    if first.pos == "ADJ":
        is_described = first.word in kinds() or describes(first.word)
        # In "the British complicated matters", the first word is a noun.
        is_a_verb = second.word.endswith("ed") and before.word == "the"
        return (
            is_described
            or _are_far_apart(first, second)
            or (is_of_origin(first.form) and not is_a_verb)
        )
    verb = earlier if before.pos in ("DET", "PRON") and before.word not in ("a", "an") else before
    is_an_object = lemmatise(verb.word, "VERB", ENGLISH) in _TAKE_TWO_OBJECTS
    if is_an_object or before.pos in _NOUNS or not (is_material or has_article):
        return False
    if first.word in kinds():
        return True
    # Before an unlisted word, "that" may open a clause: "calls that return unexpected values".
    return before.word != "that" and splits_a_compound(first.word, second.word, noun.word)


def _is_outside_an_origin(window: _Window) -> bool:
    """A noun that belongs inside it, as in "leather Italian shoes"."""
    _, _, first, second, noun, after = window
    is_a_noun = first.form.islower() and first.pos != "ADJ"
    is_an_origin = second.pos == "ADJ" and is_of_origin(second.form)
    is_a_clause = after.pos in ("VERB", "AUX")  # "the silk Chinese weavers made"
    if not (is_a_noun and is_an_origin) or is_a_clause:
        return False
    is_material = kinds().get(first.word) in MATERIALS
    return is_material or splits_a_compound(first.word, second.word, noun.word)


def _are_far_apart(first: _Word, second: _Word) -> bool:
    """A word that may be a noun may start a compound: "nutrient dense foods"."""
    gap = rank_of(second.word) - rank_of(first.word)
    return gap >= GAP_OF_ANY_WORDS and not (_may_be_a_noun(first) or _may_be_a_noun(second))


def _leads_to_a_noun(word: _Word, after: _Word) -> bool:
    """A last adjective is either a mistagged noun, or said of the noun: "the glass half full"."""
    if word.pos != "ADJ":
        return word.pos in _NOUNS
    return after.pos in ("ADJ", *_NOUNS) or _may_be_a_noun(word)


def _may_be_a_noun(word: _Word) -> bool:
    return bool(tag_chances([word.word], "NOUN")[0] >= _MAY_BE_A_NOUN)
