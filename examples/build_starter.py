"""Rebuild the starter store: python examples/build_starter.py CORPORA GOLD.csv

docs/starter.md lists the corpora. The gold sheet only sets the ten mixing weights.
"""

import argparse
import tempfile
from pathlib import Path

import binolex
from binolex.store.models import delete_model
from binolex.store.opening import STARTER
from binolex.usage.model import usage_model

ORIGIN = (
    "65 million words: books of 1700-1929 (80%), American writing of about "
    "2000, dictionaries and speeches"
)
LICENCE = (
    "counts computed from public-domain books and speeches, the Open American National Corpus, "
    "WordNet 3.0 (Princeton University) and GCIDE"
)


def starter_words(store: binolex.Store) -> set[str]:
    """The order model's words, whose counts are the ones that answers quote."""
    return set(usage_model(store, vectors_suffice=True).words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--output", type=Path, default=STARTER)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        binolex.open_store(Path(folder, "all.db"), create=True) as store,
    ):
        binolex.ingest(
            store, args.corpora, corpus="starter", origin=ORIGIN, licence=LICENCE, jobs=2
        )
        print(binolex.build_order(store, gold=args.gold).weights)
        # The order model has the word vectors too, and the classes would not fit.
        with store.writing() as connection:
            delete_model(connection, "classes")
        words = starter_words(store)
        binolex.export(
            store, args.output, counts_only=True, keep=["id"], force=True, abridged_to=words
        )


if __name__ == "__main__":
    main()
