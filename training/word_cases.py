"""Counts which English words are written in lower case, for binolex/data/cases.txt."""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from binolex.corpus.parsing import parse_file
from binolex.corpus.readers.items import ReadOptions
from binolex.text.vocabulary import CASES

LEAST_USES = 5
USUALLY, OFTEN = 0.8, 0.3


def count_uses(folder: Path) -> Counter[str]:
    """Only after a word in lower case, which no headline and no sentence's start has."""
    counts: Counter[str] = Counter()
    for path in sorted(folder.glob("*.jsonl*")):
        for parsed in parse_file(path, ReadOptions(), "en"):
            forms, ids = parsed.tokens.forms, parsed.tokens.ids
            follows_lower = np.array([form.islower() for form in forms])[ids[:-1]]
            follows_lower[parsed.tokens.ends[:-1] - 1] = False
            uses = np.bincount(ids[1:][follows_lower], minlength=len(forms))
            counts.update(dict(zip(forms, uses.tolist(), strict=True)))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder of JSON Lines")
    counts = count_uses(parser.parse_args().corpora)
    shares = {
        word: uses / (uses + counts[word.capitalize()] + counts[word.upper()])
        for word, uses in sorted(counts.items())
        if word.isalpha() and word.isascii() and word.islower() and uses >= LEAST_USES
    }
    usually = [word for word, share in shares.items() if share >= USUALLY]
    often = [word for word, share in shares.items() if OFTEN <= share < USUALLY]
    CASES.write_text("\n".join([*usually, "", *often, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
