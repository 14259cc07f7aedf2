"""Divides a word's tokens among its grammatical uses, by the classes of their contexts."""

from itertools import compress

import numpy as np

from binolex.arrays import Floats, Ints, Numbers, largest, normalised
from binolex.usage.contexts import EDGE
from binolex.usage.model import UsageModel

# Classes whose neighbours overlap more than this, as two classes of nouns do, are one use.
SAME_USE_OVERLAP = 0.69
# A class that the word is not a member of, and that overlaps its main one by more than this, could
# claim tokens by chance. It must fit a token that much better.
_CONFUSABLE_OVERLAP, _OUTSIDER = 0.52, 0.45
_ROUNDS = 30
# A use is noise unless the log likelihood of the word's tokens would fall this far without it.
_LEAST_GAIN, _GAIN_A_TOKEN = 5, 0.025


def divide_by_use(model: UsageModel, words: Ints, fits: Floats) -> tuple[list[int], Floats]:
    """Each use's main class, and each token's chance of having each use."""
    chances = _class_chances(model, words, fits)
    groups = _like_classes(model, chances.mean(axis=0))
    by_use = np.column_stack([chances[:, group].sum(axis=1) for group in groups])
    others = np.maximum(1 - by_use, 1e-6)
    gains = len(by_use) * np.log(others.mean(axis=0)) - np.log(others).sum(axis=0)
    is_real = (gains > _LEAST_GAIN + _GAIN_A_TOKEN * len(by_use)) | (gains == gains.max())
    return [group[0] for group in compress(groups, is_real)], normalised(by_use[:, is_real])


def grammatical_fit(model: UsageModel, fits: Floats) -> Floats:
    """For each known word, the log of how well its classes suit these tokens. The best has 0."""
    sizes = _class_sizes(model)
    lifts = normalised(fits * sizes).mean(axis=0) / sizes
    members = model.members[np.arange(model.known)]
    by_word = (members.shares * lifts[members.classes]).sum(axis=1)
    logs: Floats = np.log(by_word / by_word.max() + 1e-4)
    return logs


def _class_sizes(model: UsageModel) -> Ints:
    leaves = range(1, model.profiles.before.shape[1])
    return np.array([1, *(max(model.word_classes[number].tokens, 1) for number in leaves)])


def _class_chances(model: UsageModel, words: Ints, fits: Floats) -> Floats:
    """By EM over the word's tokens."""
    members, counts = model.members[words], model.counts[words]
    tokens = np.bincount(
        members.classes.ravel(), (members.shares * counts[:, None]).ravel(), fits.shape[1]
    )
    own = normalised(tokens)
    is_unlike = _overlaps(model)[own.argmax()] < _CONFUSABLE_OVERLAP
    welcome = np.where((own > 0) | is_unlike, 1, _OUTSIDER)
    # A class that is mostly this word, as with "to", fits all its uses and tells none apart.
    if len(own) > 10:
        welcome[tokens > 0.6 * _class_sizes(model)] = 0
    welcome[EDGE] = 0
    shares, fits = own + 0.3 / len(own), fits * welcome
    for _ in range(_ROUNDS):
        chances = normalised(fits * shares)
        shares = chances.sum(axis=0) + own
    return chances


def _overlaps(model: UsageModel) -> Floats:
    """Bhattacharyya's coefficient of each two classes' neighbours, on both sides."""
    before, after = np.sqrt(model.profiles.before), np.sqrt(model.profiles.after)
    overlaps: Floats = (before.T @ before) * (after.T @ after)
    return overlaps


def _like_classes(model: UsageModel, shares: Numbers) -> list[list[int]]:
    overlaps = _overlaps(model)
    groups: list[list[int]] = []
    for number in largest(shares, max(int((shares > 0.002).sum()), 1)).tolist():
        nearest = max(groups, key=lambda group: overlaps[number, group[0]], default=None)
        if nearest and overlaps[number, nearest[0]] > SAME_USE_OVERLAP:
            nearest.append(number)
        else:
            groups.append([number])
    return groups
