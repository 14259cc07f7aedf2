"""The way from a selection to its counts."""

from binolex.counts.interface import Counts
from binolex.counts.ngrams import NgramCounts
from binolex.counts.text import TextCounts
from binolex.store.scope import scope_of
from binolex.store.selection import Selection


def counts_of(selection: Selection) -> Counts:
    scope = scope_of(selection, selection.counted.needs)
    return NgramCounts(scope) if scope.is_ngrams else TextCounts(scope)
