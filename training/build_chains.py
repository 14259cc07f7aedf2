"""Find the runs of three items that lists keep in one order, for binolex/data/chains.zip.

The detector takes only lists with a conjunction, and no adjective with its adverb. So this reads
any short items between commas: "(poor, fair, good, very good)".
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import binolex
from binolex.bundled import save_table
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.items import DETERMINERS, PREPOSITIONS

LONGEST_LIST = 14
LEAST_WITNESSES, LEAST_FOR_OTHERS = 2, 3  # the first for single words in lower case
LEAST_AGREEMENT = 0.7
LEAST_AS_AN_ITEM = 3  # times inside a list, for two words at a list's end to be read as one item
FRAME = DETERMINERS | PREPOSITIONS | {"and", "or", "as"}
_NO_ITEM = """he she it they we you i is are was were said that which who but however too though etc
if any can may will even then when this there have has had be not other yes oh um uh yeah like so
sir"""
NO_ITEM = set(_NO_ITEM.split())
NOISE = re.compile(r""" ?\([^(),]{1,25}\)|["“”‘’']|\b\d\s?[=:)]\s?|\(\d\) """)
SEPARATOR = re.compile(
    r"[,;] (?:and |or |and/or |to )?| (?:and|or|and/or|[<>]) |(?<=[a-z])/(?=[a-z])"
)
WORDS = r"[A-Za-z][a-z-]*"
WHOLE = re.compile(rf"{WORDS}(?: {WORDS}){{0,2}}")
ENDING = re.compile(rf"(?:\b{WORDS} )?\b{WORDS}$")
START = re.compile(rf"{WORDS}(?: {WORDS})?\b")

Triple = tuple[str, str, str]


class Run(NamedTuple):
    first: str  # up to two words, of which the item may be only the last
    inner: list[str]
    last: str
    document: int


def item_of(piece: str) -> str | None:
    words = piece.split() if WHOLE.fullmatch(piece) else []
    while words and words[0].lower() in FRAME:
        del words[0]
    is_item = 0 < len(words) <= 2 and NO_ITEM.isdisjoint(map(str.lower, words))
    return " ".join(words) if is_item else None


def runs_in(sentence: str, document: int) -> Iterator[Run]:
    pieces, start = SEPARATOR.split(NOISE.sub("", sentence)), 0
    items = [None, *map(item_of, pieces[1:-1]), None]
    for end, item in enumerate(items):
        if item is None:
            if end - start > 1:
                first, last = ENDING.search(pieces[start][-40:]), START.match(pieces[end])
                yield Run(
                    first[0] if first else "",
                    items[start + 1 : end],
                    last[0] if last else "",
                    document,
                )
            start = end


def all_runs(text: binolex.Selection) -> Iterator[Run]:
    """Copies of a sentence are read once."""
    documents, seen = text_subcorpus(text).everything.sizes, set()
    rows = text.store.rows("SELECT text, document_id FROM sentences WHERE text GLOB '*[,/]*[,/ ]*'")
    for sentence, document in rows:
        if document in documents and (key := hash(sentence)) not in seen:
            seen.add(key)
            yield from runs_in(sentence, document)


def lists_of(runs: list[Run]) -> Iterator[tuple[list[str], int, bool]]:
    """Each with its document, and whether it is of names. Alphabetical ones are left out."""
    inside = Counter(item.lower() for run in runs for item in run.inner)

    def end_item(words: str, place: int) -> str | None:
        if not words or inside[words.lower()] >= LEAST_AS_AN_ITEM:
            return item_of(words)
        return (
            item_of(words) if words.split()[0].lower() in FRAME else item_of(words.split()[place])
        )

    for run in runs:
        written = list(filter(None, [end_item(run.first, -1), *run.inner, end_item(run.last, 0)]))
        items = list(dict.fromkeys(map(str.lower, written)))
        if 3 <= len(items) <= LONGEST_LIST and (len(items) == 3 or items != sorted(items)):
            yield items, run.document, not any(item.islower() for item in written)


def chains(lists: list[tuple[list[str], int, bool]]) -> dict[str, dict[str, int]]:
    """By the first item, the other two with their witnesses. A chain may be read backwards."""
    pairs = Counter(hash(frozenset(pair)) for items, *_ in lists for pair in combinations(items, 2))
    documents: dict[Triple, set[int]] = defaultdict(set)
    of_words = set()
    for items, document, are_names in lists:
        met = {pair for pair in combinations(items, 2) if pairs[hash(frozenset(pair))] > 1}
        for a, b, c in combinations(items, 3):
            if (a, b) in met and (b, c) in met and (a, c) in met:
                documents[a, b, c].add(document)
                of_words.update([] if are_names else [(a, b, c)])
    totals = Counter[frozenset[str]]()
    for triple, own in documents.items():
        totals[frozenset(triple)] += len(own)
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for (a, b, c), own in documents.items():
        backward = len(documents.get((c, b, a), ()))
        is_plain = (a, b, c) in of_words and " " not in a + b + c
        least = LEAST_WITNESSES if is_plain else LEAST_FOR_OTHERS
        is_agreed = len(own) + backward >= LEAST_AGREEMENT * totals[frozenset((a, b, c))]
        if len(own) >= least and (len(own), c) > (backward, a) and is_agreed:
            found[a][f"{b},{c}"] = len(own)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    with binolex.open_store(parser.parse_args().store) as store:
        runs = list(all_runs(store.where("lot>=100")))  # the rest is for measuring
    save_table("chains", chains(list(lists_of(runs))))


if __name__ == "__main__":
    main()
