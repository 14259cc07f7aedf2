"""Decides which lines a query asks for."""

import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from binolex.analysis.concordance.counted import hits_of_items, hits_of_pattern
from binolex.analysis.concordance.lines import Hit, Line, LineMaker
from binolex.analysis.concordance.literal import Company, literal_hits
from binolex.analysis.concordance.sorting import MOST_SORTED, line_key
from binolex.analysis.matching import Query, read_query
from binolex.errors import RequestError, check_optional_number
from binolex.index.patterns import USUAL_SPAN, check_span, has_wildcard
from binolex.records import Unit
from binolex.store.select.selection import Counted, Selectable, selection_of
from binolex.store.select.subcorpus import pooled, text_subcorpus
from binolex.text.spelling import dotless
from binolex.text.typed_pairs import split_items


def concord(
    store: Selectable,
    query: str,
    other: str | None = None,
    *more: str,
    literal: bool = False,
    near: str | None = None,
    left: int = USUAL_SPAN,
    right: int = USUAL_SPAN,
    unit: Unit | None = None,
    counted: Counted | None = None,
    sample: int | None = None,
    seed: int = 0,
    sort: str | Sequence[str] = (),
    limit: int | None = None,
) -> Iterator[Line]:
    """Lines in corpus order, or by `sort`: left, right, match, L1, R2 or keys of the metadata.

    Two or more words, names or phrases give the lines behind their counts, in every order, and
    "A and B", "* and B" or "A, B and C" gives those in that order. Anything else is matched word
    for word, as are a longer query or a pattern with no count, and any query with `literal`. With
    `near`, a line must have that word within so many tokens to the `left` or `right`.
    """
    check_optional_number("sample", sample, 1)
    check_optional_number("limit", limit, 0)
    check_span(left, right)
    if not query.split():
        raise RequestError('Give a word, two words, or a phrase such as "* and pepper".')
    selection = selection_of(store, unit, counted)
    subcorpus = text_subcorpus(selection)
    given = [
        dotless(text, subcorpus.language) for text in (query, other, *more) if text is not None
    ]
    parts = " ".join(given).split()
    key = line_key(subcorpus, sort.split(",") if isinstance(sort, str) else sort)
    is_joined = len(given) > 1 or split_items(given[0], subcorpus.language)[1] is not None
    read = read_query(selection, given if is_joined else [])
    company = None if near is None else Company.of(subcorpus, near, left, right)
    hits: Iterable[Hit] = ()
    is_literal = literal or company is not None or not is_joined
    if not is_literal:
        counted_hits = iter(hits_of_pattern(read) if _has_wildcards(parts) else hits_of_items(read))
        if first := next(counted_hits, None):
            hits = chain([first], counted_hits)
        is_literal = not (first or is_plain_pair(read, parts))
    if is_literal:
        hits = literal_hits(subcorpus, parts, company, sample, seed)
    elif sample is not None:
        rng = random.Random(seed)
        hits = sorted(
            heapq.nsmallest(sample, hits, lambda _: rng.random()), key=lambda hit: hit[:3]
        )
    as_line = LineMaker(pooled(read.selection))
    if not sort:
        return map(as_line, islice(hits, limit or None))
    if len(hits := list(islice(hits, MOST_SORTED + 1))) > MOST_SORTED:
        raise RequestError(
            f"At most {MOST_SORTED:,} lines can be sorted, and this has more. Sort a sample.",
            see="sample",
        )
    return islice(sorted(map(as_line, hits), key=key), limit or None)


def _has_wildcards(parts: list[str]) -> bool:
    return any(map(has_wildcard, parts))


def is_plain_pair(query: Query, parts: list[str]) -> bool:
    """Then its lines are just those of its count, even if that is zero."""
    is_of_two_words = len(parts) == (3 if query.in_order else 2)
    return is_of_two_words and "&" not in parts and not _has_wildcards(parts)
