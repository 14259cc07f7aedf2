"""Finds the words and phrases of a selection that tell nothing about any one person."""

import re
from collections.abc import Iterable

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.records import Coverage
from binolex.store.read import tokens
from binolex.store.read.coordinations import IN_DOCUMENTS
from binolex.store.read.sentences import first_sentences
from binolex.store.select.subcorpus import Subcorpus
from binolex.store.sources.records import sources_where, unkept_counts
from binolex.text.function_words import is_function_word
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import is_known
from binolex.text.vocabulary import lower_case_words

LEAST_DOCUMENTS = 3  # each with a sentence of its own, for anything but an ordinary word

_ADDRESS_OR_NUMBER = re.compile(r"\w@|://|^www\.|(?:\d\D*){5}")


def is_ordinary(word: str, language: str) -> bool:
    """Whether a dictionary has it, or each of its parts, in lower case."""
    if not any(map(str.isalnum, word)) or is_function_word(word, language):
        return True
    parts = word.removesuffix("'s").strip("-.'").split("-")
    if language == ENGLISH:
        return lower_case_words().often.issuperset(parts)
    return all(part.isalpha() and is_known(part, language) for part in parts)


class _Spread:
    """Finds the words that occur with enough different values: documents, or sentences."""

    def __init__(self) -> None:
        self._seen = np.zeros(0, np.uint64)

    def add(self, words: Ints, values: Ints, is_open: Flags) -> Ints:
        """Returns the words that now have enough."""
        kept = self._seen[is_open[self._seen >> 32]]
        new = words.astype(np.uint64) << 32 | values.astype(np.uint32)
        self._seen = np.unique(np.concatenate([kept, new]))
        known, counts = np.unique(self._seen >> 32, return_counts=True)
        enough: Ints = known[counts >= LEAST_DOCUMENTS]
        return enough


def safe_words(subcorpus: Subcorpus) -> set[str]:
    """Of one corpus: ordinary words that are not written only as names, and widespread ones."""
    numbers: dict[str, int] = {}
    rows = list(subcorpus.store.rows("SELECT id, word, form = word FROM types"))
    ids = [row[0] for row in rows]
    word_of, is_lower = np.zeros((2, max(ids, default=0) + 1), np.int32)
    word_of[ids] = [numbers.setdefault(word, len(numbers)) for _, word, _ in rows]
    is_lower[ids] = [row[2] for row in rows]
    words, language = [*numbers, ""], subcorpus.language
    ordinary = np.array([is_ordinary(word, language) for word in words])
    is_safe = np.array([is_function_word(word, language) for word in words])
    is_open = ~is_safe & np.array([not _ADDRESS_OR_NUMBER.search(word) for word in words])

    in_documents, in_sentences = _Spread(), _Spread()
    starts, _ = first_sentences(subcorpus)
    weights = np.random.default_rng(0).integers(0, 2**32, len(words), np.uint32)
    for run in tokens.selected_runs(subcorpus):
        met = word_of[run.types]
        is_plain = is_lower[run.types].astype(bool)
        is_plain[run.starts] = True
        is_plain[run.edges] = False
        is_safe[met[is_plain & ordinary[met]]] = True
        is_open &= ~is_safe
        places = np.flatnonzero(is_open[met] & (run.types > 0))
        sentences = run.numbers_at(places)
        documents = np.searchsorted(starts, run.sentences, side="right")[sentences]
        wordings = np.add.reduceat(weights[met], run.starts)[sentences]
        enough = in_documents.add(met[places], documents, is_open)
        is_safe[np.intersect1d(enough, in_sentences.add(met[places], wordings, is_open))] = True

    for types, was_sifted in _words_without_text(subcorpus):
        met = word_of[types]
        is_safe[met[was_sifted | (ordinary[met] & is_lower[types].astype(bool))]] = True
    return {words[number] for number in np.flatnonzero(is_safe).tolist()}


def _words_without_text(subcorpus: Subcorpus) -> Iterable[tuple[list[int], bool]]:
    """For each source, the types that it only counts, and whether its rare words are gone."""
    for source in sources_where(subcorpus.store, subcorpus.in_corpora, []):
        types, _ = unkept_counts(subcorpus.store.connection, source.id)
        yield types, not source.holds & Coverage.RARE_WORDS


def widespread_sets(subcorpus: Subcorpus) -> set[int]:
    """The keys of the coordinations that several documents have, in sentences of their own."""
    return set(
        subcorpus.store.column(
            f"""SELECT key FROM coordination_types AS own CROSS JOIN uses ON type_id = own.id
            {IN_DOCUMENTS} WHERE {subcorpus.selected} GROUP BY key
            HAVING min(count(DISTINCT document_id), count(DISTINCT fingerprint)) >= ?
                OR max(source_id IN (SELECT id FROM sources WHERE format = 'abridged'))""",
            [LEAST_DOCUMENTS],
        )
    )
