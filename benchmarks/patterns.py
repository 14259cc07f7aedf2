"""Patterns beside CQP, on the same tokens and tags of the 65 million words."""

from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import cqp
from harness import BINOLEX, cost, medium_store, print_row, report, seconds

import binolex

# Each in the short form, where it has one, and in CQL. Both sides are given the CQL.
PATTERNS = {
    "armagnac": '"armagnac"%c',
    "bread": '"bread"%c',
    "the": '"the"%c',
    "{take}": '[lemma="take"]',
    "pepp*": '"pepp.*"%c',
    '"un.+(ed|ing)"%c': '"un.+(ed|ing)"%c',
    "bread and butter": '"bread"%c "and"%c "butter"%c',
    "of the": '"of"%c "the"%c',
    "as * as": '"as"%c [] "as"%c',
    "between * and *": '"between"%c [] "and"%c []',
    "the * of the": '"the"%c [] "of"%c "the"%c',
    "* and *": '[] "and"%c []',
    "*ness and *ness": '".*ness"%c "and"%c ".*ness"%c',
    "light_NOUN": '[word="light"%c & pos="NOUN"]',
    "_ADJ bread": '[pos="ADJ"] "bread"%c',
    "{take} _DET? _NOUN": '[lemma="take"] [pos="DET"]? [pos="NOUN"]',
    "{give} (*){0,3} up": '[lemma="give"] []{0,3} "up"%c',
    "either|neither (*){1,4} or|nor": '"either|neither"%c []{1,4} "n?or"%c',
    "<s> _CCONJ": '<s> [pos="CCONJ"]',
    "_ADJ and _ADJ _NOUN": '[pos="ADJ"] "and"%c [pos="ADJ"] [pos="NOUN"]',
    "_NOUN and _NOUN": '[pos="NOUN"] "and"%c [pos="NOUN"]',
    "_PROPN{2,4}": '[pos="PROPN"]{2,4}',
    "_DET _ADJ* _NOUN": '[pos="DET"] [pos="ADJ"]* [pos="NOUN"]',
    "_ADJ _NOUN": '[pos="ADJ"] [pos="NOUN"]',
}
_ROUNDS = 3


def measure(data: Path, scratch: Path) -> None:
    path = medium_store(data, scratch)
    with binolex.open_store(path) as store:
        registry = cqp.encoded(store, scratch / "cwb")
        with closing(cqp.Cqp(registry)) as peer:
            counting(store, peer)
    trigrams(path, registry, scratch)


def counting(store: binolex.Store, peer: cqp.Cqp) -> None:
    """Both stay open, and the best of three counts. Neither side keeps a query's result."""
    ours, theirs = {}, {}
    for short, query in PATTERNS.items():
        counts = binolex.total(store, query).count, peer.count(query)
        if counts[0] != counts[1]:
            raise RuntimeError(f"{query}: binolex finds {counts[0]:,}, and CQP {counts[1]:,}.")
        name = "`" + short.replace("|", "\\|") + "`"
        ours[name] = 1000 * seconds(partial(binolex.total, store, query), _ROUNDS)
        theirs[name] = 1000 * seconds(partial(peer.count, query), _ROUNDS)
        print_row(f"{name}, {counts[0]:,} hits", ours[name], "CQP", theirs[name], "ms")

    ratios = {name: ours[name] / theirs[name] for name in ours}
    losses, worst = sum(ratio > 1 for ratio in ratios.values()), max(ratios, key=ratios.__getitem__)
    job = f"Count a pattern, geometric mean of {len(ratios)}"
    report(job, geometric_mean(ours.values()), "CQP", geometric_mean(theirs.values()), "ms")
    job = f"The worst of the {losses} that CQP wins, {worst}"
    report(job, ours[worst], "CQP", theirs[worst], "ms")


def trigrams(path: Path, registry: Path, scratch: Path) -> None:
    ours = cost(*BINOLEX, "--db", path, "freq", "--length", 3, "--limit", 100)
    # It leaves out punctuation too, and writes only common runs, so as to have little to sort.
    keys = [f"word+{offset}" for offset in range(3)]
    scan = ["cwb-scan-corpus", "-q", "-C", "-f", 1000, "-r", registry, "-o", scratch / "runs.txt"]
    theirs = cost(*scan, cqp.CORPUS, *keys)
    report("List the 100 commonest trigrams", ours, "`cwb-scan-corpus`", theirs)
