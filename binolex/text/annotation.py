"""A sentence that arrives in tokens, with its tags and what its dependency tree coordinates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from binolex.records import Span
from binolex.text.spelling import normalise
from binolex.text.tagsets import universal_tags

HYPHENS = frozenset("-‐‑")

# For each conjunction's position, the positions of the words that it joins, in order.
Joins = dict[int, list[int]]

# In Universal Dependencies 1 and 2, Stanford's scheme and TIGER.
_WITHIN_AN_ITEM = frozenset(
    ("amod", "compound", "flat", "flat:name", "nmod:desc", "name", "nn", "nk", "pnc")
)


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

    def set_tags(self, tags: Sequence[str]) -> None:
        """The file's own tags, and the universal ones that they stand for."""
        self.tags, self.pos = tags, universal_tags(tags)

    def span(self, first: int, last: int) -> Span:
        """The characters from the start of one token to the end of another."""
        return self.starts[first], min(self.starts[last] + len(self.forms[last]), len(self.text))

    def is_hyphenated(self, left: int) -> bool:
        """Whether this token and the next belong to one word, as "well" and "-" of "well-known"."""
        forms, right = self.forms, left + 1
        touching = self.starts[left] + len(forms[left]) == self.starts[right]
        tagged = self.tags and "HYPH" in (self.tags[left], self.tags[right])
        # Without a tree's spacing, only the tag tells a hyphen from a dash.
        is_tied = touching or bool(tagged and self.joins is None)
        return is_tied and (forms[left] in HYPHENS or forms[right] in HYPHENS)


def clean_forms(forms: Sequence[str]) -> list[str]:
    """Normalise each form. One that is wholly invisible stays, to hold its place."""
    joined = " ".join(forms)
    if normalise(joined) == joined:
        return list(forms)
    return [normalise(form).strip() or "\ufffd" for form in forms]


def joins(heads: Sequence[int], relations: Sequence[str]) -> Joins:
    """Positions count from 0, and the root's head is -1.

    UD 2 hangs a conjunction from the conjunct after it. UD 1 hangs it from the first conjunct, and
    spaCy's English models from the one before it, with each conjunct hanging from the last.
    """
    later: dict[int, list[int]] = defaultdict(list)
    conjunctions = []
    for position, relation in enumerate(relations):
        kind = relation.partition(":")[0].lower()
        # In TIGER (spaCy's German) and CoNLL-2008, "and" hangs between its two conjuncts.
        if kind in ("cj", "conj") and relations[heads[position]].lower() in ("cd", "coord"):
            conjunctions.append(heads[position])
            later[heads[heads[position]]].append(position)
        elif kind in ("cj", "conj"):
            later[heads[position]].append(position)
        elif kind == "cc":
            conjunctions.append(position)
    head_of = {conjunct: head for head, conjuncts in later.items() for conjunct in conjuncts}
    found = {}
    for position in conjunctions:
        head = heads[position]
        if head > position and head in head_of:
            first = head_of[head]
            found[position] = sorted({first, *(c for c in later[first] if c <= head)})
        elif head < position and head in later:
            members = {head, *later[head]}
            while head_of.get(head, head) not in members:
                members.add(head := head_of[head])
            found[position] = sorted(members)
    return found


def modified(heads: Sequence[int], relations: Sequence[str]) -> list[int]:
    """The head of each compound, adjective and part of a name. Other words get -1."""
    return [
        head if relation.lower() in _WITHIN_AN_ITEM else -1
        for head, relation in zip(heads, relations, strict=True)
    ]
