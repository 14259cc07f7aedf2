"""Mollin's study (2012): how irreversible the commonest pairs are, and what predicts that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean, median, stdev
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest, t

from binolex.analysis.members import members_of
from binolex.analysis.regression import linear, why_unknown
from binolex.counts.capitals import Capitals
from binolex.counts.frequency_list import best_first, frequency_lists
from binolex.counts.interface import Counts
from binolex.counts.intervals import CONFIDENCE, jeffreys_interval
from binolex.counts.phrases import Phrase
from binolex.counts.selecting import counts_of
from binolex.counts.shares import Reversibility
from binolex.counts.words import WordCounts
from binolex.errors import RequestError, check_number
from binolex.ordering.knowledge.constraints import Constraints
from binolex.ordering.norms import known_constraints
from binolex.records import Unit
from binolex.sheets.codes import coded_columns
from binolex.sheets.counted import in_words
from binolex.sheets.pairs import Sheet
from binolex.store.select.selection import Counted, Selectable, Selection, selection_of
from binolex.text.function_words import is_serial_verb

USUAL_PAIRS, USUAL_LEAST_COUNT = 500, 50
_BAND = 5  # points of the score
_COMPUTED = (*Constraints._fields, "alphabet")


class _Chosen(NamedTuple):
    counts: Counts
    phrase: Phrase
    codes: dict[str, float]  # the user's, for the phrase's order


@dataclass(frozen=True)
class ScoredPair:
    """In its commoner order. A code is positive where that obeys a constraint, None if unknown."""

    binomial: str
    count_ab: int
    count_ba: int
    irreversibility: float
    documents: int
    reversibility: Reversibility
    codes: dict[str, float | None]
    pos: str = ""
    counted: str = "and"  # as in `Binomial`


@dataclass(frozen=True)
class ScoreBand:
    """The pairs whose score is `score_from` or more, and under the next band's."""

    band: str
    score_from: int
    pairs: int
    percent: float


@dataclass(frozen=True)
class ConstraintEffect:
    """Whether a constraint gives the commoner order, and whether to obey it goes with fixedness."""

    constraint: str
    applies: int
    obeyed: int
    percent: float | None  # with its 95% interval, and the exact binomial test against a half
    percent_low: float | None
    percent_high: float | None
    percent_p: float | None
    score_obeyed: float | None  # the mean irreversibility
    score_broken: float | None
    weight: float | None  # points of it for each step from -1 to 1, with the others held still
    standard_error: float | None
    low: float | None
    high: float | None
    z: float | None
    p: float | None
    vif: float | None
    note: str


@dataclass(frozen=True)
class Irreversibility:
    """The three tables of the study, and why any row of a sheet is in none."""

    pairs: list[ScoredPair]
    distribution: list[ScoreBand]
    constraints: list[ConstraintEffect]
    left_out: list[str]

    def by_pos(self) -> dict[str, "Irreversibility"]:
        """The study of each part of speech apart, the commonest first."""
        tags = Counter(pair.pos for pair in self.pairs).most_common()
        parts = {tag: [pair for pair in self.pairs if pair.pos == tag] for tag, _ in tags}
        return {tag: _study(own, []) for tag, own in parts.items()}

    @property
    def summary(self) -> "ScoreSummary":
        scores = [pair.irreversibility for pair in self.pairs]
        error = stdev(scores) / len(scores) ** 0.5 if scores[1:] else None
        reach = error and error * float(t.isf((1 - CONFIDENCE) / 2, len(scores) - 1))
        return ScoreSummary(
            pairs=len(scores),
            mean=fmean(scores),
            low=None if reach is None else max(fmean(scores) - reach, 50),
            high=None if reach is None else min(fmean(scores) + reach, 100),
            median=median(scores),
            never_reversed=100 * scores.count(100) / len(scores),
        )


@dataclass(frozen=True)
class ScoreSummary:
    """Some pairs' scores: their mean with its 95% interval, and the percentage that have 100."""

    pairs: int
    mean: float
    low: float | None
    high: float | None
    median: float
    never_reversed: float


