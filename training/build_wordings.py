"""Count the set phrases that the detector passes over, for binolex/data/wordings.zip.

These are pairs with a small word ("one or more"), idioms ("up and running") and lists of three
words. They are counted by the letter, so a rare order is rare even as an accident.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import binolex
from binolex.arrays import Ints
from binolex.bundled import save_table
from binolex.checking.settled import wording_key
from binolex.index.patterns import search_for
from binolex.index.text import Lexicon, StoredText, word_counts
from binolex.records import Words
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.function_words import is_function_word
from binolex.text.items import DETERMINERS
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import can_be_conjunct

# Each with the places of its words.
LISTS = [
    ('[word!=","] [] "," [] "and|or"%c []', (1, 3, 5)),
    ('[word!=","] [] "," [] "," "and|or"%c []', (1, 3, 6)),
    ('[word!=","] [] "," [] "," [] "[.;:!?)]"', (1, 3, 5)),
]
LEAST_FOR_A_PAIR, LEAST_FOR_A_LIST = 15, 6  # documents with the usual order
LEAST_PAIR_SHARE, LEAST_LIST_SHARE = 0.97, 0.75
LEAST_GENRES = 2
# Most small words meet at a conjunction only where a clause ends: "saw him and then left". A real
# pair is one that the detector finds in this share of its uses, or one of quantifiers.
LEAST_DETECTED_SHARE = 0.1
# An idiom has this share of its rarer word's uses. It often ends a clause, unlike the start of a
# longer phrase, such as "hurricanes and tropical".
LEAST_IDIOM_SHARE, LEAST_FINAL_SHARE = 0.005, 0.15
_QUANTIFIERS = """all any both each every few fewer less little many more most no none not one only
several some whether"""
QUANTIFIERS = frozenset(_QUANTIFIERS.split())
_NO_ITEM = "and or nor but of it is was be have has had having may other just then you us hundred"
NO_ITEM = DETERMINERS.union(_NO_ITEM.split()) - {"his", "her"}


class Use(NamedTuple):
    document: int
    is_final: bool  # whether punctuation follows


Orders = dict[Words, list[Use]]


class Text:
    def __init__(self, store: binolex.Store) -> None:
        subcorpus = text_subcorpus(store.select())
        self._text, self._words = StoredText(subcorpus), Lexicon(store)
        self._tags = Lexicon(store, {"": 0, "PUNCT": 1}, "pos")
        self.frequencies = word_counts(subcorpus)
        self._genres = {
            document: group.value for group in subcorpus.groups("genre") for document in group.sizes
        }

    def matches(self, pattern: str, places: tuple[int, ...]) -> Ints:
        """A row for each: its words' numbers, its document, and whether it is final."""
        rows = []
        for spans in search_for(self._text, pattern).spans():
            words = self._words.numbers(spans.run.types_at(spans.starts[:, None] + places))
            is_final = self._tags.numbers(spans.run.types_at(spans.ends)) <= 1
            documents = self._text.documents_of(spans.sentences)
            rows.append(np.column_stack([words, documents, is_final]))
        return np.vstack(rows)

    def settled(self, rows: Ints, least: int, share: float) -> Iterator[tuple[Words, Orders]]:
        """The sets of words that have a usual order, each with that order."""
        sets = np.sort(rows[:, :-2])
        _, slots, counts = np.unique(sets, axis=0, return_inverse=True, return_counts=True)
        found: dict[int, Orders] = defaultdict(lambda: defaultdict(list))
        words, kept = self._words.words, counts[slots] >= least
        for slot, row in zip(slots[kept].tolist(), rows[kept].tolist(), strict=True):
            found[slot][tuple(words[number] for number in row[:-2])].append(Use(*row[-2:]))
        for orders in found.values():
            spread = {order: documents_of(uses) for order, uses in orders.items()}
            usual = max(sorted(spread), key=lambda order: len(spread[order]))
            is_usual = len(spread[usual]) >= max(least, share * sum(map(len, spread.values())))
            genres = {self._genres.get(document) for document in spread[usual]}
            if is_usual and len(genres) >= LEAST_GENRES and are_items(usual):
                yield usual, orders


def documents_of(uses: list[Use]) -> set[int]:
    return {use.document for use in uses}


def are_items(words: Words) -> bool:
    are_words = all(len(word) > 1 and can_be_conjunct(word) for word in words)
    return are_words and len(set(words)) == len(words) and NO_ITEM.isdisjoint(words)


def has_small_word(words: Words) -> bool:
    return any(is_function_word(word, ENGLISH) for word in words)


def is_wanted(pair: Words, uses: list[Use], role: str, text: Text, starter: binolex.Store) -> bool:
    is_an_idiom = len(uses) >= LEAST_IDIOM_SHARE * min(text.frequencies[word] for word in pair)
    is_an_idiom &= sum(use.is_final for use in uses) >= LEAST_FINAL_SHARE * len(uses)
    if not (is_an_idiom or has_small_word(pair)):
        return False
    detected = binolex.order(starter, *pair, counted=binolex.Counted(role)).count_ab or 0
    is_detected = detected >= LEAST_DETECTED_SHARE * len(uses)
    if has_small_word(pair):
        return is_an_idiom or is_detected or QUANTIFIERS.issuperset(pair)
    return not is_detected  # or the starter's own counts serve


def entry(orders: Orders) -> dict[str, tuple[int, int]]:
    """By the places of its words in the alphabet, each order's uses and documents."""
    return {
        "".join(str(sorted(order).index(word)) for word in order): (
            len(own),
            len(documents_of(own)),
        )
        for order, own in sorted(orders.items())
    }


def wordings(store: binolex.Store, starter: binolex.Store) -> dict[str, object]:
    text, table = Text(store), dict[str, object]()
    for conjunction, role in conjunctions(ENGLISH).items():
        rows = text.matches(f'[pos!="PUNCT"] "{conjunction}"%c [pos!="PUNCT"]', (0, 2))
        for usual, orders in text.settled(rows, LEAST_FOR_A_PAIR, LEAST_PAIR_SHARE):
            if is_wanted(usual, orders[usual], role, text, starter):
                table[wording_key(usual, role)] = entry(orders)
    rows = np.vstack([text.matches(*own) for own in LISTS])
    for usual, orders in text.settled(rows, LEAST_FOR_A_LIST, LEAST_LIST_SHARE):
        if not has_small_word(usual):
            table[wording_key(usual, "and")] = entry(orders)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    with binolex.open_store(parser.parse_args().store) as store, binolex.open_starter() as starter:
        save_table("wordings", wordings(store, starter))


if __name__ == "__main__":
    main()
