"""How well the associative model and the baselines fill gaps."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from binolex.evaluation.model_text import tokens_of
from binolex.evaluation.ngram_baselines import Baselines
from binolex.paths import StrPath
from binolex.records import Progress, no_progress
from binolex.store.select.selection import Selectable
from binolex.usage.experts import filler_probabilities
from binolex.usage.model import usage_model
from binolex.usage.queries.gap_files import encode_gaps, read_gaps, true_word


@dataclass(frozen=True)
class GapScore:
    """How well one model fills a file's gaps."""

    model: str
    gaps: int
    entropy: float  # in bits; infinite if any true word was thought impossible
    perplexity: float
    top_1: float  # percentages
    top_10: float
    impossible: int

    @classmethod
    def of(cls, model: str, results: list[tuple[float, int]]) -> "GapScore":
        chances, ranks = np.array(results).T
        entropy = float(-np.log2(chances).mean()) if chances.all() else np.inf
        first, ten = (float(100 * ((ranks <= top) & (chances > 0)).mean()) for top in (1, 10))
        return cls(model, len(results), entropy, 2**entropy, first, ten, int((chances == 0).sum()))


def evaluate_gaps(
    store: Selectable,
    path: StrPath,
    *,
    baselines: bool = True,
    progress: Progress = no_progress,
) -> list[GapScore]:
    """Every model has the same text and the same vocabulary."""
    model, rows = usage_model(store), read_gaps(path)
    gaps, peers, results = encode_gaps(model, rows), None, defaultdict(list)
    if baselines:
        peers = Baselines(np.minimum(tokens_of(model), len(model.vectors)), model.vectors)
    for done, (gap, own) in enumerate(zip(gaps, filler_probabilities(model, gaps), strict=True)):
        found = peers.probabilities(gap.sentence.words, gap.position) if peers else {}
        for name, chances in (found | {"associative": own}).items():
            results[name].append(true_word(gap, chances))
        progress(done, len(rows))
    return [GapScore.of(name, scored) for name, scored in results.items()]
