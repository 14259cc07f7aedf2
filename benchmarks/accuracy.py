"""The figures of docs/results.md that no `evaluate` command gives: an ablation, and `check`."""

import argparse
import tempfile
from pathlib import Path

import binolex
from binolex.corpus.extraction.detector import detect_binomials
from binolex.corpus.ingest.batches import parse_file
from binolex.corpus.readers.items import ReadOptions
from binolex.text.tokens import tokenise

ABLATIONS = {
    "nothing": {},
    "structural similarity": {"structure": False},
    "the loop": {"rounds": 1},
    "word form": {"word_form": False},
}


def ablation(gold: Path, folder: Path) -> None:
    print("| Without | Many-to-one | V-measure | Perplexity |\n|---|---|---|---|")
    with binolex.open_store(folder / "brown.db", create=True) as store:
        binolex.ingest(store, gold / "brown-train.tagged.xz")
        for name, options in ABLATIONS.items():
            binolex.build_classes(store, word_classes=45, **options)
            (classes,) = binolex.evaluate_classes(store, gold / "brown-train.tagged.xz")
            (gaps,) = binolex.evaluate_gaps(store, gold / "brown-gaps.tsv", baselines=False)
            figures = classes.many_to_one, classes.v_measure, gaps.perplexity
            print(f"| {name} |", *(f"{figure:.1f} |" for figure in figures))


def checking(source: Path, folder: Path) -> None:
    """Findings in edited text, and again once each binomial in its frozen order is turned round."""
    groups = parse_file(source, ReadOptions(), "en")
    tokens = tokenise([" ".join(s.text.split()) for group in groups for s in group.annotated])
    found = [t for t in detect_binomials(tokens) if t.is_counted and t.first.form != t.second.form]
    draft, swapped = folder / "draft.txt", []
    with binolex.open_starter() as store:
        draft.write_text("\n\n".join(tokens.texts), encoding="utf-8")
        clean = binolex.check(store, draft)
        pairs = [(token.first.form, token.second.form) for token in found]
        for token, answer in zip(
            found, binolex.order_pairs(store, pairs, model="backoff"), strict=True
        ):
            if answer.reversibility == "frozen" and answer.preferred == answer.a:
                text = tokens.texts[token.sentence]
                swapped.append(
                    f"{text[: token.char_start]}{answer.b} and {answer.a}{text[token.char_end :]}"
                )
        draft.write_text("\n\n".join(swapped), encoding="utf-8")
        caught = len({finding.line for finding in binolex.check(store, draft).findings})
    print(f"{source.name}: {len(clean.findings)} findings in {clean.binomials} binomials")
    print(f"{source.name}: {caught} of {len(swapped)} swapped binomials caught")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with gold/")
    gold = parser.parse_args().data / "gold"
    with tempfile.TemporaryDirectory() as name:
        for source in ("gum-dev.conllu.xz", "brown-dev.tagged.xz"):
            checking(gold / source, Path(name))
        ablation(gold, Path(name))


if __name__ == "__main__":
    main()
