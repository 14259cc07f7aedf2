"""What the order model knows of single words: their use, their form and their relatives."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from binolex.arrays import Floats, Ints, Numbers, unit_vectors
from binolex.bundled import look_up
from binolex.ordering.knowledge.constraints import Constraints, Prosody, constraint_values, prosody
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
_FACTS = 14  # of a word: three numbers, five keys, its prosody and two facts of its spelling
# Of the logs of its count and its lemma's, and of the last six of those.
_CENTRES, _SPREADS = np.array([[6, 6, 2, 0, 0.7, 0, 7, 0], [2, 2, 1, 1, 1, 1, 2.5, 1]])


def stem(lemma: str, language: str) -> str:
    """Crude, but enough to bring "protect" and "protection" together."""
    return (_DERIVATION.sub("", _DERIVATION.sub("", lemma)) if language == ENGLISH else lemma)[:6]


@dataclass(frozen=True)
class WordFeatures:
    """A row for each of some words, known or not."""

    numbers: Ints
    proxies: Ints  # the word itself, or a known one that is like it in form
    counts: Ints
    prosody: Ints
    dense: Floats  # the network's input
    keys: Ints  # of its form, lemma, beginnings and ending, in the network's table

    def constraints(self, a: Ints, b: Ints) -> Floats:
        """For pairs of these rows, a column for each constraint."""
        sounds, counts = list(map(Prosody._make, self.prosody.tolist())), self.counts.tolist()
        values = [
            constraint_values(sounds[one], sounds[two], counts[one], counts[two])
            for one, two in zip(a.tolist(), b.tolist(), strict=True)
        ]
        return np.array(values).reshape(-1, len(Constraints._fields))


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
        """All words, with room after the last, and their stems."""
        order = np.pad(np.argsort(self.stems, kind="stable"), (0, _RELATIVES))
        return order, self.stems[order]

    def relatives(self, words: Ints) -> Ints:
        """Each word, and then the commonest words of its stem, padded with the unknown word."""
        (order, stems), own = self._by_stem, self.stems[words]
        places = stems[:-_RELATIVES].searchsorted(own)[:, None] + np.arange(_RELATIVES)
        return np.column_stack([words, order[places] * (stems[places] == own[:, None])])

    @property
    def key_count(self) -> int:
        return 2 * len(self.words) + 3 * AFFIX_BUCKETS

    def units(self, numbers: Ints) -> Floats:
        return unit_vectors(self.vectors[numbers])

    def describe(self, words: Sequence[str], rare_counts: Mapping[str, int | None]) -> WordFeatures:
        """`rare_counts` are those of the words that the model lacks."""
        facts = np.array([self._facts(word, rare_counts) for word in words]).reshape(-1, _FACTS)
        (numbers, proxies, counts), keys, shapes = facts.T[:3], facts[:, 3:8], facts[:, 8:]
        of_lemma = np.maximum(counts, self._lemma_counts[self.lemmas[numbers]])
        plain = np.column_stack([np.log1p(counts), np.log1p(of_lemma), shapes])
        likeness = self.units(proxies) * (0.72 * self.vectors.shape[1]) ** 0.5
        dense = np.concatenate([likeness, (plain - _CENTRES) / _SPREADS], axis=1, dtype=np.float32)
        return WordFeatures(
            numbers, proxies, counts, shapes[:, : len(Prosody._fields)], dense, keys
        )

    def _facts(self, word: str, rare_counts: Mapping[str, int | None]) -> tuple[int, ...]:
        number, size = self.numbers.get(word, UNKNOWN), len(self.words)
        proxy = number or self._proxy(word)
        count = self.counts.item(number) if number else rare_counts.get(word) or 0
        affixes = (
            2 * size + place * AFFIX_BUCKETS + zlib.crc32(part.encode()) % AFFIX_BUCKETS
            for place, part in enumerate((word[:3], word[:5], word[-3:]))
        )
        keys = number, size + self.lemmas.item(proxy), *affixes
        shape = *prosody(word, self.language), len(word), word[:1] in "aeiou"
        return number, proxy, count, *keys, *shape

    def _proxy(self, word: str) -> int:
        """Another form of the word, its kind ("brandy" for "armagnac"), or a compound's head."""
        forms = (word.rpartition("-")[2], *possible_lemmas(word, self.language), f"{word}s")
        kinds = (look_up("kinds", own) for own in (word, *forms) if self.language == ENGLISH)
        heads = (word[start:] for start in range(3, min(len(word), 40) - _SHORTEST_HEAD + 1))
        return next(filter(None, map(self.numbers.get, chain(forms, kinds, heads))), UNKNOWN)
