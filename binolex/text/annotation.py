"""A sentence that arrives in tokens, with whatever else its file says about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from binolex.text.spelling import normalise

# For each conjunction's position, the positions of the words that it joins, in order.
Joins = dict[int, list[int]]


@dataclass
class Sentence:
    text: str
    forms: list[str]
    starts: list[int]  # where each form begins in the text
    lemmas: Sequence[str | None] | None = None
    pos: Sequence[str] | None = None  # Universal Dependencies tags
    tags: Sequence[str] | None = None  # the file's own tags
    joins: Joins | None = None
    # For each word, the position of the one whose compound or adjective it is, or else -1.
    modified: Sequence[int] | None = None

    @classmethod
    def of(cls, forms: Sequence[str], spaces: Sequence[bool] | None = None) -> "Sentence":
        """Spell out the text. `spaces` says which forms have a space after them."""
        cleaned = clean_forms(forms)
        if spaces is None:
            pieces = [f"{form} " for form in cleaned]
        else:
            pieces = [form + " " * space for form, space in zip(cleaned, spaces, strict=True)]
        starts = list(accumulate(map(len, pieces), initial=0))[:-1]
        return cls("".join(pieces).rstrip(" "), cleaned, starts)


def clean_forms(forms: Sequence[str]) -> list[str]:
    """Normalise each form. One that is wholly invisible stays, to hold its place."""
    joined = " ".join(forms)
    if normalise(joined) == joined:
        return list(forms)
    return [normalise(form).strip() or "\ufffd" for form in forms]
