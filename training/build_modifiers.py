"""List the adjectives that describe, with their compounds, for binolex/data/modifiers.zip.

An order that goes against the ranks, and that edited text has all the same, is no slip. Mostly the
second word makes a compound with the noun ("public high school"), or with the first ("steel grey").
"""

import argparse
from collections.abc import Iterator

import numpy as np
from fit_ranks import DESCRIPTIVE

import binolex
from binolex.arrays import Flags, Ints
from binolex.bundled import save_table
from binolex.checking.adjective_order import SURE_GAP
from binolex.checking.modifier_words import MATERIALS, Descriptive, kinds, rank_of
from binolex.index.patterns import search_for
from binolex.index.text import Lexicon, StoredText
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.function_words import is_function_word
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.quantities import valued_words
from binolex.text.vocabulary import is_usually_lower_case

DEGREE = "very|so|too|quite|really|rather|pretty|more|most _ADJ"
LEAST_USES = 15  # before a noun
# An adjective describes if it is at home in descriptive text, or takes words of degree.
LEAST_DESCRIPTIVE_SHARE, LEAST_GRADED_SHARE = 0.18, 0.2
# These point, place or count, and may stand anywhere in the phrase.
POINTING = """actual back bottom certain common customary different due entire following front full
further general inner last left like lower main mere middle multiple next normal ordinary original
outer own particular present previous proper real rear regular right same similar single special
specific top true typical upper usual various very whole"""
LEAST_DOCUMENTS = 2
LEAST_COMPOUND_SHARE = 0.002  # of an adjective's uses with a noun, those after a classifier
LEAST_ORDER_SHARE = 0.1  # of two modifiers' uses


def matches(text: StoredText, lexicon: Lexicon, pattern: str, length: int) -> Ints:
    """A row for each: its words' numbers, and then its document. A document has each once."""
    rows = []
    for spans in search_for(text, pattern).spans():
        words = lexicon.numbers(spans.run.types_at(spans.starts[:, None] + np.arange(length)))
        rows.append(np.column_stack([words, text.documents_of(spans.sentences)]))
    return np.unique(np.vstack(rows).astype(np.int64), axis=0)


def describing(store: binolex.Store, lexicon: Lexicon, pairs: Ints, graded: Ints) -> Flags:
    descriptive = text_subcorpus(store.where(DESCRIPTIVE)).everything.ids
    uses = np.bincount(pairs[:, 0], minlength=len(lexicon))
    at_home = np.bincount(pairs[:, 0], np.isin(pairs[:, 2], descriptive), len(lexicon))
    with_degree = np.bincount(graded[:, 1], minlength=len(lexicon))
    is_free = (at_home >= LEAST_DESCRIPTIVE_SHARE * uses) | (
        with_degree >= LEAST_GRADED_SHARE * uses
    )
    flags = is_free & (uses >= LEAST_USES)
    excluded = {*POINTING.split(), *valued_words().numbers}
    for number, word in enumerate(lexicon.words):
        flags[number] = word in kinds() or (
            flags[number]
            and is_usually_lower_case(word)
            and not (word in excluded or is_function_word(word, ENGLISH))
            and lemmatise(word, "ADJ", ENGLISH) == word
        )
    return flags


def common(found: Ints, among: Ints, least_share: float) -> Iterator[tuple[int, int]]:
    """The pairs of numbers that `found` has in several documents, and in that share of `among`."""
    keys, counts = np.unique(np.unique(found, axis=0)[:, :2] @ [1 << 32, 1], return_counts=True)
    all_keys = np.sort(among[:, :2] @ [1 << 32, 1])
    totals = np.searchsorted(all_keys, keys, "right") - np.searchsorted(all_keys, keys)
    for key in keys[(counts >= LEAST_DOCUMENTS) & (counts >= least_share * totals)].tolist():
        yield divmod(key, 1 << 32)


def modifiers(store: binolex.Store) -> dict[str, Descriptive]:
    text, lexicon = StoredText(text_subcorpus(store.select())), Lexicon(store)
    pairs, graded = matches(text, lexicon, "_ADJ _NOUN", 2), matches(text, lexicon, DEGREE, 2)
    materials = "|".join(word for word, kind in kinds().items() if kind in MATERIALS)
    first = f'[pos="ADJ" | word="{materials}"%c]'
    triples = matches(text, lexicon, f'{first} [pos="ADJ"] [pos="NOUN"]', 3)
    words, describes = lexicon.words, describing(store, lexicon, pairs, graded)
    ranks = np.array(list(map(rank_of, words)))
    describes &= ~np.isnan(ranks)
    gaps = ranks[triples[:, 1]] - ranks[triples[:, 0]]
    against = triples[(gaps >= min(SURE_GAP.values())) & describes[triples[:, 1]]]

    table = {words[n]: Descriptive(nouns=[], after=[]) for n in np.flatnonzero(describes).tolist()}
    # "a plump little man" shows no compound, but "an American black bear" does.
    after_a_classifier = against[~describes[against[:, 0]]]
    for adjective, noun in common(after_a_classifier[:, 1:], pairs, LEAST_COMPOUND_SHARE):
        table[words[adjective]]["nouns"].append(words[noun])
    is_explained = [words[noun] in table[words[own]]["nouns"] for _, own, noun, _ in against]
    unexplained = against[~np.array(is_explained)][:, [1, 0, 3]]
    for adjective, before in common(unexplained, triples, LEAST_ORDER_SHARE):
        table[words[adjective]]["after"].append(words[before])
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    with binolex.open_store(parser.parse_args().store) as store:
        save_table("modifiers", modifiers(store))


if __name__ == "__main__":
    main()
