"""Says how far the weights of a regression can be read one by one."""

from collections.abc import Sequence

import binolex
from binolex.cli.terminal import note


def note_collinearity(
    rows: Sequence["binolex.ConstraintWeight | binolex.ConstraintEffect"],
) -> None:
    from binolex.analysis.regression import COLLINEAR

    for row in rows:
        if row.note:
            note(f"{row.constraint}: {row.note}.")
    if factors := [row.vif for row in rows if row.vif]:
        verdict = (
            "which is low enough for the weights to be read one by one"
            if max(factors) < COLLINEAR
            else f"and from {COLLINEAR} up a constraint's own weight is unsteady: merge or drop one"
        )
        note(
            f"Collinearity: the largest variance inflation factor is {max(factors):.1f}, {verdict}."
        )
