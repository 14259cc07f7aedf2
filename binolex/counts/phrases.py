"""A phrase is a set of items in all its spellings. This finds the one that typed items mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from binolex.records import Shape, Unit, WordPair, Words
from binolex.store.read import coordinations
from binolex.store.read.coordinations import StoredType, Use
from binolex.store.select.selection import Store
from binolex.text.items import as_pair, item_words, phrase_item
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import INFLECTING, WORDS_OF_THEIR_OWN


class Phrase(NamedTuple):
    """Some lemmas or forms, with their uses in that order, and those in any other."""

    items: Words
    forward: list[Use]
    backward: list[Use]

    @classmethod
    def of(cls, items: Words, uses: Sequence[Use], unit: Unit) -> "Phrase":
        found = cls(items, [], [])
        for use in uses:
            own = use.lemmas if unit == "lemma" else use.forms
            (found.forward if own == items else found.backward).append(use)
        return found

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
        """The same pair in the other order. It does not suit a list."""
        return Phrase(self.items[::-1], self.backward, self.forward)

    def spelled(self, forms: Words) -> "Phrase":
        wanted = set(forms)
        return Phrase.of(forms, [use for use in self.uses if wanted.issuperset(use.forms)], "form")

    def orders(self, unit: Unit) -> Counter[Words]:
        found = Counter[Words]()
        for use in self.uses:
            found[use.lemmas if unit == "lemma" else use.forms] += use.times
        return found

    def spellings(self) -> Counter[Words]:
        """The count of each spelling, with its forms put in the order of `items`."""
        found: dict[Words, int] = defaultdict(int)
        for use in self.forward:
            found[use.forms] += use.times
        for use in self.backward:
            found[use.forms[::-1] if len(use.forms) == 2 else self._rearranged(use)] += use.times
        return Counter(found)

    def _rearranged(self, use: Use) -> Words:
        form_of = dict(zip(use.forms + use.lemmas, use.forms * 2, strict=True))
        return tuple(map(form_of.__getitem__, self.items))

    def commonest_forms(self) -> Words:
        found = self.spellings()
        return max(sorted(found, key=sorted), key=found.__getitem__, default=self.items)

    def commonest_pair(self) -> WordPair:
        return as_pair(self.commonest_forms())


def phrases_in(uses: Iterable[Use], unit: Unit) -> dict[Words, Phrase]:
    """Groups uses into phrases. A phrase's key is its items in alphabetical order."""
    by_order: dict[Words, list[Use]] = defaultdict(list)
    for use in uses:
        by_order[use.lemmas if unit == "lemma" else use.forms].append(use)
    found: dict[Words, Phrase] = {}
    for order, own in by_order.items():
        items = tuple(sorted(order))
        phrase = found.setdefault(items, Phrase(items, [], []))
        (phrase.forward if order == items else phrase.backward).extend(own)
    return found


class Identified(NamedTuple):
    """The phrase that some typed items belong to, with its lemmas and spellings in their order.

    Items that the store never joins are their own lemmas. The counts are of all the store's text.
    A use in a frame, as in "the cat and the dog", is only in `framed_uses`.
    """

    lemmas: Words
    spellings: set[Words]
    plain_uses: int = 0
    other_uses: int = 0  # as names, or with hyphens
    framed_uses: int = 0
    uses_in_order: int = 0  # of the plain ones and the others, those in the order typed

    @property
    def is_stored(self) -> bool:
        return bool(self.spellings or self.framed_uses)


