"""Count the set phrases that the detector passes over, for binolex/data/wordings.zip.

These are pairs with a small word ("one or more") and lists of three words ("hook, line and
sinker"). They are counted by the letter, so a rare order is rare even as an accident.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

import binolex
from binolex.arrays import Ints
from binolex.bundled import save_table
from binolex.checking.settled import wording_key
from binolex.index.patterns import search_for
from binolex.index.text import Lexicon, StoredText
from binolex.records import Words
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.function_words import is_function_word
from binolex.text.items import DETERMINERS
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import can_be_conjunct

# Each with the places of its words.
PAIR = '[pos!="PUNCT"] "{}"%c [pos!="PUNCT"]', (0, 2)
LISTS = [
    ('[word!=","] [] "," [] "and|or"%c []', (1, 3, 5)),
    ('[word!=","] [] "," [] "," "and|or"%c []', (1, 3, 6)),
    ('[word!=","] [] "," [] "," [] "[.;:!?)]"', (1, 3, 5)),
]
LEAST_FOR_A_PAIR, LEAST_FOR_A_LIST = 40, 5  # documents with the usual order
LEAST_GENRES = 2
LEAST_PAIR_SHARE, LEAST_LIST_SHARE = 0.97, 0.75
# Most small words meet at a conjunction only where a clause ends: "saw him and then left". A real
# pair is one that the detector sometimes finds, or one of quantifiers, which it never does.
LEAST_DETECTED_SHARE = 0.1
_QUANTIFIERS = """all any both each every few fewer less little many more most no none not one only
several some whether"""
QUANTIFIERS = frozenset(_QUANTIFIERS.split())
# Beside a conjunction, these nearly always start or end a clause.
_NO_ITEM = "and or nor but of it is was be have has had having may other just then you us"
NO_ITEM = DETERMINERS.union(_NO_ITEM.split()) - {"his", "her"}

Documents = dict[Words, list[int]]  # for each order, the document of each use


class Wordings:
    def __init__(self, store: binolex.Store) -> None:
        subcorpus = text_subcorpus(store.select())
        self._text, self._lexicon = StoredText(subcorpus), Lexicon(store)
        self._genres = {
            document: group.value for group in subcorpus.groups("genre") for document in group.sizes
        }

    def rows(self, pattern: str, places: tuple[int, ...]) -> Ints:
        rows = []
        for spans in search_for(self._text, pattern).spans():
            words = self._lexicon.numbers(spans.run.types_at(spans.starts[:, None] + places))
            rows.append(np.column_stack([words, self._text.documents_of(spans.sentences)]))
        return np.vstack(rows)

    def phrases(self, rows: Ints, least: int) -> Iterator[Documents]:
        """Each set of words that has at least so many uses."""
        _, slots, counts = np.unique(
            np.sort(rows[:, :-1]), axis=0, return_inverse=True, return_counts=True
        )
        found: dict[int, Documents] = defaultdict(lambda: defaultdict(list))
        words, kept = self._lexicon.words, counts[slots] >= least
        for slot, (*numbers, document) in zip(
            slots[kept].tolist(), rows[kept].tolist(), strict=True
        ):
            found[slot][tuple(words[number] for number in numbers)].append(document)
        return iter(found.values())

    def settled(self, orders: Documents, least: int, least_share: float) -> Words | None:
        """The usual order, if there is one."""
        spread = {order: set(documents) for order, documents in orders.items()}
        usual = max(sorted(spread), key=lambda order: len(spread[order]))
        documents, total = spread[usual], sum(map(len, spread.values()))
        are_items = len(set(usual)) == len(usual) and NO_ITEM.isdisjoint(usual)
        is_settled = (
            are_items
            and all(len(word) > 1 and can_be_conjunct(word) for word in usual)
            and len(documents) >= max(least, least_share * total)
            and len({self._genres.get(own) for own in documents}) >= LEAST_GENRES
        )
        return usual if is_settled else None


def entry(orders: Documents) -> dict[str, tuple[int, int]]:
    """By the places of its words in the alphabet, each order's uses and documents."""
    return {
        "".join(str(sorted(order).index(word)) for word in order): (len(own), len(set(own)))
        for order, own in sorted(orders.items())
    }


def small_words(words: Words) -> int:
    return sum(is_function_word(word, ENGLISH) for word in words)


def wordings(store: binolex.Store, starter: binolex.Store) -> dict[str, object]:
    found, table = Wordings(store), dict[str, object]()
    for conjunction, role in conjunctions(ENGLISH).items():
        rows = found.rows(PAIR[0].format(conjunction), PAIR[1])
        for orders in found.phrases(rows, LEAST_FOR_A_PAIR):
            usual = found.settled(orders, LEAST_FOR_A_PAIR, LEAST_PAIR_SHARE)
            if usual and small_words(usual):
                counted = binolex.order(starter, *usual, counted=binolex.Counted(role)).count_ab
                is_a_pair = (counted or 0) >= LEAST_DETECTED_SHARE * len(orders[usual])
                if is_a_pair or QUANTIFIERS.issuperset(usual):
                    table[wording_key(usual, role)] = entry(orders)
    rows = np.vstack([found.rows(*own) for own in LISTS])
    for orders in found.phrases(rows, LEAST_FOR_A_LIST):
        usual = found.settled(orders, LEAST_FOR_A_LIST, LEAST_LIST_SHARE)
        if usual and not small_words(usual):
            table[wording_key(usual, "and")] = entry(orders)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    with binolex.open_store(parser.parse_args().store) as store, binolex.open_starter() as starter:
        save_table("wordings", wordings(store, starter))


if __name__ == "__main__":
    main()
