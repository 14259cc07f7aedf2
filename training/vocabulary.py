"""Lists the commonest words, for binolex/data/vocabulary.txt. Then train all networks again."""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from word_vectors import read_tokens

from binolex.bundled import DATA
from binolex.text.vocabulary import vocabulary_key

SIZE, TEXT_STEP = 76_000, 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder of JSON Lines")
    counts = Counter[str]()
    for tokens in read_tokens(parser.parse_args().corpora, TEXT_STEP):
        for form, count in zip(tokens.forms, np.bincount(tokens.ids).tolist(), strict=True):
            counts[vocabulary_key(form)] += count
    words = ["<edge>", "<unknown>", *(word for word, _ in counts.most_common(SIZE)), ""]
    (DATA / "vocabulary.txt").write_text("\n".join(words), encoding="utf-8")


if __name__ == "__main__":
    main()
