"""How often binolex is right, beside plain counting, GPT-2 and DistilBERT."""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

from harness import ingested, large_store, medium_store, texts, unpack, with_classes
from language_models import TOP, DistilBert, Gpt2

import binolex
from binolex.sheets.gold import read_gold
from binolex.usage.queries.gap_files import read_gaps

JOINED = re.compile(r"\b(\w+) and (?=(\w+))")


def order(data: Path, scratch: Path) -> None:
    """A lead is positive if "a and b" is preferred. A tie gets half a point."""
    shares = read_gold(data / "gold" / "morgan-levy.csv").shares
    counts = Counter[tuple[str, str]]()
    for folder in (unpack(data / "corpora", scratch), data / "modern"):
        for text in texts(folder):
            counts.update(JOINED.findall(" ".join(text.lower().split())))
    with binolex.open_starter() as store:
        leads = {
            "the starter": [p_ab - 0.5 for p_ab in binolex.preferences(store, shares)],
            "counting": [counts[a, b] - counts[b, a] for a, b in shares],
            "GPT-2": [1 if prefers else -1 for prefers in Gpt2().prefers(list(shares))],
        }
    for name, own in leads.items():
        pairs = zip(own, shares.values(), strict=True)
        right = mean((lead > 0) == (share > 0.5) if lead else 0.5 for lead, share in pairs)
        print(f"morgan-levy.csv, {name}: {right:.1%}")


def gaps(data: Path, scratch: Path) -> None:
    """How often the true word is in the top ten."""
    gold, peer = data / "gold", DistilBert()
    stores = {
        "brown-gaps.tsv": [ingested(scratch / "brown.db", gold / "brown-train.tagged.xz")],
        "content-gaps.tsv": [medium_store(data, scratch), large_store(data, scratch)],
    }
    for name, paths in stores.items():
        print(f"{name}, DistilBERT: {mean(peer.hits(read_gaps(gold / name))):.1%}")
        for path in paths:
            with binolex.open_store(with_classes(path)) as store:
                right = mean(gap.rank <= TOP for gap in binolex.fill_gaps(store, gold / name))
            print(f"{name}, {path.name}: {right:.1%}")


def main() -> None:
    parts = {part.__name__: part for part in (order, gaps)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpora/, modern/ and gold/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--scratch", type=Path, help="a folder with the stores that run.py kept")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for name in args.only:
            parts[name](args.data, args.scratch or Path(temporary))


if __name__ == "__main__":
    main()
