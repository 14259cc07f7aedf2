"""Sketches from a treebank's raw text, against its trees."""

import argparse
import lzma
import tempfile
from collections import Counter
from pathlib import Path

import binolex
from binolex.index.grammar import bundled_grammar

# For each relation: the trees' relations, the head's tag, and the dependent's.
GOLD = {
    "modifier": ({"amod", "compound"}, "NOUN", {"ADJ", "NOUN"}),
    "object": ({"obj"}, "VERB", {"NOUN"}),
    "subject": ({"nsubj"}, "VERB", {"NOUN"}),
}


def read_trees(path: Path) -> tuple[list[str], Counter[tuple[str, str, str]]]:
    """The sentences' texts, and the count of each relation between two lemmas."""
    texts, gold = [], Counter()
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = block.split("\n")
        texts += [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
        tokens = {row[0]: row for row in (line.split("\t") for line in lines) if row[0].isdigit()}
        for _, _, lemma, pos, _, _, head, relation, *_ in tokens.values():
            for name, (relations, head_tag, tags) in GOLD.items():
                if relation in relations and pos in tags and tokens[head][3] == head_tag:
                    gold[name, tokens[head][2].lower(), lemma.lower()] += 1
    return texts, gold


def scores(treebank: Path, grammar: Path) -> None:
    texts, gold = read_trees(treebank)
    found = Counter()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "raw.txt").write_text("\n\n".join(texts), encoding="utf-8")
        with binolex.open_store(Path(folder, "raw.db"), create=True) as store:
            binolex.ingest(store, Path(folder, "raw.txt"))
            heads = "SELECT DISTINCT lemma, pos FROM types WHERE pos IN ('NOUN', 'VERB')"
            for lemma, pos in list(store.rows(heads)):
                for row in binolex.sketch(
                    store, lemma, pos=pos, min_count=1, grammar=grammar, limit=0
                ):
                    if row.relation in GOLD and row.headword == lemma:
                        found[row.relation, lemma, row.word.lower()] = row.count
    for name in GOLD:
        right, given, wanted = (
            sum(count for key, count in own.items() if key[0] == name)
            for own in (found & gold, found, gold)
        )
        figures = right / given, right / wanted, 2 * right / (given + wanted)
        print(f"| {treebank.name} | {name} | {wanted:,} |", *(f"{own:.3f} |" for own in figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, nargs="+", help="CoNLL-U files, packed with xz")
    parser.add_argument("--grammar", type=Path, default=bundled_grammar("en"))
    args = parser.parse_args()
    print(
        "| Treebank | Relation | In the trees | Precision | Recall | F1 |",
        "|---" * 6 + "|",
        sep="\n",
    )
    for path in args.treebanks:
        scores(path, args.grammar)
