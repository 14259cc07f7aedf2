"""Reads a store's sentences as one text of word numbers. It never sees a tag."""

from collections import defaultdict
from itertools import count

import numpy as np

from binolex.errors import RequestError
from binolex.store.scope import Scope
from binolex.store.sentences import forms_in, token_runs
from binolex.store.words import total_words
from binolex.usage.contexts import PADDING, Text

# Learning needs about 65 bytes a word, so this bounds its memory.
MOST_WORDS_READ = 70_000_000


def share_read(scope: Scope) -> float:
    return min(MOST_WORDS_READ / max(total_words(scope), 1), 1)


def read_text(scope: Scope) -> Text:
    """All of it, or an even sample of a very large selection."""
    with scope.store.snapshot():
        read = token_runs(scope, PADDING, share_read(scope))
        runs = [np.fromstring(run.form_ids, np.int32, sep=",") for run in read]
        if not runs:
            raise RequestError(
                f"There are no sentences in {', '.join(scope.names)} to learn from. Add some.",
                see="ingest()",
            )
        ids, forms, words = zip((0, "", ""), *forms_in(scope), strict=True)
    tokens = np.concatenate([np.zeros(PADDING, np.int32), *runs])
    del runs
    numbers: dict[str, int] = defaultdict(count().__next__)
    word_of, capital = np.zeros(max(ids) + 1, np.int32), np.zeros(max(ids) + 1, bool)
    word_of[list(ids)] = list(map(numbers.__getitem__, words))
    capital[list(ids)] = [form[:1].isupper() for form in forms]
    counts = np.bincount(word_of, np.bincount(tokens, minlength=len(word_of)), len(numbers))
    counts[0] = np.inf
    spelled = list(numbers)
    # Ties go by the alphabet, so that the order in which files came makes no difference.
    alphabetical = np.array(sorted(range(len(spelled)), key=spelled.__getitem__))
    order = alphabetical[np.argsort(-counts[alphabetical], kind="stable")]
    rank = np.argsort(order).astype(np.int32)
    listed = [spelled[word] for word in order[: np.count_nonzero(counts)].tolist()]
    return Text(listed, rank[word_of].take(tokens), capital.take(tokens))
