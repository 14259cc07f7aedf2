"""Lists a corpus's binomials, each with its counts in both orders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import get_args

import numpy as np

from binolex.analysis.binomial_rows import Binomial, RowMaker
from binolex.analysis.in_pattern import InPattern, in_pattern, is_matched_in_text
from binolex.analysis.matching import Matcher, Query, read_query, spells_coordination
from binolex.arrays import Floats, Ints
from binolex.counts.association import log_dice, mutual_information
from binolex.counts.dispersion import Dispersion, document_ranks
from binolex.counts.frequency_list import FrequencyList, best_first, frequency_lists
from binolex.counts.intervals import jeffreys_interval
from binolex.counts.selecting import counts_in, counts_of
from binolex.counts.shares import Reversibility
from binolex.counts.words import WordCounts
from binolex.errors import RequestError, check_choice, check_number, check_optional_number
from binolex.index.patterns import is_plain
from binolex.records import Coverage, Sort, Unit
from binolex.store.select.groups import Group
from binolex.store.select.selection import Counted, Selectable, Selection, selection_of
from binolex.store.select.subcorpus import pooled
from binolex.text.function_words import is_serial_verb

ASSOCIATIONS = ("mi", "log_dice")

_SCORES: dict[Sort, Callable[[Binomial], float | None]] = {
    "count": lambda row: row.matches or row.count,
    "documents": lambda row: row.documents,
    "sentences": lambda row: row.sentences or 0,
    "fixedness": lambda row: max(row.low, 1 - row.high),
    "balance": lambda row: min(row.low, 1 - row.high),
    "dispersion": lambda row: row.dispersion or 0,
    "mi": lambda row: row.mi,
    "log_dice": lambda row: row.log_dice,
    "alphabetical": lambda row: 0,
}
_LAST = -1e9  # the score of a row that has none


def binomials(
    store: Selectable,
    pattern: str | Sequence[str] | None = None,
    *,
    unit: Unit | None = None,
    counted: Counted | None = None,
    min_count: int = 1,
    max_count: int | None = None,
    only: Reversibility | None = None,
    list_share: tuple[float, float] = (0, 1),
    serial_verbs: bool = True,
    sort: Sort = "count",
    by: str | None = None,
    limit: int | None = None,
) -> list[Binomial]:
    """`pattern` is a word on either side, a phrase such as "* and pepper", or items in any order.

    Any other pattern, such as "between _NOUN and _NOUN", lists the pairs that have a use in it,
    and sorts them by those `matches` in the place of their counts.
    With `by`, a metadata key, each of its values has rows of its own, and `limit` is for each.
    `list_share` has the least and the most of a pair's uses that may be the tail of a list.
    Without `serial_verbs`, "go and see" and "try and find" are left out.
    In part of a corpus, word frequencies take a pass over the text, so a list with a `limit` has
    them, and `mi` and `log_dice`, only if it is sorted by one of those.
    """
    check_choice("sort", sort, get_args(Sort))
    if only is not None:
        check_choice("only", only, get_args(Reversibility))
    if not (len(list_share) == 2 and 0 <= list_share[0] <= list_share[1] <= 1):
        raise RequestError(f"A share of uses in lists must run from 0 up to 1, not {list_share}.")
    check_number("min_count", min_count, 0)
    check_optional_number("max_count", max_count, min_count)
    check_optional_number("limit", limit, 0)
    if by and sort in ASSOCIATIONS:
        raise RequestError(f"{sort} is not given for groups. Select one of them.", see="where")
    given = [pattern] if isinstance(pattern, str) else list(pattern or ())
    query, picked = _query_for(selection_of(store, unit, counted), given)
    selection, found = query.selection, list[Binomial]()
    store = selection.store
    with store.snapshot():
        ranks = document_ranks(store)
        counts = counts_of(selection)
        matcher, maker = Matcher(counts, query), RowMaker(counts)
        groups = counts.groups(by) if by else [counts.subcorpus.everything]
        has_words = counts.is_text and selection.counted.items == "words" and not by
        is_wanted = counts.subcorpus.is_whole or not limit or sort in ASSOCIATIONS
        frequencies = (
            WordCounts(selection, counts.subcorpus.needs) if has_words and is_wanted else None
        )
        for group, frequency_list in zip(
            groups, frequency_lists(counts, groups, matcher.touching), strict=True
        ):
            listing = _Listing(
                group, frequency_list, matcher, picked, maker, frequencies, ranks, counts.is_text
            )
            rows = listing.rows(sort, min_count, max_count)
            wanted = (row for row in rows if only in (None, row.reversibility))
            wanted = (r for r in wanted if serial_verbs or not is_serial_verb(r.a, r.b, r.pos))
            found += islice((r for r in wanted if _has_list_share(r, *list_share)), limit or None)
    if found and _SCORES[sort](found[0]) is None:
        raise RequestError(
            f"{sort} is for pairs of words, in text whose word counts are known. N-grams lack "
            "them, and so does part of a store that has no sentences. Sort by another column."
        )
    return found


def needs_text(selection: Selection, given: Sequence[str]) -> bool:
    """Whether `binomials` would search sentences for this pattern, and not only read counts."""
    return not _as_items(selection, given) and is_matched_in_text(selection, " ".join(given))


def _query_for(selection: Selection, given: Sequence[str]) -> tuple[Query, InPattern | None]:
    if query := _as_items(selection, given):
        return query, None
    picked = in_pattern(selection, " ".join(given))
    return read_query(picked.selection, []), picked


def _as_items(selection: Selection, given: Sequence[str]) -> Query | None:
    """What was typed, as the items of a coordination. None if it is some other pattern.

    "ice * and *" could be either. It is taken for two phrases only if some counted ones fit it.
    """
    typed, language = " ".join(given), pooled(selection).language
    is_bare = is_plain(typed) and (len(typed.split()) < 3 or selection.counted.items != "words")
    if is_bare or spells_coordination(given, language):
        query = read_query(selection, given)
        is_open = query.selection.counted.items != selection.counted.items and "*" in typed
        if is_bare or not is_open or len(given) > 1 or _has_fit(query):
            return query
    return None


def _has_fit(query: Query) -> bool:
    matcher = Matcher(counts_in(pooled(query.selection)), query)
    has_text = pooled(query.selection).all_hold(Coverage.PAIR_SENTENCES)
    return matcher.touching is None or not has_text or bool(matcher.fitting_types())


@dataclass
class _Listing:
    """The rows of one group."""

    group: Group
    frequency_list: FrequencyList
    matcher: Matcher
    picked: InPattern | None
    maker: RowMaker
    frequencies: WordCounts | None
    ranks: Ints
    is_text: bool

    def rows(self, sort: Sort, least: int, most: int | None) -> Iterator[Binomial]:
        def key(row: Binomial) -> tuple[float | str, ...]:
            score, name = _SCORES[sort](row), row.binomial.lower() * (sort == "alphabetical")
            return -(_LAST if score is None else score), name, -row.count, *sorted((row.a, row.b))

        totals = self.frequency_list.totals
        is_wanted = (totals >= least) & (totals <= (np.inf if most is None else most))
        bounds = np.full(len(totals), -np.inf)
        bounds[is_wanted] = self._best_scores(sort, np.flatnonzero(is_wanted))
        if self.picked:
            within = self.frequency_list.totals_within(np.array(list(self.picked.types), np.int64))
            bounds = np.minimum(bounds, within) if sort == "count" else bounds
            bounds[within == 0] = -np.inf
        return best_first(bounds, self._rows_at, key)

    @cached_property
    def _dispersion(self) -> Dispersion:
        return Dispersion(self.group, self.ranks)

    def _rows_at(self, places: Ints) -> Iterator[Binomial]:
        for phrase in self.frequency_list.phrases(places).values():
            if self.matcher.orders(phrase):
                row = self.maker.row(phrase, self.group, self._dispersion, self.frequencies)
                if self.picked:
                    row = replace(row, matches=self.picked.matches(phrase.uses))
                if row.matches != 0:
                    yield row

    def _best_scores(self, sort: Sort, places: Ints) -> Floats:
        """The most that each pair could score, given only its count."""
        totals = self.frequency_list.totals[places].astype(float)
        if sort in ("count", "documents", "sentences") or not len(places):
            return totals
        if sort in ("fixedness", "balance") and self.is_text:
            sizes, size_of = np.unique(totals, return_inverse=True)
            share = 1 if sort == "fixedness" else 0.5
            lows = [jeffreys_interval(share * n, (1 - share) * n)[0] for n in sizes.tolist()]
            return np.array(np.take(lows, size_of) + 1e-6)
        if sort == "dispersion":
            return np.array(totals * self._dispersion.largest_share)
        if (
            sort in ASSOCIATIONS
            and self.frequencies
            and (spelled := self.frequency_list.spellings())
        ):
            # One spelling is no commoner than all together, so its score is no lower.
            words, *sides = spelled
            used, place_of = np.unique([side[places] for side in sides], return_inverse=True)
            known = self.frequencies.counts([words[number] for number in used.tolist()])
            one, two = np.array([n or np.nan for n in known])[place_of.reshape(2, -1)]
            size = self.group.words
            best = (
                mutual_information(totals, one, two, size)
                if sort == "mi"
                else log_dice(totals, one, two)
            )
            return np.nan_to_num(best, nan=_LAST)
        return np.full(len(places), np.inf)


def _has_list_share(row: Binomial, least: float, most: float) -> bool:
    if (least, most) == (0, 1):
        return True
    if row.in_lists is None:
        raise RequestError(
            f"It is not known how often {row.binomial!r} ends a list, since this text came "
            "without its sentences. Select other text.",
            see="select()",
        )
    return least <= row.in_lists / max(row.count, 1) <= most
