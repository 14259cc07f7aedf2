"""How many slips `check` catches, and what it finds in edited text.

swaps.tsv is model-written. Each row has a sentence with a slot, and the items that fill the slot in
their natural order and in a wrong one.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import binolex
from binolex.checking.drafts.reading import DRAFT_SUFFIXES, Draft
from binolex.corpus.inputs.files import open_text
from binolex.text.languages import ENGLISH
from binolex.text.sentences import split_sentences

SWAPS = Path(__file__).with_name("swaps.tsv")


def swaps(path: Path) -> None:
    """A slip is caught if a finding gives the natural order of its items, or of some of them."""
    totals, caught, false_alarms = Counter[str](), Counter[str](), Counter[str]()
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        natural, swapped = (row["sentence"].replace("{}", row[n]) for n in ("natural", "swapped"))
        findings = binolex.check_text(swapped).findings
        totals[row["kind"]] += 1
        caught[row["kind"]] += any(_words(own.usual) in _words(natural) for own in findings)
        false_alarms[row["kind"]] += bool(binolex.check_text(natural).findings)
    for kind, total in totals.items():
        print(f"{kind}: {caught[kind]} of {total} caught, {false_alarms[kind]} false alarms")


def _words(text: str) -> str:
    return " ".join(text.lower().replace(",", " ").split())


def drafts(folder: Path) -> None:
    with binolex.open_starter() as store:
        for name in ("swapped.md", "traps.md", "meaning.md"):
            findings = binolex.check(store, folder / name).findings
            fixable = sum(finding.fixable for finding in findings)
            print(f"{name}: {len(findings)} findings, {fixable} fixable")


def edited(folder: Path) -> None:
    """Prints every finding, for a reader to judge."""
    with binolex.open_starter() as store:
        findings = binolex.check(store, folder).findings
    for finding in findings:
        print(f"{finding.file}:{finding.line}: {finding.message}")
    sentences = words = 0
    for path in folder.rglob("*"):
        if path.suffix.lower() in DRAFT_SUFFIXES:
            with open_text(path) as file:
                prose = Draft.of(file).prose.text
            sentences += len(split_sentences(prose, ENGLISH))
            words += len(prose.split())
    print(f"{len(findings)} findings in {sentences:,} sentences and {words:,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--swaps", type=Path, default=SWAPS)
    parser.add_argument("--drafts", type=Path, help="the folder of swapped.md and traps.md")
    parser.add_argument("--edited", type=Path, help="a folder of edited text")
    args = parser.parse_args()
    swaps(args.swaps)
    if args.drafts:
        drafts(args.drafts)
    if args.edited:
        edited(args.edited)


if __name__ == "__main__":
    main()
