"""Each class's commonest part of speech, from the tags that the store has for its words.

They are read when a class is shown, so that the build needs no tags.
"""

import numpy as np

from binolex.arrays import Floats, normalised
from binolex.store.models.states import corpus_states
from binolex.store.read.words import tag_counts
from binolex.text.tagsets import UNIVERSAL
from binolex.usage.model import UsageModel

_WORDS_READ = 60  # the commonest of each class


def class_tags(model: UsageModel, kind: str) -> dict[int, str]:
    """By the number of each class and branch. The tag is empty where the text has none."""
    state = model.record, corpus_states(model.store, model.record.corpora)
    kept_for, tags = model.store.loaded.get(f"tags of {kind} classes", (None, {}))
    if kept_for != state:
        tags = _commonest_tags(model, kind)
        model.store.loaded[f"tags of {kind} classes"] = state, tags
    return dict(tags)


def _commonest_tags(model: UsageModel, kind: str) -> dict[int, str]:
    shares, nodes = _tags_of_word_classes(model), model.word_classes
    if kind == "context":
        shares, nodes = np.vstack([shares[:1], model.class_shares @ shares]), model.context_classes
    counts = np.zeros((len(nodes) + 1, len(UNIVERSAL)))
    for number, node in nodes.items():  # a branch comes after all that is under it
        if node.leaf:
            counts[number] = node.tokens * shares[number]
        counts[node.parent or 0] += counts[number]
    return {n: UNIVERSAL[counts[n].argmax()] if counts[n].any() else "" for n in nodes}


def _tags_of_word_classes(model: UsageModel) -> Floats:
    """A row for each class, with the share of each tag. Words count toward their main class."""
    size, classes = len(model.profiles.before), model.members.classes[:, 0]
    words = {
        model.words[word]: number
        for number in range(1, size)
        for word in np.flatnonzero(classes == number)[:_WORDS_READ].tolist()
    }
    counts = np.zeros((size, len(UNIVERSAL)))
    for word, tag, count in tag_counts(model.store, list(model.record.corpora), words):
        counts[words[word], UNIVERSAL.index(tag)] += count
    return normalised(counts)
