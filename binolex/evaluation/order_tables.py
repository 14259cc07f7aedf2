"""The paper's Tables 1 and 2: accuracy by type, against the majority order of gold sources."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from binolex.analysis.corrections import read_marks
from binolex.corpus.inputs.paths import StrPath
from binolex.counts.intervals import jeffreys_interval
from binolex.counts.marks import Marks
from binolex.errors import RequestError
from binolex.evaluation import scoring
from binolex.evaluation.gold import evidence_apart_from, load_gold
from binolex.ordering.order import Asked, Order
from binolex.sheets.gold import Gold
from binolex.store.connection import Store
from binolex.store.judgements import marks
from binolex.store.pairs import Counted, Unit, WordPair

CONFIDENCE = 0.95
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
    accuracy: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class OrderEvaluation:
    model: str
    corpora: list[str]
    grouped_by: str
    cross_validated: bool
    cells: list[Accuracy]


def evaluate_order(
    store: Store,
    gold: StrPath | Sequence[StrPath],
    *,
    model: str | None = None,
    unit: Unit = "lemma",
    counted: Counted | None = None,
    lexicalised: StrPath | None = None,
    group_by: str | None = None,
) -> OrderEvaluation:
    """Each gold source is a CSV file (a, b, count_ab, count_ba) or a corpus in the store."""
    sources = load_gold(store, gold, unit, counted)
    evidence = evidence_apart_from(store, [source.name for source in sources if not source.path])
    pairs = sorted({pair for source in sources for pair in source.counts})
    asked = Asked.of(evidence, model, unit, counted)
    answers = scoring.answers(asked, sources, pairs)
    rules = ["positional"] if asked.model.name == "backoff" else ["analogy", "constraints"]
    groups = {"overall": pairs}
    for rule in ("observed", *rules, "alphabetical"):
        groups[rule] = [pair for pair in pairs if answers[pair].evidence == rule]
    listed = marks(store) | (read_marks(lexicalised) if lexicalised else {})
    if listed:
        groups |= _lexicalised_groups(pairs, Marks(listed, asked.counts.scope.language).status)
    grouping = _grouping_source(sources, group_by)
    cells = [
        _score(table, group, source, [answers[pair] for pair in members])
        for table, rows in ((1, groups), (2, _bands(pairs, grouping)))
        for group, members in rows.items()
        for source in sources
    ]
    fair = any(scoring.was_fitted_on(asked, source) for source in sources)
    return OrderEvaluation(asked.model.name, list(evidence.corpora), grouping.name, fair, cells)


def _lexicalised_groups(
    pairs: list[WordPair], status_of: Callable[[WordPair], str | None]
) -> dict[str, list[WordPair]]:
    statuses = {pair: status_of(pair) for pair in pairs}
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


def _score(table: int, group: str, source: Gold, answers: Iterable[Order]) -> Accuracy:
    """A pair that ties in a source, or is missing from it, is left out of its column."""
    results = []
    for answer in answers:
        ab, ba = source.counts.get((answer.a, answer.b), (0, 0))
        if ab != ba:
            results.append((ab > ba) == (answer.preferred == answer.a))
    cell = partial(Accuracy, table, group, source.name, len(results))
    if not results:
        return cell(None, None, None)
    right = sum(results)
    low, high = jeffreys_interval(right, len(results) - right, CONFIDENCE)
    return cell(100 * right / len(results), 100 * low, 100 * high)
