"""The texts of the starter, their terms, and which of them may lend it sentences."""

from pathlib import Path
from typing import NamedTuple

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
    "everyday": "Tatoeba's contributors (CC BY 2.0 FR), Common Voice (CC0), Pratham Books (CC BY)",
}


class Quotable(NamedTuple):
    """Documents whose sentences may be passed on."""

    file: str  # the start of its name
    ids: str  # the start of theirs
    credit: str
    terms: str
    words: int  # to take for the sample


_OANC = "Open American National Corpus", "open, with credit to the ANC project"
# In the order of the sample, whose first lines a concordance shows.
QUOTABLE = [
    Quotable("everyday", "stories", "Pratham Books", "CC BY", 160_000),
    Quotable("textbooks", "", "OpenStax", "CC BY 3.0", 360_000),
    Quotable("oanc", "travel_guides", *_OANC, 270_000),
    Quotable("white-house", "", "the White House", "US government work", 330_000),
    Quotable("government-blog", "", "Digital.gov", "CC0", 190_000),
    Quotable("oanc", "non-fiction", *_OANC, 170_000),
    Quotable("oanc", "government", *_OANC, 130_000),
    Quotable("everyday", "common-voice", "Common Voice", "CC0", 300_000),
    Quotable("recipes", "", "Public Domain Recipes", "Unlicense", 70_000),
    Quotable("oanc", "plos", *_OANC, 80_000),
    Quotable("oanc", "911report", *_OANC, 60_000),
    Quotable("medicine", "", "PubMed Central", "CC BY or CC0", 50_000),
    Quotable("oanc", "biomed", *_OANC, 30_000),
    Quotable("speeches", "", "a US president's address", "public domain", 80_000),
    Quotable("books-1900", "", "", "public domain", 320_000),
    Quotable("books-1860", "", "", "public domain", 170_000),
    Quotable("books-1700", "", "", "public domain", 130_000),
]
OLDER_BEFORE, UNDATED_OLDER_GENRE = 1950, "gcide"  # which is Webster's dictionary of 1913


def files_in(folder: Path, names: dict[str, str]) -> list[Path]:
    found = {path.name.partition(".")[0]: path for path in folder.glob("*.jsonl*")}
    if missing := names.keys() - found.keys():
        raise SystemExit(f"{folder} lacks {', '.join(sorted(missing))}.")
    return [found[name] for name in names]


def period_of(document: dict) -> str:
    is_older = document.get("year", OLDER_BEFORE) < OLDER_BEFORE
    return "older" if is_older or document["genre"] == UNDATED_OLDER_GENRE else "modern"


def quotable(file: str, document: str) -> Quotable | None:
    matches = (
        own for own in QUOTABLE if file.startswith(own.file) and document.startswith(own.ids)
    )
    return next(matches, None)