class PhraseFinder:
    """Finds typed items in all the store's text, so that no selection changes what a phrase is."""

    def __init__(self, store: Store, language: str, role: str) -> None:
        self._store, self._language, self._role = store, language, role
        self._readings: dict[str, set[tuple[str, str]]] = {}
        self._latest: dict[Words, Identified] = {}

    def lemmas(self, item: str) -> list[str]:
        """The lemmas that an item may have, and last the item itself: "leaf", "leave", "leaves"."""
        if item in WORDS_OF_THEIR_OWN:
            return [item]
        self._look_up([item])
        return [*sorted({lemma for lemma, _ in self._readings[item]} - {item}), item]

    def identify(self, wanted: Sequence[Words]) -> list[Identified]:
        """The last batch is remembered, since a question goes through it more than once."""
        latest = self._latest  # which another thread may replace
        if not all(items in latest for items in wanted):
            latest = self._latest = dict(zip(wanted, self._identify(wanted), strict=True))
        return [latest[items] for items in wanted]

    def _identify(self, wanted: Sequence[Words]) -> list[Identified]:
        self._look_up(item for items in wanted for item in items)
        options = [coordinations.combinations_of(map(self.lemmas, items)) for items in wanted]
        types = coordinations.types_of(
            self._store,
            (lemmas for listed in options for lemmas in listed),
            f"shape != {Shape.ECHO:d} AND {coordinations.role_sql(self._store, self._role)}",
        )
        totals = coordinations.totals_in_text(self._store, types, self._language)
        held: dict[Words, dict[StoredType, int]] = defaultdict(dict)
        for own in (own for own in types if own.id in totals):
            held[tuple(sorted(own.lemmas))][own] = totals[own.id]
        return [
            self._choose(typed, {lemmas: held.get(tuple(sorted(lemmas)), {}) for lemmas in listed})
            for typed, listed in zip(wanted, options, strict=True)
        ]

    def _choose(self, typed: Words, options: dict[Words, dict[StoredType, int]]) -> Identified:
        """The phrase with this spelling, or with these lemmas, or that it could be a form of."""
        ranked = []
        for lemmas, types in ((lemmas, types) for lemmas, types in options.items() if types):
            unframed = {own: n for own, n in types.items() if own.shape != Shape.FRAMED}
            deciding = unframed or types
            as_typed = sum(n for own, n in deciding.items() if own.forms_for(lemmas) == typed)
            _, pos = max((n, own.pos) for own, n in deciding.items())
            # "rights" has the lemma "right" only as a noun, so is no form of the adjective.
            fits = all(
                item == lemma or (lemma, pos) in self._readings[item]
                for item, lemma in zip(typed, lemmas, strict=True)
            )
            if as_typed or fits:
                merit = bool(unframed), as_typed, lemmas == typed, sum(deciding.values())
                ranked.append((merit, sorted(lemmas), lemmas))
        if not ranked:
            return Identified(typed, set())
        *_, lemmas = max(ranked)
        spellings, uses = set(), [0, 0, 0, 0]
        for own, times in options[lemmas].items():
            is_framed = own.shape == Shape.FRAMED
            spellings |= set() if is_framed else {own.forms_for(lemmas)}
            uses[2 if is_framed else bool(own.kind)] += times
            uses[3] += times if own.lemmas == lemmas and not is_framed else 0
        return Identified(lemmas, spellings, *uses)

    def _look_up(self, items: Iterable[str]) -> None:
        new = {item: item_words(item) for item in items if item not in self._readings}
        if not new:
            return
        stored: dict[str, set[tuple[str, str]]] = defaultdict(set)
        heads = [words[-1] for words in new.values()]
        for item, lemma, pos in coordinations.readings(self._store, {*new, *heads}):
            if pos and (pos != "X" or lemma != item):  # n-grams tell nothing of a word
                stored[item].add((lemma, pos))
        for item, (*modifiers, head) in new.items():
            found = set(stored[item])
            if self._language == ENGLISH and head != item:
                as_head = stored[head] and {*stored[head], (head, "PROPN")}
                found |= {(" ".join([*modifiers, lemma]), pos) for lemma, pos in as_head}
            # The lemmatiser is slow to load, so it is kept for words that the store lacks.
            self._readings[item] = found or {
                phrase_item(item, pos, self._language)[1:3] for pos in (*INFLECTING, "PROPN")
            }
