"""The way from a selection to its counts."""

from binolex.counts.interface import Counts
from binolex.counts.ngrams import NgramCounts
from binolex.counts.text import TextCounts
from binolex.records import Coverage
from binolex.store.select.selection import Counted, Selection
from binolex.store.select.subcorpus import Subcorpus, pooled, subcorpus_of


def counts_of(selection: Selection) -> Counts:
    """It is an error if none of the text was searched for what is counted."""
    return counts_in(subcorpus_of(selection, selection.counted.needs))


def also_counting(counts: Counts, counted: Counted) -> Counts:
    """The same documents' counts of another kind of coordination, such as names.

    Unlike in `counts_of`, text that was never searched for that kind is no error: it has no counts.
    """
    if counted == counts.selection.counted:
        return counts
    other = counts_in(pooled(counts.selection.counting(counted=counted), counted.needs))
    if other.role == counts.role:
        other.finder = counts.finder
    return other


def counts_in(subcorpus: Subcorpus) -> Counts:
    is_of_words = subcorpus.selection.counted.items == "words"
    return NgramCounts(subcorpus) if subcorpus.is_ngrams and is_of_words else TextCounts(subcorpus)


def has_sentences(selection: Selection) -> bool:
    """Whether any selected document came with its sentences, and not only with counts."""
    return bool(pooled(selection, Coverage.PAIR_SENTENCES).count_documents(at_most=1))
