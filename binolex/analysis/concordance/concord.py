"""Decides which lines a query asks for."""

import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from binolex.analysis.concordance.counted import CountedHits, counted_hits
from binolex.analysis.concordance.lines import Hit, Line, LineMaker
from binolex.analysis.concordance.literal import Findable, Near, literal_hits, sampled
from binolex.analysis.concordance.sorting import MOST_SORTED, Sorter
from binolex.analysis.good_examples import MOST_EXAMPLES_READ
from binolex.analysis.matching import Query, read_query, spells_coordination
from binolex.errors import RequestError, check_number, check_optional_number
from binolex.index.false_zeros import why_no_match
from binolex.index.patterns import search_for
from binolex.index.search import Search, check_window
from binolex.index.text import StoredText
from binolex.paths import StrPath
from binolex.records import USUAL_SPAN, Strategy, Unit
from binolex.store.select.selection import Counted, Selectable, selection_of
from binolex.store.select.subcorpus import pooled, text_subcorpus
from binolex.text.spelling import field_name, has_wildcard

MOST_CONTEXT = 20  # sentences on each side


class Concordance(Iterator[Line]):
    """Lines, made as they are read. `total` counts all the hits, whatever the limit or sample.

    `is_counted` if they are the uses behind a count, and not the matches of a pattern.
    """

    def __init__(self, lines: Iterator[Line], found: CountedHits | Findable) -> None:
        self._lines, self._found = lines, found
        self.is_counted = isinstance(found, CountedHits)

    def __next__(self) -> Line:
        return next(self._lines)

    @cached_property
    def total(self) -> int:
        return self._found.total()

    @property
    def notes(self) -> list[str]:
        """A sentence on each word of the pattern that no text has."""
        return why_no_match(self._found) if isinstance(self._found, Search) else []


def concord(
    store: Selectable,
    query: str,
    other: str | None = None,
    *more: str,
    literal: bool = False,
    strategy: Strategy | None = None,
    near: str | None = None,
    relation: str | None = None,
    pos: str | None = None,
    grammar: StrPath | None = None,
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
    """Lines in corpus order, or by `sort`: good, left, right, match, L1, R2 or keys of metadata.

    Two or more words, names or phrases give the lines behind their counts, in every order, and
    "A and B", "* and B" or "A, B and C" gives those in that order. Anything else is a pattern, as
    is a longer query with no count, and any query with `literal` or a `strategy`. In a pattern,
    `unit="lemma"` makes a word stand for all its forms. With `near`, a line must have that token
    within so many to the `left` or `right`. `context` adds so many sentences on each side.

    With a `relation`, and perhaps a collocate as `other`, they are the lines behind a `sketch`.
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
    keys = [field_name(key) for key in (sort.split(",") if isinstance(sort, str) else sort)]
    sorter, by_lemma = Sorter(subcorpus, keys), unit == "lemma"
    is_joined = relation is None and spells_coordination(given, subcorpus.language)
    read = read_query(selection, given if is_joined else [])
    is_literal = literal or strategy or near is not None or not is_joined
    found: CountedHits | Findable
    if relation is not None:
        from binolex.analysis.concordance.related import related

        if more or (other and near):
            raise RequestError("A relation is between a word and one collocate. Give no more.")
        found = related(StoredText(subcorpus), query, other or near, relation, pos, grammar)
    elif pos or grammar:
        raise RequestError(
            "That is for a row of a sketch. In a pattern, write light_NOUN.", see="relation"
        )
    elif not is_literal and ((uses := counted_hits(read)).any or _is_plain_pair(read, given)):
        found = uses
    else:
        found = search_for(StoredText(subcorpus), " ".join(given), strategy or "standard", by_lemma)
        found = found if near is None else Near(found, near, left, right, by_lemma)
    if "good" in keys:
        sample = sample or MOST_EXAMPLES_READ
    hits = _hits(found, sample, seed)
    lines_of = LineMaker(pooled(read.selection), context)
    if not sort:
        return Concordance(lines_of(islice(hits, limit or None)), found)
    if len(hits := list(islice(hits, MOST_SORTED + 1))) > MOST_SORTED:
        raise RequestError(
            f"At most {MOST_SORTED:,} lines can be sorted, and this has more. Sort a sample.",
            see="sample",
        )
    return Concordance(islice(sorter.sorted(list(lines_of(hits))), limit or None), found)


def _hits(found: CountedHits | Findable, sample: int | None, seed: int) -> Iterable[Hit]:
    if not isinstance(found, CountedHits):
        return literal_hits(found.spans() if sample is None else sampled(found, sample, seed))
    if sample is None:
        return found.hits
    rng = random.Random(seed)
    return sorted(
        heapq.nsmallest(sample, found.hits, lambda _: rng.random()), key=lambda hit: hit[:3]
    )


def _is_plain_pair(query: Query, given: Sequence[str]) -> bool:
    """Two words without wildcards get the lines of their count, even if that is zero."""
    parts = " ".join(given).split()
    is_of_two_words = len(parts) == (3 if query.in_order else 2)
    return is_of_two_words and "&" not in parts and not any(map(has_wildcard, parts))
