"""What is known of an English modifier: its kind, its rank, and the nouns that it belongs to."""

import tomllib
from functools import cache
from typing import TypedDict

import numpy as np

from binolex.analysis.sketch_dictionary import typical_modifiers
from binolex.bundled import DATA, look_up
from binolex.ordering.evidence.rank import STEPS
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.vocabulary import is_usually_lower_case

MATERIALS = ("material", "shade")
# Between two ranks, in log odds, at which neither word need be of a listed kind.
GAP_OF_ANY_WORDS = 4.0


class Descriptive(TypedDict):
    """An entry of the table "modifiers". training/build_modifiers.py makes it."""

    nouns: list[str]  # with which it makes the name of a kind: "black bear"
    after: list[str]  # the modifiers of lower rank that writers do put before it: "steel grey"


@cache
def kinds() -> dict[str, str]:
    """The kind of each listed modifier, such as "colour"."""
    listed = tomllib.loads((DATA / "modifiers-en.toml").read_text(encoding="utf-8"))
    return {word: kind for kind, words in listed.items() for word in words.split()}


def rank_of(word: str) -> float:
    """The higher stands further from the noun. It is NaN for a word that has none."""
    rank: int | None = look_up("ranks", word)
    return np.nan if rank is None else rank / STEPS


def describes(word: str) -> bool:
    return look_up("modifiers", word) is not None


def is_of_origin(written: str) -> bool:
    """An adjective with a capital of its own, as "Italian" has."""
    return written.istitle() and not is_usually_lower_case(written.lower())


def splits_a_compound(first: str, second: str, noun: str) -> bool:
    """As "large" does in "a frying large pan"."""
    return is_typical(first, noun) and not is_typical(second, noun)


def is_typical(modifier: str, noun: str) -> bool:
    return modifier in typical_modifiers(lemmatise(noun, "NOUN", ENGLISH))
