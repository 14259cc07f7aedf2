"""Decides which lines a query asks for."""

import heapq
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from binolex.analysis.concordance.counted import CountedHits, counted_hits
from binolex.analysis.concordance.lines import Hit, Line, LineMaker
from binolex.analysis.concordance.literal import Near, literal_hits, sampled
from binolex.analysis.concordance.sorting import MOST_SORTED, line_key
from binolex.analysis.matching import Query, read_query, spells_coordination
from binolex.errors import RequestError, check_number, check_optional_number
from binolex.index.patterns import search_for, why_no_match
from binolex.index.search import Search, check_window
from binolex.index.text import StoredText
from binolex.index.wildcards import has_wildcard
from binolex.records import USUAL_SPAN, Strategy, Unit
from binolex.store.select.selection import Counted, Selectable, selection_of
from binolex.store.select.subcorpus import pooled, text_subcorpus

MOST_CONTEXT = 20  # sentences on each side


class Concordance(Iterator[Line]):
    """Lines, made as they are read. `total` counts all the hits, whatever the limit or sample.

    `is_counted` if they are the uses behind a count, and not the matches of a pattern.
    """

    def __init__(
        self, lines: Iterator[Line], count: Callable[[], int], search: Search | None
    ) -> None:
        self._lines, self._count, self._search = lines, count, search
        self.is_counted = search is None

    def __next__(self) -> Line:
        return next(self._lines)

    @cached_property
    def total(self) -> int:
        return self._count()

    @property
    def notes(self) -> list[str]:
        """On each word of the pattern that no text has."""
        return why_no_match(self._search) if self._search else []


def concord(
    store: Selectable,
    query: str,
    other: str | None = None,
    *more: str,
    literal: bool = False,
    strategy: Strategy | None = None,
    near: str | None = None,
    left: int = USUAL_SPAN,
    right: int = USUAL_SPAN,
    unit: Unit | None = None,
    counted: Counted | None = None,
    context: int = 0,
    sample: int | None = None,
    seed: int = 0,
    sort: str | Sequence[str] = (),
    limit: int | None = None,
) -> Concordance:
    """Lines in corpus order, or by `sort`: left, right, match, L1, R2 or keys of the metadata.

    Two or more words, names or phrases give the lines behind their counts, in every order, and
    "A and B", "* and B" or "A, B and C" gives those in that order. Anything else is a pattern, as
    is a longer query with no count, and any query with `literal` or a `strategy`. In a pattern,
    `unit="lemma"` makes a word stand for all its forms. With `near`, a line must have that token
    within so many to the `left` or `right`. `context` adds so many sentences on each side.
    """
    check_optional_number("sample", sample, 1)
    check_optional_number("limit", limit, 0)
    check_number("context", context, 0, MOST_CONTEXT)
    check_window(left, right)
    given = [text for text in (query, other, *more) if text is not None]
    if not all(isinstance(text, str) for text in given) or not query.split():
        raise RequestError('Give a word, two words, or a pattern such as "_ADJ and _ADJ".')
    selection = selection_of(store, unit, counted)
    subcorpus = text_subcorpus(selection)
    key = line_key(subcorpus, sort.split(",") if isinstance(sort, str) else sort)
    is_joined = spells_coordination(given, subcorpus.language)
    read = read_query(selection, given if is_joined else [])
    hits: Iterable[Hit]
    search, is_literal = None, literal or strategy or near is not None or not is_joined
    if not is_literal and ((uses := counted_hits(read)).any or is_plain_pair(read, given)):
        hits, count = _sample_of(uses, sample, seed), uses.total
    else:
        text, by_lemma = StoredText(subcorpus), unit == "lemma"
        search = search_for(text, " ".join(given), strategy or "standard", by_lemma)
        found = search if near is None else Near(search, near, left, right, by_lemma)
        hits = literal_hits(found.spans() if sample is None else sampled(found, sample, seed))
        count = found.total
    lines_of = LineMaker(pooled(read.selection), context)
    if not sort:
        return Concordance(lines_of(islice(hits, limit or None)), count, search)
    if len(hits := list(islice(hits, MOST_SORTED + 1))) > MOST_SORTED:
        raise RequestError(
            f"At most {MOST_SORTED:,} lines can be sorted, and this has more. Sort a sample.",
            see="sample",
        )
    return Concordance(islice(sorted(lines_of(hits), key=key), limit or None), count, search)


def _sample_of(uses: CountedHits, size: int | None, seed: int) -> Iterable[Hit]:
    if size is None:
        return uses.hits
    rng = random.Random(seed)
    return sorted(heapq.nsmallest(size, uses.hits, lambda _: rng.random()), key=lambda hit: hit[:3])


def is_plain_pair(query: Query, given: Sequence[str]) -> bool:
    """Then its lines are just those of its count, even if that is zero."""
    parts = " ".join(given).split()
    is_of_two_words = len(parts) == (3 if query.in_order else 2)
    return is_of_two_words and "&" not in parts and not any(map(has_wildcard, parts))
