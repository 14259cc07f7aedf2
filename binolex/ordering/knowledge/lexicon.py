"""What the order model knows of single words: their use, their form and their relatives."""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binolex.arrays import Floats, Ints, Numbers, unit_vectors
from binolex.ordering.knowledge.constraints import Prosody, prosody
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import possible_lemmas

UNKNOWN = 0
AFFIX_BUCKETS = 8192
_DERIVATION = re.compile(
    r"(?<=...)(?:(?:at|it)?ions?|ments?|ness|[ae]nces?|it(?:y|ies)|ings?|ed|[eo]rs?|ive|ous|ful|ly"
    r"|al|ic|ism|ists?|ies|es|s|e|y|ate|[ae]nt|ize)$"
)
_SHORTEST_HEAD = 5
_RELATIVES = 12


def stem(lemma: str, language: str) -> str:
    """Crude, but enough to bring "protect" and "protection" together."""
    return (_DERIVATION.sub("", _DERIVATION.sub("", lemma)) if language == ENGLISH else lemma)[:6]


@dataclass(frozen=True)
class Words:
    """A row for each of some words, known or not."""

    numbers: Ints
    proxies: Ints  # the word itself, or a known one that is like it in form
    counts: Ints
    prosody: Ints
    dense: Floats  # the network's input
    keys: Ints  # of its form, lemma, beginnings and ending, in the network's table

    def __getitem__(self, rows: Ints) -> "Words":
        return Words(*(column[rows] for column in vars(self).values()))


@dataclass
class Lexicon:
    words: list[str]
    counts: Ints
    vectors: Ints  # packed
    lemmas: Ints  # each word's lemma, as the number of that lemma's commonest form
    stems: Ints  # likewise
    language: str

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _lemma_counts(self) -> Numbers:
        return np.bincount(self.lemmas, self.counts, len(self.words))

    @cached_property
    def _by_stem(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.stems, kind="stable")
        return order, self.stems[order]

    def relatives(self, words: Ints) -> Ints:
        """Each word's row holds the commonest words of its stem, padded with the unknown word."""
        (order, stems), own = self._by_stem, self.stems[words]
        places = np.searchsorted(stems, own)[:, None] + np.arange(_RELATIVES)
        inside = (places < len(stems)) & (stems.take(places, mode="clip") == own[:, None])
        return np.where(inside, order.take(places, mode="clip"), UNKNOWN)

    @property
    def key_count(self) -> int:
        return 2 * len(self.words) + 3 * AFFIX_BUCKETS

    def units(self, numbers: Ints) -> Floats:
        return unit_vectors(self.vectors[numbers])

    def describe(
        self, words: Sequence[str], count_of: Callable[[str], int | None] = lambda _: 0
    ) -> Words:
        """`count_of` gives the frequency of a word that is too rare for the model."""
        numbers = np.array([self.numbers.get(word, UNKNOWN) for word in words], dtype=np.int64)
        proxies, counts = numbers.copy(), self.counts[numbers].astype(np.int64)
        for row in np.flatnonzero(numbers == UNKNOWN).tolist():
            proxies[row], counts[row] = self._proxy(words[row]), count_of(words[row]) or 0
        sounds = np.array([prosody(word, self.language) for word in words]).reshape(
            -1, len(Prosody._fields)
        )
        letters = np.array([[len(word), word[:1] in "aeiou"] for word in words]).reshape(-1, 2)
        frequencies = np.log1p(
            [counts, np.maximum(counts, self._lemma_counts[self.lemmas[numbers]])]
        )
        plain = np.column_stack(
            [(frequencies.T - 6) / 2, sounds - [2, 0, 0.7, 0], (letters - [7, 0]) / [2.5, 1]]
        )
        dense = np.hstack([self.units(proxies) * (0.72 * self.vectors.shape[1]) ** 0.5, plain])
        affixes = [[zlib.crc32(part.encode()) for part in (w[:3], w[:5], w[-3:])] for w in words]
        hashed = np.array(affixes, dtype=np.int64).reshape(
            -1, 3
        ) % AFFIX_BUCKETS + AFFIX_BUCKETS * np.arange(3)
        size = len(self.words)
        keys = np.column_stack(
            [numbers, size + self.lemmas[proxies].astype(np.int64), 2 * size + hashed]
        )
        return Words(numbers, proxies, counts, sounds, dense.astype(np.float32), keys)

    def _proxy(self, word: str) -> int:
        """Another form of the word, or the head of a compound: "currant" for "blackcurrant"."""
        heads = (word[start:] for start in range(3, min(len(word), 40) - _SHORTEST_HEAD + 1))
        like = (word.rpartition("-")[2], *possible_lemmas(word, self.language), f"{word}s", *heads)
        return next((self.numbers[other] for other in like if self.numbers.get(other)), UNKNOWN)
