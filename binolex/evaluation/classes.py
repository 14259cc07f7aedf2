"""How well the induced classes agree with gold tags."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from binolex.arrays import table
from binolex.corpus.inputs.paths import as_paths
from binolex.corpus.parsing import parse_file
from binolex.corpus.readers.items import ReadOptions
from binolex.errors import InputError
from binolex.evaluation.metrics import many_to_one, v_measure
from binolex.paths import StrPath
from binolex.store.select.selection import Selectable
from binolex.usage.model import UsageModel, usage_model


@dataclass(frozen=True)
class ClassScore:
    """How well the classes agree with one file's tags."""

    gold: str
    tokens: int
    classes: int
    tags: int
    many_to_one: float  # percentages
    v_measure: float


def evaluate_classes(
    store: Selectable, paths: StrPath | Iterable[StrPath], *, universal: bool = False
) -> list[ClassScore]:
    """Tags each file's words in context. `universal` scores against the universal tags."""
    model = usage_model(store)
    return [_score(model, path, universal) for path in as_paths(paths)]


def _score(model: UsageModel, path: Path, universal: bool) -> ClassScore:
    pairs: Counter[tuple[int, str]] = Counter()
    for parsed in parse_file(path, ReadOptions(), model.language):
        tokens = parsed.tokens
        tags = [t for s in parsed.annotated for t in (s.pos if universal else s.tags) or ()]
        if len(tags) != len(tokens.ids):
            raise InputError(
                "it lacks tags to score against. Give word/TAG or CoNLL-U.", file=str(path)
            )
        classes, _ = model.tag(tokens.forms, tokens.ids, tokens.ends)
        pairs.update(zip(classes.tolist(), tags, strict=True))
    if not pairs:
        raise InputError("it holds no words.", file=str(path))
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in zip(*pairs, strict=True))
    shape = (int(rows.max()) + 1, int(columns.max()) + 1)
    joint = table(rows, columns, shape, np.array(list(pairs.values())))
    return ClassScore(
        path.name, pairs.total(), *shape, 100 * many_to_one(joint), 100 * v_measure(joint)
    )
