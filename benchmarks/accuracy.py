"""The figures of docs/results.md that no one `evaluate` command gives."""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import binolex
from binolex.evaluation.extraction import read_treebank
from binolex.text.spelling import fold
from binolex.text.tagging import raw_types
from binolex.text.tokens import number_tokens
from binolex.usage.queries.gap_files import read_gaps

HELD_OUT = ("gum-dev.conllu.xz", "brown-dev.tagged.xz")
ABLATIONS = {
    "nothing": {},
    "classes and vectors, in gaps": {"structure": False},
    "more than a word a side": {"left": 1, "right": 1},
    "the loop": {"rounds": 1},
    "word form": {"word_form": False},
}


def ablation(data: Path, folder: Path) -> None:
    gold = data / "gold"
    print("| Without | Many-to-one | V-measure | Class from context | Perplexity |")
    print("|---|---|---|---|---|")
    with binolex.open_store(folder / "brown.db", create=True) as store:
        binolex.ingest(store, gold / "brown-train.tagged.xz")
        for name, options in ABLATIONS.items():
            binolex.build_classes(store, word_classes=45, **options)
            (classes,) = binolex.evaluate_classes(store, gold / "brown-train.tagged.xz")
            (gaps,) = binolex.evaluate_gaps(store, gold / "brown-gaps.tsv", baselines=False)
            from_context = _class_from_context(store, gold / "brown-gaps.tsv")
            figures = classes.many_to_one, classes.v_measure, from_context, gaps.perplexity
            print(f"| {name} |", *(f"{figure:.1f} |" for figure in figures))


def _class_from_context(store: binolex.Store, gaps: Path) -> float:
    """How often the likeliest word class of a gap's context classes is its word's main class."""
    links, right = defaultdict(list), []
    sql = "SELECT context_class, word_class, p_word_given_context FROM class_associations"
    for context_class, *link in binolex.sql(store, sql).rows:
        links[context_class].append(link)
    for row in read_gaps(gaps):
        chances = Counter[int]()
        for own in binolex.place_context(store, f"<s> {row.left} _ {row.right} </s>"):
            chances.update({number: own.share * p for number, p in links[own.number]})
        right.append(chances.most_common(1)[0][0] == binolex.classes_of(store, row.word)[0].number)
    return 100 * mean(right)


def small_orders(data: Path, folder: Path) -> None:
    """The learned models of a small corpus, beside those that they replace."""
    gold = data / "gold"
    with binolex.open_store(folder / "orders.db", create=True) as store:
        binolex.ingest(store, gold / "brown-train.tagged.xz")
        binolex.build(store)
        scores = binolex.evaluate_models(store, gold / "google-books.csv").scores
        print({own.model: round(own.accuracy, 1) for own in scores if own.pairs == "all"})
        print(*binolex.evaluate_tokens(store, gold / "brown-dev.tagged.xz"), sep="\n")


def tags(data: Path, folder: Path) -> None:
    for name in ("ewt-dev", "gum-dev"):
        sentences = read_treebank(data / "gold" / f"{name}.conllu.xz")
        types, numbers = raw_types(number_tokens(sentences, "en"))
        gold = (own for s in sentences for own in zip(s.pos, s.lemmas, strict=True))
        rows = [(types[n], *own) for n, own in zip(numbers.tolist(), gold, strict=True)]
        right = mean(own.pos == pos for own, pos, _ in rows)
        lemmas = mean(
            own.lemma == fold(lemma)
            for own, pos, lemma in rows
            if lemma and pos in ("NOUN", "VERB", "ADJ")
        )
        print(f"{name}: {right:.1%} of tags, {lemmas:.1%} of lemmas")


def natural_orders(data: Path, folder: Path) -> None:
    """Each row of these sheets is in its natural order."""
    with binolex.open_starter() as store:
        for path in (data / "gold" / "everyday.csv", Path(__file__).with_name("well_known.txt")):
            sheet = binolex.read_sheet(path)
            wrong = [
                answer.ordered
                for row, answer in zip(sheet.rows, binolex.sheet_norms(store, sheet), strict=True)
                if (answer.preferred != answer.a if answer.b else answer.ordered != row.a)
            ]
            print(f"{path.name}: {len(sheet.rows) - len(wrong)} of {len(sheet.rows)}; {wrong}")


def scales(data: Path, folder: Path) -> None:
    """Each line of these files is in its natural order. The items are given sorted."""
    for name, separator, role in (("scales", "; ", "and"), ("modifiers", " ", "adjectives")):
        lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
        lists = [line.split(separator) for line in lines]
        wrong = [own for own in lists if binolex.arrange(sorted(own), conjunction=role) != own]
        print(f"{name}.txt: {len(lists) - len(wrong)} of {len(lists)}; {wrong}")


def adjectives(data: Path, folder: Path) -> None:
    """Each type of pair that has a majority order in the held-out text."""
    uses, counted = Counter[tuple[str, str]](), binolex.Counted("adjectives")
    with binolex.open_store(folder / "adjectives.db", create=True) as store:
        binolex.ingest(store, [data / "gold" / name for name in HELD_OUT])
        for row in binolex.binomials(store, counted=counted, unit="form"):
            uses[row.a, row.b] = row.count_ab - row.count_ba
    with binolex.open_starter() as store:
        answers = list(binolex.order_pairs(store, +uses, counted=counted))
    right = sum(answer.preferred == answer.a for answer in answers)
    print(f"adjectives: {right} of {len(answers)} types")


def main() -> None:
    measured = tags, natural_orders, scales, adjectives, ablation, small_orders
    parts = {part.__name__: part for part in measured}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with gold/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in args.only:
            parts[name](args.data, Path(folder))


if __name__ == "__main__":
    main()
