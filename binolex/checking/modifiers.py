"""Two modifiers before a noun that stand the wrong way round, as in "a wooden old chair".

The ranks alone would also turn "foreign direct investment" and "American black bear" round. So both
words must describe, and the text of the starter must not show either to belong with its neighbour.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypedDict

import numpy as np

from binolex.bundled import DATA, look_up
from binolex.checking.context import Candidate, DraftSentence
from binolex.checking.settled import MOST_SHARE
from binolex.checking.style import Strictness
from binolex.checking.usage import Known
from binolex.checking.verdict import Verdict
from binolex.counts.strata import ENOUGH_USES
from binolex.ordering.evidence.rank import STEPS
from binolex.records import ADJECTIVES
from binolex.text.tagger import tag
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens, split_tokens
from binolex.text.vocabulary import is_usually_lower_case

MATERIALS = ("material", "shade")
LEAST_GAP = 1.0  # between the two ranks, in log odds, for a pair to be looked at
# The gap at which no count of the pair is needed. It is wider if the first is of no known kind.
_SURE_GAP: dict[Strictness, float] = {"lenient": 2.5, "normal": 1.3, "strict": LEAST_GAP}
_OF_NO_KIND = 1.0


class Descriptive(TypedDict):
    """An entry of the table "modifiers". training/build_modifiers.py makes it."""

    nouns: list[str]  # with which it makes the name of a kind: "black bear"
    after: list[str]  # the modifiers of lower rank that writers do put before it: "steel grey"


class _Word(NamedTuple):
    form: str
    word: str
    pos: str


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
    describes = np.array([look_up("modifiers", word) is not None for word in tokens.words], bool)
    is_against = (np.diff(ranks) >= LEAST_GAP) & describes.take(tokens.ids[1:])
    positions = np.flatnonzero(is_against)
    positions = positions[positions + 2 < tokens.ends[tokens.sentences_at(positions)]]
    numbers = tokens.sentences_at(positions).tolist()
    tags = tag(tokens) if numbers else positions

    def word_at(position: int) -> _Word:
        form = tokens.ids[position]
        return _Word(tokens.forms[form], tokens.words[form], UNIVERSAL[tags[position]])

    for position, number in zip(positions.tolist(), numbers, strict=True):
        is_first = position == (tokens.ends[number - 1] if number else 0)
        before = _Word("", "", "") if is_first else word_at(position - 1)
        first, second, noun = map(word_at, range(position, position + 3))
        if not _are_free_modifiers(before, first, second, noun):
            continue
        sentence, anchor = sentences[number], tokens.anchors(np.array([position])).item()
        place = sentence.text.find(first.form, anchor)
        if sentence.text.startswith(f"{first.form} {second.form} ", place):
            gap = place + len(first.form)
            yield Candidate(
                sentence,
                ((place, gap), (gap + 1, gap + 1 + len(second.form))),
                (first.word, second.word),
                ADJECTIVES,
                pos="ADJ",
                is_detected=True,
                has_modifier=before.pos in ("ADJ", "ADV", "NOUN", "PROPN") or "-" in before.form,
            )


def _are_free_modifiers(before: _Word, first: _Word, second: _Word, noun: _Word) -> bool:
    has_article, is_material = before.pos == "DET", kinds().get(first.word) in MATERIALS
    # The tagger learned from natural orders, so an article may have to vouch for the phrase.
    is_second = second.pos == "ADJ" or (has_article and first.word in kinds())
    is_before_a_noun = is_second and noun.pos in ("NOUN", "ADJ") and noun.form.islower()
    is_part_of_a_name = before.form.istitle() and before.pos in ("ADJ", "PROPN")
    if not is_before_a_noun or not second.form.islower() or is_part_of_a_name:
        return False
    if first.pos != "ADJ":
        is_modifier = is_material or (has_article and first.word in kinds())
        return is_modifier and before.pos not in ("NOUN", "PROPN")
    return (
        _is_of_origin(first.form) or first.word in kinds() or bool(look_up("modifiers", first.word))
    )


def _is_of_origin(written: str) -> bool:
    """An adjective with a capital of its own, as "Italian" has."""
    return written.istitle() and not is_usually_lower_case(written.lower())


def is_beyond_doubt(verdict: Verdict) -> bool:
    """Whether it may be fixed. A "Scottish wild cat" may be a kind that the table lacks."""
    are_listed = all(item in kinds() for item in verdict.found.items)
    return (are_listed or verdict.tally.ba > 0) and not _is_of_origin(verdict.found.written[0])


def against_ranks(found: Candidate, known: Known | None, strictness: Strictness) -> Verdict | None:
    """The store's counts decide, if it has enough."""
    if known and known.uses >= ENOUGH_USES:
        usage = known.usage
        is_rare = usage and usage.share < MOST_SHARE[strictness]
        return Verdict(found, "adjective order", (1, 0), usage.tally) if usage and is_rare else None
    first, second = found.items
    entry: Descriptive = look_up("modifiers", second)
    noun = "".join(split_tokens(found.context.after)[:1])
    is_a_shade = (kinds().get(first), kinds().get(second)) == ("shade", "colour")
    if is_a_shade or noun in entry["nouns"] or first in entry["after"]:
        return None
    has_kind = first in kinds() or _is_of_origin(found.written[0])
    least = _SURE_GAP[strictness] + (0 if has_kind else _OF_NO_KIND)
    is_sure = rank_of(second) - rank_of(first) >= least
    return Verdict(found, "adjective order", (1, 0)) if is_sure else None
