"""Lists the usual capitals of the starter's words, for binolex/data/capitals.txt."""

import argparse

import binolex
from binolex.counts.capitals import CAPITALS, USUALLY, with_capitals
from binolex.store.read.words import form_counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the whole one that training/build_starter.py abridges")
    lines = []
    with binolex.open_starter() as starter, binolex.open_store(parser.parse_args().store) as store:
        items = starter.column("SELECT DISTINCT form FROM items")
        for word in sorted(set(" ".join(items).split())):
            form, share = with_capitals(form_counts(store, "en", word)) or (word.title(), 0)
            if form.lower() == word and (share >= USUALLY or form != word.title()):
                lines.append(f"{form} {share:.2f}\n")
    CAPITALS.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
