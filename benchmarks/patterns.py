"""Patterns beside CQP, on the same tokens and tags of the 65 million words."""

import statistics
from pathlib import Path

import cqp
from harness import (
    BINOLEX,
    cost,
    ingested,
    large_store,
    least_costs,
    report,
    report_own,
    seconds,
    unpack,
)

import binolex

# Each in the short form, where it has one, and in CQL. Both sides are given the CQL.
PATTERNS = {
    "armagnac": '"armagnac"%c',
    "bread": '"bread"%c',
    "the": '"the"%c',
    "{take}": '[lemma="take"]',
    "pepp*": '"pepp.*"%c',
    "": '"un.+(ed|ing)"%c',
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
    path = ingested(scratch / "all.db", unpack(data / "corpora", scratch))
    with binolex.open_store(path) as store:
        registry = cqp.encoded(store, scratch / "cwb")
        in_a_session(store, registry)
    trigrams(path, registry, scratch)
    as_processes(path, "65M")
    as_processes(large_store(data, scratch), "317M")


def in_a_session(store: binolex.Store, registry: Path) -> None:
    """Both stay open, and the best of three counts. Neither side keeps a query's result."""
    peer, ratios = cqp.Cqp(registry), []
    for short, query in PATTERNS.items():
        counts = binolex.total(store, query).count, peer.count(query)
        if counts[0] != counts[1]:
            raise SystemExit(f"{query}: binolex finds {counts[0]:,}, and CQP {counts[1]:,}.")
        ours = seconds(lambda: binolex.total(store, query), _ROUNDS)  # noqa: B023
        theirs = seconds(lambda: peer.count(query), _ROUNDS)  # noqa: B023
        name = (short or query).replace("|", "\\|")
        report(f"`{name}`, {counts[0]:,} hits", 1000 * ours, "CQP", 1000 * theirs, "ms")
        ratios.append((ours, theirs))
    peer.close()
    ours, theirs = (1000 * statistics.geometric_mean(own) for own in zip(*ratios, strict=True))
    report(f"Those {len(ratios)} patterns, geometric mean", ours, "CQP", theirs, "ms")


def trigrams(path: Path, registry: Path, scratch: Path) -> None:
    ours = cost(*BINOLEX, "--db", path, "freq", "--length", 3, "--limit", 100)
    # It leaves out punctuation too, and writes only common runs, so as to have little to sort.
    keys = [f"word+{offset}" for offset in range(3)]
    scan = ["cwb-scan-corpus", "-q", "-C", "-f", 1000, "-r", registry, "-o", scratch / "runs.txt"]
    theirs = cost(*scan, cqp.CORPUS, *keys)
    job = "The 100 commonest runs of three words"
    report(job, ours.seconds, "`cwb-scan-corpus`", theirs.seconds)
    report("The same, memory", ours.megabytes, "`cwb-scan-corpus`", theirs.megabytes, "MB")


def as_processes(path: Path, size: str) -> None:
    """The median pattern and the slowest, beside `order`."""
    binolex_on = [*BINOLEX, "--db", path]
    for job, command in {
        "`freq --total`": [*binolex_on, "freq", "--total"],
        "`concord`, with its total": [*binolex_on, "concord", "--literal"],
    }.items():
        commands = [[*command, short or query] for short, query in PATTERNS.items()]
        order, *costs = least_costs([[*binolex_on, "order", "salt", "pepper"], *commands], _ROUNDS)
        times = [own.seconds for own in costs]
        slowest = commands[times.index(max(times))][-1]
        report_own(f"{job} on {size} words, median", statistics.median(times), "`order`", order[0])
        report_own(f"The same, slowest (`{slowest}`)", max(times), "`order`", order.seconds)
        most = max(own.megabytes for own in costs)
        report_own("The same, most memory", most, "`order`", order.megabytes, "MB")