def irreversibility(
    store: Selectable,
    sheet: Sheet | None = None,
    *,
    coded: Sequence[str] = (),
    top: int = USUAL_PAIRS,
    min_count: int = USUAL_LEAST_COUNT,
    serial_verbs: bool = True,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> Irreversibility:
    """Of the `top` commonest pairs, or of a sheet's with its codes, that have `min_count` uses.

    Without `serial_verbs`, "go and see" and "try and find" are left out.
    """
    check_number("top", top, 1)
    check_number("min_count", min_count, 1)
    selection = selection_of(store, unit, counted)
    if selection.counted.items != "words":
        raise RequestError("The irreversibility study is of pairs of single words.")
    if coded and sheet is None:
        raise RequestError("Codes are columns of a sheet. Give that too.", see="pairs")
    with selection.store.snapshot():
        candidates: Iterable[_Chosen]
        if sheet:
            candidates, left_out = _of_sheet(selection, sheet, coded, min_count)
        else:
            candidates, left_out = _commonest(counts_of(selection), min_count), []
        wanted = (own for own in candidates if serial_verbs or not _is_serial_verb(own))
        chosen = list(islice(wanted, None if sheet else top))
        if not chosen:
            raise RequestError(
                f"No pair has {min_count} uses, and a score from fewer says little. Use more text, "
                "or lower that limit.",
                see="min_count",
            )
        pairs = _scored(selection, chosen)
    return _study(pairs, left_out)


def _study(pairs: list[ScoredPair], left_out: list[str]) -> Irreversibility:
    return Irreversibility(pairs, distribution(pairs), constraint_effects(pairs), left_out)


def _is_serial_verb(own: _Chosen) -> bool:
    first, second = own.counts.commoner_first(own.phrase).items
    return is_serial_verb(first, second, own.phrase.pos)


def _commonest(counts: Counts, min_count: int) -> Iterator[_Chosen]:
    (frequency_list,) = frequency_lists(counts, [counts.subcorpus.everything])
    phrases = best_first(
        np.where(frequency_list.totals >= min_count, frequency_list.totals, -np.inf),
        lambda places: frequency_list.phrases(places).values(),
        lambda phrase: (-sum(counts.plain(phrase) or ()), phrase.items),
    )
    return (_Chosen(counts, own, {}) for own in filter(counts.plain, phrases))


def _of_sheet(
    selection: Selection, sheet: Sheet, coded: Sequence[str], min_count: int
) -> tuple[list[_Chosen], list[str]]:
    members, left_out = members_of(selection, sheet, in_one_order=False)
    columns = coded_columns(sheet, [sheet.rows[own.number] for own in members], coded, _COMPUTED)
    chosen = []
    for row, member in enumerate(members):
        if (uses := sum(member.counts.plain(member.phrase) or ())) < min_count:
            reason = f"has a count of {uses}, which is under {min_count}"
            left_out.append(f"{member.place}: {member.name!r} {reason}")
        else:
            codes = {name: values[row] for name, values in columns.items()}
            chosen.append(_Chosen(member.counts, member.phrase, codes))
    return sorted(
        chosen, key=lambda own: (-sum(own.phrase.counts), sorted(own.phrase.items))
    ), left_out


def _scored(selection: Selection, chosen: list[_Chosen]) -> list[ScoredPair]:
    capitals, found = Capitals(selection.store, chosen[0].counts.language), []
    frequencies = WordCounts(selection)
    # One pass counts them all.
    frequencies.counts([w for own in chosen for w in own.phrase.commonest_forms() if " " not in w])
    for counts, given, codes in chosen:
        phrase = counts.commoner_first(given)
        tally, forms = counts.tally(phrase), phrase.commonest_pair()
        if None in tally.shown:
            raise RequestError(
                f"One order of {counts.joiner.join(forms)!r} is under the n-grams' cutoff, so its "
                "score is not known. Study a corpus of text."
            )
        computed = known_constraints(forms, frequencies, counts.language)
        computed["alphabet"] = 1 if forms[0] < forms[1] else -1
        turn = 1 if phrase.items == given.items else -1
        turned = {name: turn * code + 0.0 for name, code in codes.items()}  # never -0.0
        found.append(
            ScoredPair(
                binomial=counts.joiner.join(capitals.of_phrase(phrase)),
                count_ab=tally.ab,
                count_ba=tally.ba,
                irreversibility=100 * tally.ab / tally.total,
                documents=tally.documents,
                reversibility=tally.reversibility,
                codes=computed | turned,
                pos=phrase.pos,
                counted=in_words(counts.selection),
            )
        )
    return found


def distribution(pairs: Sequence[ScoredPair]) -> list[ScoreBand]:
    """A score of 100, for a pair that is never reversed, has a band of its own."""
    starts = [100 * p.count_ab // (p.count_ab + p.count_ba) // _BAND * _BAND for p in pairs]
    return [
        ScoreBand(
            band="100" if start == 100 else f"{start} to <{start + _BAND}",
            score_from=start,
            pairs=starts.count(start),
            percent=100 * starts.count(start) / len(pairs),
        )
        for start in range(50, 101, _BAND)
    ]


def constraint_effects(pairs: Sequence[ScoredPair]) -> list[ConstraintEffect]:
    """A pair whose two orders tie has no commoner one, and is left out."""
    decided = [pair for pair in pairs if pair.count_ab > pair.count_ba]
    if not decided:
        return []
    codes = np.sign([[float(code or 0) for code in pair.codes.values()] for pair in decided])
    scores = np.array([pair.irreversibility for pair in decided])
    found = []
    for name, own, estimate in zip(decided[0].codes, codes.T, linear(codes, scores), strict=True):
        obeyed, broken = scores[own > 0], scores[own < 0]
        applies = len(obeyed) + len(broken)
        if all(pair.codes[name] is None for pair in decided):
            estimate = estimate._replace(note=why_unknown(name))
        low, high = jeffreys_interval(len(obeyed), len(broken), CONFIDENCE)
        found.append(
            ConstraintEffect(
                constraint=name,
                applies=applies,
                obeyed=len(obeyed),
                percent=100 * len(obeyed) / applies if applies else None,
                percent_low=100 * low if applies else None,
                percent_high=100 * high if applies else None,
                percent_p=float(binomtest(len(obeyed), applies).pvalue) if applies else None,
                score_obeyed=fmean(obeyed) if len(obeyed) else None,
                score_broken=fmean(broken) if len(broken) else None,
                **estimate._asdict(),
            )
        )
    return found
