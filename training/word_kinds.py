"""Find a known word that can stand for each rare one, for binolex/data/kinds.zip.

A noun takes its kind from WordNet. Any other word takes the one that best fills its places.
"""

from collections.abc import Iterator
from itertools import compress, pairwise
from pathlib import Path

import numpy as np

import binolex
from binolex.arrays import unit_rows
from binolex.bundled import save_table
from binolex.index.text import StoredText, word_counts
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.spelling import is_letters
from binolex.usage.model import usage_model
from binolex.usage.predicted_vectors import predicted_vectors

LEAST_COUNT = 4
STAND_INS = slice(300, 30_000)  # by frequency: neither function words nor rare ones
HYPERNYMS = ("@", "@i")
MOST_STEPS = 2  # up WordNet, beyond which a kind is too wide to tell anything


def wordnet_kinds(folder: Path, known: set[str]) -> dict[str, str]:
    """For each noun's first sense, a known synonym or kind. wndb(5WN) has the format."""
    names, parents = {}, {}
    for offset, _, _, size, *rest in _entries(folder / "data.noun"):
        names[offset] = [name.lower() for name in rest[: 2 * int(size, 16) : 2]]
        parents[offset] = next((b for a, b in pairwise(rest) if a in HYPERNYMS), None)
    senses = {
        word: rest[-int(count) :] for word, _, count, *rest in _entries(folder / "index.noun")
    }

    def stand_ins(offset: str | None) -> Iterator[str]:
        """A word counts only in its own first sense, and a phrase by its last word."""
        for _ in range(MOST_STEPS + 1):
            for name in names.get(offset, ()):
                if (head := name.rpartition("_")[2]) in known and senses[name][0] == offset:
                    yield head
            offset = parents.get(offset)

    wanted = (word for word in senses if is_letters(word) and word not in known)
    found = {word: next(stand_ins(senses[word][0]), None) for word in wanted}
    return {word: kind for word, kind in found.items() if kind}


def _entries(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))


def substitutes(store: binolex.Store, known: set[str]) -> dict[str, str]:
    """The word whose own vectors are nearest to the mean of those that are predicted for it."""
    model, subcorpus = usage_model(store), text_subcorpus(store.select())
    counts = word_counts(subcorpus)
    # A like word helps to order plain words, and not names.
    in_lower_case = store.column(
        """SELECT word FROM types JOIN type_counts ON type_id = id WHERE form = word
        GROUP BY word HAVING sum(count) >= ?""",
        [LEAST_COUNT],
    )
    rare = [word for word in in_lower_case if word not in known and is_letters(word)]
    predicted = predicted_vectors(model, StoredText(subcorpus), {w: counts[w] for w in rare})
    rare, predicted = list(compress(rare, predicted.any(axis=1))), predicted[predicted.any(axis=1)]
    options = [n for n in range(model.known)[STAND_INS] if model.words[n] in known]
    vectors = unit_rows(model.meanings.both[options])
    parts = np.array_split(predicted, len(predicted) // 2000 + 1)
    best = np.concatenate([(part @ vectors.T).argmax(axis=1) for part in parts])
    return {word: model.words[options[n]] for word, n in zip(rare, best.tolist(), strict=True)}


def save_kinds(store: binolex.Store, known: set[str], wordnet: Path) -> None:
    """`known` are the words of the order model."""
    save_table("kinds", substitutes(store, known) | wordnet_kinds(wordnet, known))
