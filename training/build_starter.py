"""Rebuild the starter store. docs/starter.md says where its texts come from.

python training/build_starter.py CORPORA MODERN TRIGRAMS.tsv NOTICE.txt --work work.db
"""

import argparse
import csv
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from abridging import Cutoffs, abridge
from xopen import xopen

import binolex
from binolex.arrays import unpack_words
from binolex.store.file.opening import STARTER
from binolex.store.models.records import find_model, load_arrays, save_model

# Each file, without its suffixes, and the terms of its text.
CORPORA = {
    **dict.fromkeys(
        ("books-1700-1859", "books-1860-1899", "books-1900-1929"), "public-domain books"
    ),
    "speeches": "US presidents' addresses",
    "oanc": "the Open American National Corpus (the ANC project)",
    "dictionaries": "WordNet 3.0 (Princeton University) and GCIDE (GPL)",
}
MODERN = {
    **{f"wikipedia-{part}": "Wikipedia (CC BY-SA)" for part in ("core", "new", "simple", "tail")},
    "wiktionary": "Wiktionary (CC BY-SA)",
    "wikinews": "Wikinews (CC BY)",
    "podcasts": "The Changelog (CC BY-SA 4.0)",
    "role-play": "CRD3 (CC BY-SA 4.0)",
    "united-nations": "the UN General Debate Corpus",
    "white-house": "White House speeches",
    "law": "Canada's laws (Open Government Licence, Canada)",
    "medicine": "PubMed Central (CC BY, CC0)",
    "health": "MedQuAD (CC BY 4.0)",
    "software": "Microsoft's Win32 manual (CC BY 4.0)",
    "government-blog": "Digital.gov (CC0)",
    "textbooks": "OpenStax (CC BY 3.0)",
    "recipes": "public-domain recipes",
}
ORIGIN = "311 million words, mostly since 1990"
LICENCE = (
    f"counts and weights from {', '.join(dict.fromkeys((MODERN | CORPORA).values()))}, and CMU "
    "Sphinx's language model (Carnegie Mellon University and Alpha Cephei; BSD, whose notice is "
    "in the order model's settings)"
)
OLDER_BEFORE, UNDATED_OLDER_GENRE = 1950, "gcide"  # which is Webster's dictionary of 1913
CUTOFFS = Cutoffs(words=7, names=12, other_conjunctions=12, adjectives=20, phrases=4)
MOST_BYTES = 48_000_000


def files_in(folder: Path, names: dict[str, str]) -> list[Path]:
    found = {path.name.partition(".")[0]: path for path in folder.glob("*.jsonl*")}
    if missing := names.keys() - found.keys():
        raise SystemExit(f"{folder} lacks {', '.join(sorted(missing))}.")
    return [found[name] for name in names]


def write_periods(files: list[Path], sheet: Path) -> None:
    with sheet.open("w", encoding="utf-8", newline="") as output:
        rows = csv.writer(output)
        rows.writerow(["id", "period"])
        for path in files:
            with xopen(path, encoding="utf-8") as lines:
                for document in map(json.loads, lines):
                    is_older = document.get("year", OLDER_BEFORE) < OLDER_BEFORE
                    is_older |= document["genre"] == UNDATED_OLDER_GENRE
                    rows.writerow([document["id"], "older" if is_older else "modern"])


def ingest(store: binolex.Store, corpora: list[Path], modern: list[Path]) -> None:
    described = {"corpus": "starter", "origin": ORIGIN, "licence": LICENCE, "jobs": 2}
    with TemporaryDirectory() as folder:
        write_periods(corpora, periods := Path(folder, "periods.csv"))
        outcomes = binolex.ingest(store, corpora, metadata=periods, **described)
    outcomes += binolex.ingest(store, modern, fields={"period": "modern"}, **described)
    if failed := [outcome.note for outcome in outcomes if outcome.status == "failed"]:
        raise SystemExit("\n".join(failed))


def build(store: binolex.Store, trigrams: Path, notice: str) -> set[str]:
    """Returns the words that the order model knows."""
    strata = {"balance": "genre", "older": "period=older"}
    binolex.build_order(store, reference=trigrams, **strata)
    binolex.build_order(store, adjectives=True, **strata)
    record = find_model(store, "order")
    arrays = load_arrays(store, record)
    record.settings["weights"] = {}  # so that it has those of fit_mixing.py
    record.settings["notice"] = re.sub(r"\s+", " ", notice).strip()
    save_model(store, record, arrays)
    return set(unpack_words(arrays["words"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("modern", type=Path)
    parser.add_argument("trigrams", type=Path, help="of CMU Sphinx")
    parser.add_argument("notice", type=Path, help="Sphinx's licence")
    parser.add_argument("--work", type=Path, required=True, help="the whole store, of about 6 GB")
    parser.add_argument("--output", type=Path, default=STARTER)
    args = parser.parse_args()
    with binolex.open_store(args.work, create=True) as store:
        ingest(store, files_in(args.corpora, CORPORA), files_in(args.modern, MODERN))
        words = build(store, args.trigrams, args.notice.read_text(encoding="utf-8"))
        abridge(store, args.output, "period", words, CUTOFFS)
    if (size := args.output.stat().st_size) > MOST_BYTES:
        raise SystemExit(f"The starter has {size:,} bytes. Raise the cutoffs.")


if __name__ == "__main__":
    main()
