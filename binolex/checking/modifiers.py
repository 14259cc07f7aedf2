"""Two modifiers before a noun that stand the wrong way round, as in "a wooden old chair".

The ranks alone would also turn "foreign direct investment" and "American black bear" round. So both
words must describe, and the text of the starter must not show either to belong with its neighbour.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypedDict

import numpy as np

from binolex.analysis.sketch_dictionary import typical_modifiers
from binolex.bundled import DATA, look_up
from binolex.checking.context import Candidate, DraftSentence
from binolex.checking.settled import MOST_SHARE
from binolex.checking.style import Strictness
from binolex.checking.usage import Known
from binolex.checking.verdict import Verdict
from binolex.counts.strata import ENOUGH_USES
from binolex.ordering.evidence.rank import STEPS
from binolex.records import ADJECTIVES
from binolex.text.items import DETERMINERS
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.tagger import tag, tag_chances
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens, split_tokens
from binolex.text.vocabulary import is_usually_lower_case

MATERIALS = ("material", "shade")
# Between two ranks, in log odds: for the store to be asked, and for no count to be needed.
_LEAST_GAP = 0.3
SURE_GAP: dict[Strictness, float] = {"lenient": 2.5, "normal": 1.2, "strict": 1.0}
_GAP_OF_ANY_WORDS = 4.0  # at which the first need be of no listed kind: "medical immediate"
_GRAMMARS_ORDER = ("size", "age", "shape", "colour", "origin")  # towards the noun
_NOUNS = ("NOUN", "PROPN")
_MAY_BE_A_NOUN = 0.3  # the chance of that tag, out of context
# After these, a material may be an object of its own: "this gives leather new life".
_TAKE_TWO_OBJECTS = ("give", "bring", "call", "lend", "make", "offer", "show", "teach")


class Descriptive(TypedDict):
    """An entry of the table "modifiers". training/build_modifiers.py makes it."""

    nouns: list[str]  # with which it makes the name of a kind: "black bear"
    after: list[str]  # the modifiers of lower rank that writers do put before it: "steel grey"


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


@cache
def kinds() -> dict[str, str]:
    """The kind of each listed modifier, such as "colour"."""
    listed = tomllib.loads((DATA / "modifiers-en.toml").read_text(encoding="utf-8"))
    return {word: kind for kind, words in listed.items() for word in words.split()}


def rank_of(word: str) -> float:
    """The higher stands further from the noun. It is NaN for a word that has none."""
    rank: int | None = look_up("ranks", word)
    return np.nan if rank is None else rank / STEPS


def modifiers_in(tokens: Tokens, sentences: list[DraftSentence]) -> Iterator[Candidate]:
    """Those that go against their ranks."""
    ranks = np.array(list(map(rank_of, tokens.words))).take(tokens.ids)
    describes = np.array([_describes(form) or _is_of_origin(form) for form in tokens.forms], bool)
    positions = np.flatnonzero((np.diff(ranks) >= _LEAST_GAP) & describes.take(tokens.ids[1:]))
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
    is_listed = first.word in kinds() or _is_of_origin(first.form)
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
        is_described = first.word in kinds() or _describes(first.word)
        # In "the British complicated matters", the first word is a noun.
        is_a_verb = second.word.endswith("ed") and before.word == "the"
        return (
            is_described
            or _are_far_apart(first, second)
            or (_is_of_origin(first.form) and not is_a_verb)
        )
    verb = earlier if before.pos in ("DET", "PRON") and before.word not in ("a", "an") else before
    is_an_object = lemmatise(verb.word, "VERB", ENGLISH) in _TAKE_TWO_OBJECTS
    is_a_modifier = is_material or (has_article and first.word in kinds())
    if has_article or before.word == "of":
        is_a_modifier |= _splits_a_compound(first.word, second.word, noun.word)
    return is_a_modifier and not is_an_object and before.pos not in _NOUNS


def _is_outside_an_origin(window: _Window) -> bool:
    """A noun that belongs inside it, as in "leather Italian shoes"."""
    _, _, first, second, noun, after = window
    is_a_noun = first.form.islower() and first.pos != "ADJ"
    is_an_origin = second.pos == "ADJ" and _is_of_origin(second.form)
    is_material = kinds().get(first.word) in MATERIALS
    belongs_inside = is_material or _splits_a_compound(first.word, second.word, noun.word)
    is_a_clause = after.pos in ("VERB", "AUX")  # "the silk Chinese weavers made"
    return is_a_noun and is_an_origin and belongs_inside and not is_a_clause


def _describes(word: str) -> bool:
    return look_up("modifiers", word.lower()) is not None


def _are_far_apart(first: _Word, second: _Word) -> bool:
    """A word that may be a noun may start a compound: "nutrient dense foods"."""
    gap = rank_of(second.word) - rank_of(first.word)
    return gap >= _GAP_OF_ANY_WORDS and not (_may_be_a_noun(first) or _may_be_a_noun(second))


def _splits_a_compound(first: str, second: str, noun: str) -> bool:
    """As "large" does in "a frying large pan"."""
    return _is_typical(first, noun) and not _is_typical(second, noun)


def _is_typical(modifier: str, noun: str) -> bool:
    return modifier in typical_modifiers(lemmatise(noun, "NOUN", ENGLISH))


def _leads_to_a_noun(word: _Word, after: _Word) -> bool:
    """A last adjective is either a mistagged noun, or said of the noun: "the glass half full"."""
    if word.pos != "ADJ":
        return word.pos in _NOUNS
    return after.pos in ("ADJ", *_NOUNS) or _may_be_a_noun(word)


def _may_be_a_noun(word: _Word) -> bool:
    return bool(tag_chances([word.word], "NOUN")[0] >= _MAY_BE_A_NOUN)


def _is_of_origin(written: str) -> bool:
    """An adjective with a capital of its own, as "Italian" has."""
    return written.istitle() and not is_usually_lower_case(written.lower())


def is_beyond_doubt(verdict: Verdict) -> bool:
    """Whether it may be fixed. The table may lack "Scottish wild cat" or "paper thin walls"."""
    first, second = map(kinds().get, verdict.found.items)
    are_listed = first not in (None, "shade") and second is not None
    return (are_listed or verdict.tally.ba > 0) and not any(
        map(_is_of_origin, verdict.found.written)
    )


def against_ranks(found: Candidate, known: Known | None, strictness: Strictness) -> Verdict | None:
    """The store's counts decide, if it has enough."""
    first, second = found.items
    entry: Descriptive = look_up("modifiers", second) or Descriptive(nouns=[], after=[])
    noun = "".join(split_tokens(found.context.after)[:1])
    is_compound = noun in entry["nouns"]
    is_of_origin, kind = _is_of_origin(found.written[0]), kinds().get(first)
    if known and known.uses >= ENOUGH_USES and not (is_compound and (is_of_origin or not kind)):
        usage = known.usage
        if usage and usage.share < MOST_SHARE[strictness]:
            return Verdict(found, "adjective order", (1, 0), usage.tally)
        return None
    is_a_shade = (kind, kinds().get(second)) == ("shade", "colour")
    # Colours and shapes name kinds of things, but not after a material: "linen blue dress".
    is_compound &= not (kind == "material" and kinds().get(second) in ("colour", "shape"))
    if is_compound or is_a_shade or first in entry["after"]:
        return None
    is_sure = rank_of(second) - rank_of(first) >= _least_gap(found, noun, SURE_GAP[strictness])
    return Verdict(found, "adjective order", (1, 0)) if is_sure else None


def _least_gap(found: Candidate, noun: str, usual: float) -> float:
    """Between the ranks, for no count to be needed."""
    first, second = found.items
    own = "origin" if _is_of_origin(found.written[0]) else kinds().get(first, "")
    is_against_grammars = (kinds().get(second, ""), own) in combinations(_GRAMMARS_ORDER, 2)
    if is_against_grammars and not _is_typical(second, noun):
        return usual / 2
    # Words of size and of opinion change places freely, unless their ranks are far apart.
    belongs_inside = own not in ("", "size") or _splits_a_compound(first, second, noun)
    return usual if belongs_inside else _GAP_OF_ANY_WORDS
