"""The starter: beside plain counting in its own text, and lists and drafts beside simpler jobs."""

import random
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

from harness import report, report_own, seconds, texts, unpack

import binolex
from binolex.sheets.gold import read_gold

JOINED = re.compile(r"\b(\w+) and (?=(\w+))")
LINE_LENGTH = 200_000


def measure(data: Path, scratch: Path) -> None:
    plain = unpack(data / "corpora", scratch)
    counting(data, [plain, data / "modern"])
    lists(data)
    long_line(plain)


def counting(data: Path, folders: list[Path]) -> None:
    """The peer counts the string "a and b", and gets half a point for a tie."""
    counts = Counter[tuple[str, str]]()
    for text in (text for folder in folders for text in texts(folder)):
        counts.update(JOINED.findall(" ".join(text.lower().split())))
    shares = read_gold(data / "gold" / "morgan-levy.csv").shares

    def accuracy(leads: list[float]) -> float:
        pairs = zip(leads, shares.values(), strict=True)
        points = sum((lead > 0) == (share > 0.5) if lead else 0.5 for lead, share in pairs)
        return 100 * points / len(shares)

    with binolex.open_starter() as store:
        ours = accuracy([p_ab - 0.5 for p_ab in binolex.preferences(store, shares)])
    theirs = accuracy([counts[a, b] - counts[b, a] for a, b in shares])
    report("Majority order, Morgan and Levy", ours, "counting in the same text", theirs, "%")


def lists(data: Path) -> None:
    pairs = read_gold(data / "gold" / "google-books.csv").shares
    words, rng = sorted({word for pair in pairs for word in pair}), random.Random(0)
    triples = [rng.sample(words, 3) for _ in range(1000)]
    within = [pair for triple in triples for pair in combinations(triple, 2)]
    with binolex.open_starter() as store:
        theirs = seconds(lambda: binolex.preferences(store, within), repeats=3)
    ours = seconds(lambda: list(map(binolex.arrange, triples)), repeats=2)
    report_own("`arrange`, 1,000 lists of three", ours, "`preferences`, their pairs", theirs)


def long_line(plain: Path) -> None:
    book = max(texts(plain / "books-1900-1929.jsonl"), key=len)
    line = " ".join(book.split())[:LINE_LENGTH]
    wrapped = re.sub(r"(.{70}\S*) ", "\\1\n", line)
    ours, theirs = (seconds(lambda: binolex.check_text(t), repeats=3) for t in (line, wrapped))  # noqa: B023
    report_own("`check`, 200 KB on one line", ours, "the same, wrapped", theirs)
