"""Reads coordination off a dependency tree."""

from collections import defaultdict
from collections.abc import Sequence

from binolex.text.annotation import Joins

# In Universal Dependencies 1 and 2, Stanford's scheme and TIGER.
_WITHIN_AN_ITEM = frozenset(
    ("amod", "compound", "flat", "flat:name", "nmod:desc", "name", "nn", "nk", "pnc")
)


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
