"""How a pair's order moves over time, and which pairs moved most."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_low

from binolex.analysis.compare import Difference, compare
from binolex.analysis.groups import GroupCounts, Value, pair_by_group
from binolex.counts.ngrams import NgramCounts, counts_of
from binolex.counts.reversibility import reversibility
from binolex.counts.text import Tally
from binolex.errors import RequestError, check_number
from binolex.ordering.order import as_words
from binolex.store.connection import Store
from binolex.store.corpora import Scope, document_values, scope_of
from binolex.store.pairs import Counted, Unit, WordPair

LEAST_WITNESSES = 5
LEAST_NGRAM_COUNT = 20


@dataclass(frozen=True)
class Period(GroupCounts):
    """`group` is the period's first year."""

    thin: bool


@dataclass(frozen=True)
class Changes:
    split: int  # the first year of the later half
    differences: list[Difference]


def _years(scope: Scope) -> dict[int, int | None]:
    years = {
        n: None if year is None else int(year) for n, year in document_values(scope, "year").items()
    }
    if not any(years.values()):
        raise RequestError("No document has a year. Give them one.", see="ingest(metadata=...)")
    return years


def trend(
    store: Store,
    a: str,
    b: str,
    *,
    step: int = 10,
    unit: Unit = "lemma",
    counted: Counted | None = None,
) -> list[Period]:
    """A row for each period of `step` years that has text. Documents with no year are left out."""
    check_number("step", step, 1)
    counts, pair = counts_of(store, counted), as_words(a, b)
    if isinstance(counts, NgramCounts):
        return _ngram_trend(counts, pair, unit, step)
    periods: dict[int, Value] = {
        n: year and year // step * step for n, year in _years(counts.scope).items()
    }
    rows = pair_by_group(counts, pair, unit, periods)
    return [
        Period(**vars(row), thin=row.witnesses < LEAST_WITNESSES)
        for row in rows
        if row.group is not None
    ]


def _ngram_trend(counts: NgramCounts, pair: WordPair, unit: Unit, step: int) -> list[Period]:
    forms = counts.forms(*pair) if unit == "lemma" else {pair}
    if note := (whole := counts.tally(forms, pair)).lone and whole.note:
        raise RequestError(f"There is no trend to show: {note}. Load it.", see="import_ngrams()")
    sides: list[Counter[int]] = [Counter(), Counter()]
    for side, years in zip(sides, counts.by_year(forms), strict=True):
        for year, count in years.items():
            side[year // step * step] += count
    if sides[0][0] or sides[1][0]:
        raise RequestError(f"{counts.scope.names[0]} has no years. Google Books files have them.")
    rows = []
    for start in sorted(sides[0] + sides[1]):
        ab, ba = sides[0][start], sides[1][start]
        low, high = Tally(ab, ba, 0, ab, ba, whole.hidden_ab, whole.hidden_ba).interval
        rows.append(
            Period(
                start,
                ab,
                ba,
                ab / (ab + ba),
                low,
                high,
                reversibility(low, high),
                0,
                None,
                None,
                ab + ba < LEAST_NGRAM_COUNT,
            )
        )
    return rows


def changes(
    store: Store, *, split: int | None = None, unit: Unit = "lemma", counted: Counted | None = None
) -> Changes:
    """Compares the years before `split`, by default the median document's, with the rest."""
    scope = scope_of(store)
    if split is None and scope.is_ngrams:
        raise RequestError("Give the year that divides the n-grams in two.", see="split")
    if split is None:
        years = [year for year in _years(scope).values() if year]
        least = max(min(years) + 1, median_low(years))
        split = min((year for year in years if year >= least), default=0)
        if not split:
            raise RequestError("Every document is of one year, so nothing can have changed.")
    halves = store.where(f"year<{split}"), store.where(f"year>={split}")
    return Changes(split, compare(*halves, unit=unit, counted=counted).differences)
