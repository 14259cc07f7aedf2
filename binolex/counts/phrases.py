"""A phrase is a pair in all its spellings. This finds the one that two typed words belong to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from binolex.records import Unit, WordPair
from binolex.store.read import pairs
from binolex.store.read.pairs import Spelling, Use
from binolex.store.select.selection import Store
from binolex.text.lemmas import WORDS_OF_THEIR_OWN, possible_readings


def turned(pair: WordPair) -> WordPair:
    return pair[1], pair[0]


class Phrase(NamedTuple):
    """A pair of lemmas or of forms, with its uses in that order and in the other."""

    pair: WordPair
    forward: list[Use]
    backward: list[Use]

    @property
    def uses(self) -> list[Use]:
        return self.forward + self.backward

    @property
    def counts(self) -> tuple[int, int]:
        return sum(use.times for use in self.forward), sum(use.times for use in self.backward)

    @property
    def pos(self) -> str:
        """The commonest part of speech."""
        tags = Counter[str]()
        for use in self.uses:
            tags[use.pos] += use.times
        return max(sorted(tags), key=tags.__getitem__, default="")

    def turned(self) -> "Phrase":
        return Phrase(turned(self.pair), self.backward, self.forward)

    def spelled(self, forms: WordPair) -> "Phrase":
        forward = [use for use in self.forward if use.forms == forms]
        return Phrase(forms, forward, [use for use in self.backward if use.forms == turned(forms)])

    def spellings(self) -> Counter[WordPair]:
        """Each in the order of `pair`."""
        found: dict[WordPair, int] = defaultdict(int)
        for use in self.forward:
            found[use.first_form, use.second_form] += use.times
        for use in self.backward:
            found[use.second_form, use.first_form] += use.times
        return Counter(found)

    def commonest_forms(self) -> WordPair:
        found = self.spellings()
        return max(sorted(found, key=sorted), key=found.__getitem__, default=self.pair)


def phrases_in(uses: Iterable[Use], unit: Unit) -> dict[WordPair, Phrase]:
    """Each under its pair in alphabetical order."""
    found: dict[WordPair, Phrase] = {}
    for use in uses:
        first, second = use.lemmas if unit == "lemma" else use.forms
        pair = (first, second) if first < second else (second, first)
        phrase = found.get(pair) or found.setdefault(pair, Phrase(pair, [], []))
        (phrase.forward if first < second else phrase.backward).append(use)
    return found


class Identified(NamedTuple):
    """In the order typed. Words that the store never joins are their own lemmas."""

    lemmas: WordPair
    spellings: set[WordPair]
    plain_uses: int = 0  # in all the store's text
    other_uses: int = 0  # as names, or with hyphens


class PhraseFinder:
    """It looks at all the store's text, so that no selection can change what a phrase is."""

    def __init__(self, store: Store, language: str, role: str) -> None:
        self._store, self._language, self._role = store, language, role
        self._readings: dict[str, set[tuple[str, str]]] = {}
        self._latest: dict[WordPair, Identified] = {}

    def lemmas(self, word: str) -> list[str]:
        """Those that a word may have. The word itself is the last."""
        if word in WORDS_OF_THEIR_OWN:
            return [word]
        self._look_up([word])
        return [*sorted({lemma for lemma, _ in self._readings[word]} - {word}), word]

    def identify(self, wanted: Sequence[WordPair]) -> list[Identified]:
        """The last batch is remembered, since a question goes through it more than once."""
        if not all(pair in self._latest for pair in wanted):
            self._latest = dict(zip(wanted, self._identify(wanted), strict=True))
        return [self._latest[pair] for pair in wanted]

    def _identify(self, wanted: Sequence[WordPair]) -> list[Identified]:
        self._look_up(word for pair in wanted for word in pair)
        options = [list(product(self.lemmas(a), self.lemmas(b))) for a, b in wanted]
        asked = {order for listed in options for pair in listed for order in (pair, turned(pair))}
        held: dict[WordPair, list[Spelling]] = defaultdict(list)
        for found in pairs.spellings(self._store, self._language, self._role, sorted(asked)):
            held[found.lemmas].append(found)
            held[turned(found.lemmas)].append(found._replace(forms=turned(found.forms)))
        return [
            self._choose(typed, {pair: held[pair] for pair in listed if pair in held})
            for typed, listed in zip(wanted, options, strict=True)
        ]

    def _choose(self, typed: WordPair, options: dict[WordPair, list[Spelling]]) -> Identified:
        """The phrase with this spelling, or with these lemmas, or that it could be a form of."""
        ranked = []
        for lemmas, spellings in options.items():
            as_typed = sum(found.times for found in spellings if found.forms == typed)
            pos = max(sorted(spellings), key=lambda found: found.times).pos
            # "rights" has the lemma "right" only as a noun, so is no form of the adjective.
            fits = all(
                word == lemma or (lemma, pos) in self._readings[word]
                for word, lemma in zip(typed, lemmas, strict=True)
            )
            if as_typed or fits:
                total = sum(found.times for found in spellings)
                ranked.append((as_typed, lemmas == typed, total, sorted(lemmas), lemmas))
        if not ranked:
            return Identified(typed, set())
        *_, lemmas = max(ranked)
        uses = Counter[bool]()
        for found in options[lemmas]:
            uses[found.is_plain] += found.times
        return Identified(lemmas, {s.forms for s in options[lemmas]}, uses[True], uses[False])

    def _look_up(self, words: Iterable[str]) -> None:
        new: dict[str, set[tuple[str, str]]] = {w: set() for w in words if w not in self._readings}
        for word, lemma, pos in pairs.readings(self._store, new) if new else ():
            if pos != "X" or lemma != word:  # n-grams tell nothing of a word
                new[word].add((lemma, pos))
        # The lemmatiser is slow to load, so it is kept for words that the store lacks.
        self._readings |= {w: new[w] or possible_readings(w, self._language) for w in new}
