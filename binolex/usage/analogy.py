"""Grammatical analogy (thesis, 4.4.1): a context takes the kinds of word that its like took."""

import numpy as np

from binolex.arrays import Floats, normalised
from binolex.usage.blocking import nearest
from binolex.usage.measures import Symbols
from binolex.usage.model import UsageModel

# Chosen on held-out novels.
_VOTERS, _SHARPNESS = 100, 15
_LEAST_LIFT, _WEIGHT = 0.1, 0.6


def projection_by_analogy(model: UsageModel, context: Symbols) -> Floats:
    """The network's projection, moved toward the classes that fill the nearest contexts."""
    network, found = model.classifier.projection, nearest(model, context)
    (chances,) = network.chances(network.read(context))
    classes_of = normalised(model.fine_by_class)
    # All the tokens of the nearest few contexts, so that no tie is broken by chance.
    is_voter = found.filled <= found.filled[:_VOTERS].max(initial=0)
    voters = model.lexicon.coarse[found.fillers[is_voter]]
    weights = np.exp(-_SHARPNESS * found.distances[found.filled[is_voter]])
    votes = normalised(np.bincount(voters, weights, classes_of.shape[1]))
    lifts = classes_of @ (votes / (chances @ classes_of + 1e-6))
    return normalised(chances * (_LEAST_LIFT + (1 - _LEAST_LIFT) * lifts) ** _WEIGHT)
