"""The sentences from which a sample of a search's hits can be drawn."""

from collections.abc import Sequence

import numpy as np

from binolex.arrays import Ints, parse_numbers
from binolex.store.file.connection import numbers
from binolex.store.read.sentences import index_query
from binolex.store.select.scope import Scope

# Words with more uses than this share of the sentences are met sooner by chance than by the index.
_COMMON = 0.1


def candidate_sentences(scope: Scope, searches: Sequence[Sequence[set[int]]]) -> Ints:
    """The ids of at least those selected sentences that have a form from each set of a search."""
    store = scope.store
    size = store.value("SELECT coalesce(max(id), 0) + 1 FROM sentences")
    may_match = np.zeros(size, bool)
    for choices in searches:
        uses = "SELECT total(count) FROM form_counts WHERE form_id IN "
        is_common = all(store.value(uses + numbers(forms)) > _COMMON * size for forms in choices)
        query = index_query(choices)
        if is_common or not query:
            may_match[:] = True
        else:
            ids = store.value("SELECT group_concat(rowid) FROM sentence_index(?)", [query])
            may_match[parse_numbers(ids)] = True
    ((firsts, lengths),) = store.rows(
        f"""SELECT group_concat(first_sentence), group_concat(sentences)
        FROM (SELECT id AS document_id, * FROM documents) WHERE sentences AND {scope.condition}"""
    )
    starts = parse_numbers(firsts)
    steps = np.zeros(size + 1, np.int8)  # up where a selected document starts, down after its end
    steps[starts] += 1
    steps[starts + parse_numbers(lengths)] -= 1
    return np.flatnonzero(may_match & (steps.cumsum(dtype=np.int8)[:-1] > 0))
