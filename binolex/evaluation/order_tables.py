"""The paper's Tables 1 and 2: accuracy by type, against the majority order of gold sources."""

from collections.abc import Sequence
from dataclasses import dataclass

from binolex.counts.marks import Marks
from binolex.errors import RequestError
from binolex.evaluation import scoring
from binolex.evaluation.gold import corpora_among, evidence_apart_from, load_gold
from binolex.evaluation.metrics import accuracy_of
from binolex.ordering.asking import Asked
from binolex.ordering.models.interface import COUNTING_MODELS
from binolex.paths import StrPath
from binolex.records import Unit, WordPair
from binolex.sheets.gold import Gold
from binolex.sheets.marks import read_marks
from binolex.store.select.selection import Counted, Selectable, selection_of

_COUNT_BANDS = {
    "0": 0,
    "1 to 1,000": 1_000,
    "1,001 to 10,000": 10_000,
    "above 10,000": float("inf"),
}
_RATIO_BANDS = {"0": 0, "0 to 0.1": 0.1, "0.1 to 0.25": 0.25, "above 0.25": float("inf")}


@dataclass(frozen=True)
class Accuracy:
    """One cell of a table. The figures are percentages, and None where there are no pairs."""

    table: int
    group: str
    gold: str
    n: int
    accuracy: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class OrderEvaluation:
    """The cells of the paper's Tables 1 and 2."""

    model: str
    corpora: list[str]
    grouped_by: str
    cross_validated: bool
    cells: list[Accuracy]


def evaluate_order(
    store: Selectable,
    gold: StrPath | Sequence[StrPath],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
    lexicalised: StrPath | None = None,
    group_by: str | None = None,
) -> OrderEvaluation:
    """Each gold source is a CSV file (a, b, count_ab, count_ba) or a corpus in the store."""
    selection = selection_of(store, unit, counted)
    sources = load_gold(selection, gold)
    evidence = evidence_apart_from(selection, corpora_among(sources))
    pairs = sorted({pair for source in sources for pair in source.counts})
    asked = Asked.of(evidence, model)
    answers = scoring.answers(asked, sources, pairs)
    learned = ["indirect", "analogy", "constraints"]
    groups = {"overall": pairs}
    for rule in (
        "observed",
        *(["positional"] if asked.model.name in COUNTING_MODELS else learned),
        *["parts"] * (selection.counted.items != "words"),
        "alphabetical",
    ):
        groups[rule] = [pair for pair in pairs if answers[pair].prediction.evidence == rule]
    listed = read_marks(lexicalised, language=asked.counts.language) if lexicalised else {}
    if marks := Marks(selection.store, asked.counts.language, listed):
        groups |= _lexicalised_groups({p: marks.status(p, answers[p].seen.lemmas) for p in pairs})
    grouping = _grouping_source(sources, group_by)
    cells = [
        _score(table, group, source, {pair: answers[pair].favours_first for pair in members})
        for table, rows in ((1, groups), (2, _bands(pairs, grouping)))
        for group, members in rows.items()
        for source in sources
    ]
    fair = any(scoring.fitted_on(asked, source) for source in sources)
    return OrderEvaluation(asked.model.name, list(evidence.corpora), grouping.name, fair, cells)


def _lexicalised_groups(statuses: dict[WordPair, str | None]) -> dict[str, list[WordPair]]:
    pairs = list(statuses)
    groups = {"lexicalised": [pair for pair in pairs if statuses[pair]]}
    for status in sorted(filter(None, set(statuses.values()) - {"lexicalised"})):
        groups[f"of which {status}"] = [pair for pair in pairs if statuses[pair] == status]
    return groups | {"not lexicalised": [pair for pair in pairs if not statuses[pair]]}


def _grouping_source(sources: list[Gold], name: str | None) -> Gold:
    for source in sources:
        if name is None or source.is_called(name):
            return source
    names = ", ".join(source.name for source in sources)
    raise RequestError(f"Group by one of the gold sources: {names}.", see="group_by")


def _bands(pairs: list[WordPair], source: Gold) -> dict[str, list[WordPair]]:
    groups: dict[str, list[WordPair]] = {f"count {band}": [] for band in _COUNT_BANDS}
    groups |= {f"ratio {band}": [] for band in _RATIO_BANDS}
    for pair in pairs:
        rarer, commoner = sorted(source.counts.get(pair, (0, 0)))
        groups[f"count {_band(_COUNT_BANDS, rarer + commoner)}"].append(pair)
        if commoner:
            groups[f"ratio {_band(_RATIO_BANDS, rarer / commoner)}"].append(pair)
    return groups


def _band(bands: dict[str, float], value: float) -> str:
    return next(name for name, top in bands.items() if value <= top)


def _score(table: int, group: str, source: Gold, choices: dict[WordPair, bool]) -> Accuracy:
    """A pair that ties in a source, or is missing from it, is left out of its column."""
    right = []
    for pair, favours_first in choices.items():
        ab, ba = source.counts.get(pair, (0, 0))
        if ab != ba:
            right.append((ab > ba) == favours_first)
    return Accuracy(table, group, source.name, len(right), **accuracy_of(right) if right else {})
