"""All that a corpus shows of the order of two words, strictly and loosely."""

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.counts.damping import damped
from binolex.counts.shares import Tally
from binolex.ordering.knowledge.lexicon import UNKNOWN, Lexicon
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.records import WordPair
from binolex.text.languages import conjunctions
from binolex.usage.contexts import Text

# Beside a conjunction, the commonest words mostly start or end a clause.
_FUNCTION_WORD_SHARE = 0.0015
# Two words with a comma between are a list only if they are alike.
_LEAST_LIKENESS_IN_A_LIST = 0.3


def sightings(
    lexicon: Lexicon, text: Text, counted: list[tuple[WordPair, Tally]], adjectives: bool
) -> tuple[PairTable, PairTable, PairTable]:
    """Binomials; those together with every other "word and word"; and neighbours in lists.

    What the detector rejects still shows which way two words tend to fall, and n-gram counts of a
    pair include it.
    """
    binomials = _binomials(lexicon, counted)
    if adjectives:
        return binomials, binomials, PairTable(binomials.keys[:0], binomials.weights[:0])
    numbers = np.array([lexicon.numbers.get(word, 0) for word in text.words], dtype=np.uint16)
    numbers[text.counts > max(_FUNCTION_WORD_SHARE * text.size, 2000)] = 0
    words, roles = numbers.take(text.tokens), conjunctions(lexicon.language)
    joining = np.array([word in roles for word in text.words]).take(text.tokens)
    comma = np.array([word == "," for word in text.words]).take(text.tokens)
    beside = _damped(*_around(words, joining, 1))
    first, second = (
        np.concatenate(sides) for sides in zip(binomials.words, beside.words, strict=True)
    )
    joined = PairTable.of(first, second, np.concatenate([binomials.weights, beside.weights]) / 2)
    patterns = _around(words, comma, 1), _around(words, comma & np.roll(joining, -1), 2)
    listed = _damped(*map(np.concatenate, zip(*patterns, strict=True)))
    units = lexicon.units(np.arange(len(lexicon.words)))
    likeness = np.einsum("ij,ij->i", *(units[side] for side in listed.words))
    alike = likeness >= _LEAST_LIKENESS_IN_A_LIST
    return binomials, joined, PairTable(listed.keys[alike], listed.weights[alike])


def _binomials(lexicon: Lexicon, binomials: list[tuple[WordPair, Tally]]) -> PairTable:
    rows = []
    for pair, tally in binomials:
        a, b = (lexicon.numbers.get(word, UNKNOWN) for word in pair)
        rows += [(a, b, tally.weight_ab), (b, a, tally.weight_ba)]
    return PairTable.of(*np.array(sorted(row for row in rows if row[2])).T)


def _around(words: Ints, starts: Flags, width: int) -> tuple[Ints, Ints]:
    places = np.flatnonzero(starts)
    return words[places - 1], words[places + width]


def _damped(first: Ints, second: Ints) -> PairTable:
    """The whole text is taken as one voice here, since these have no documents."""
    counted = PairTable.of(first, second, np.ones(len(first)))
    counts, slots = np.unique(counted.weights, return_inverse=True)
    return PairTable(counted.keys, np.array(list(map(damped, counts.tolist())))[slots])
