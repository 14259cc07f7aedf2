"""Rebuild the starter store. docs/starter.md says where its texts come from.

python training/build_starter.py CORPORA MODERN TRIGRAMS.tsv NOTICE.txt WORDNET --work work.db
"""

import argparse
import csv
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from abridging import Cutoffs, abridge
from fit_ranks import fit_ranks
from texts import CORPORA, MODERN, files_in, period_of
from word_kinds import save_kinds
from xopen import xopen

import binolex
from binolex.arrays import unpack_words
from binolex.bundled import STARTER
from binolex.store.models.records import find_model, load_array, load_arrays, save_model

ORIGIN = "317 million words, mostly since 1990"
LICENCE = (
    f"counts and weights from {', '.join(dict.fromkeys((MODERN | CORPORA).values()))}, and CMU "
    "Sphinx's language model (Carnegie Mellon University and Alpha Cephei; BSD, whose notice is "
    "in the order model's settings)"
)
CUTOFFS = Cutoffs(words=7, names=15, other_conjunctions=12, adjectives=25, phrases=4)
MOST_BYTES = 60_000_000


def write_periods(files: list[Path], sheet: Path) -> None:
    with sheet.open("w", encoding="utf-8", newline="") as output:
        rows = csv.writer(output)
        rows.writerow(["id", "period"])
        for path in files:
            with xopen(path, encoding="utf-8") as lines:
                for document in map(json.loads, lines):
                    rows.writerow([document["id"], period_of(document)])


def ingest(store: binolex.Store, corpora: list[Path], modern: list[Path]) -> None:
    described = {"corpus": "starter", "origin": ORIGIN, "licence": LICENCE, "jobs": 2}
    with TemporaryDirectory() as folder:
        write_periods(corpora, periods := Path(folder, "periods.csv"))
        outcomes = binolex.ingest(store, corpora, metadata=periods, **described)
    outcomes += binolex.ingest(store, modern, fields={"period": "modern"}, **described)
    if failed := [outcome.note for outcome in outcomes if outcome.status == "failed"]:
        raise SystemExit("\n".join(failed))


def build(store: binolex.Store, trigrams: Path, notice: str, wordnet: Path) -> set[str]:
    """Returns the words that the order model knows."""
    strata = {"balance": "genre", "older": "period=older"}
    binolex.build_order(store, reference=trigrams, **strata)
    binolex.build_order(store, adjectives=True, **strata)
    words = set(unpack_words(load_array(store, find_model(store, "order"), "words")))
    save_kinds(store, words, wordnet)
    # With no weights of its own, it has those of fit_mixing.py.
    change_settings(store, "order", weights={}, notice=re.sub(r"\s+", " ", notice).strip())
    weights = dict.fromkeys(("analogy", "combined"), fit_ranks(store))
    change_settings(store, "adjectives", weights=weights)
    return words


def change_settings(store: binolex.Store, kind: str, **settings: object) -> None:
    record = find_model(store, kind)
    arrays = load_arrays(store, record)
    record.settings.update(settings)
    save_model(store, record, arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("modern", type=Path)
    parser.add_argument("trigrams", type=Path, help="of CMU Sphinx")
    parser.add_argument("notice", type=Path, help="Sphinx's licence")
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun")
    parser.add_argument("--work", type=Path, required=True, help="the whole store, of about 6 GB")
    parser.add_argument("--output", type=Path, default=STARTER)
    args = parser.parse_args()
    with binolex.open_store(args.work, create=True) as store:
        ingest(store, files_in(args.corpora, CORPORA), files_in(args.modern, MODERN))
        words = build(store, args.trigrams, args.notice.read_text(encoding="utf-8"), args.wordnet)
        abridge(store, args.output, "period", words, CUTOFFS)
    if (size := args.output.stat().st_size) > MOST_BYTES:
        raise SystemExit(f"The starter has {size:,} bytes. Raise the cutoffs.")


if __name__ == "__main__":
    main()
