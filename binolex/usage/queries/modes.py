"""A word's modes of use: the classes among which its tokens divide, with example lines."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, Numbers, largest, normalised
from binolex.store import sentences
from binolex.store.corpora import all_corpora
from binolex.store.scope import text_scope
from binolex.store.selection import Selectable, Selection, selection_of
from binolex.store.words import spell_forms
from binolex.usage.contexts import ANY, EDGE, Window, contexts_at, padded, spell
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.tagger import clues_at

LEAST_SHARE = 0.06
# Classes whose neighbours overlap more than this, as two classes of nouns do, are one use.
SAME_USE_OVERLAP = 0.69
# A class that the word is not a member of must fit a token this much better to claim it.
_OUTSIDER = 0.45
_SENTENCES_READ = 600
_SHOWN = 3
_LIKE_WORDS = 5
_EXAMPLE_WORDS = 14


@dataclass(frozen=True)
class Mode:
    """One use of a word, with its share of the word's tokens."""

    word_class: int
    share: float
    like: str  # words that are used so
    contexts: str
    examples: list[str]


@dataclass(frozen=True)
class _Tokens:
    """An even sample of a word's tokens."""

    sentences: list[str]
    lengths: Ints
    contexts: list[str]
    fit: Floats  # token, class


def modes(store: Selectable, word: str) -> list[Mode]:
    """Commonest first. Rare uses, and any that rests on one token, are left out."""
    model = usage_model(store)
    number = model.number_of(word)
    tokens = _sample(selection_of(store), model, number)
    chances = _divide(model, number, tokens.fit)
    groups = _uses(
        model,
        chances.mean(axis=0)
        if len(chances)
        else np.bincount(model.members.classes[number], model.members.shares[number]),
    )
    by_use = np.column_stack([chances[:, group].sum(axis=1) for group in groups])
    found: list[Mode] = []
    for use in largest(by_use.sum(axis=0), None):
        share = float(by_use[:, use].mean()) if len(by_use) else 1.0
        own = np.flatnonzero(by_use.argmax(axis=1) == use)
        if not found or (share >= LEAST_SHARE and len(own) > 1):
            contexts = Counter(tokens.contexts[n] for n in own).most_common(_SHOWN)
            shown = " | ".join(context for context, _ in contexts)
            like, examples = (
                _like(model, number, groups[use]),
                _examples(tokens, own, by_use[own, use]),
            )
            found.append(Mode(groups[use][0], share, like, shown, examples))
    return found


def _sample(selection: Selection, model: UsageModel, word: int) -> _Tokens:
    store = selection.store
    held = [corpus.name for corpus in all_corpora(store) if corpus.name in model.record.corpora]
    profiles, scope = model.profiles, text_scope(selection.select(*held))
    rows = sentences.sample_sentences(scope, model.words[word], _SENTENCES_READ)
    stored = np.array([form for _, tokens in rows for form in tokens], dtype=int)
    form_ids, ids = np.unique(stored, return_inverse=True)
    forms = spell_forms(store, form_ids.tolist())
    ends = np.cumsum([len(tokens) for _, tokens in rows], dtype=int)
    symbols = model.encode(forms)[0][ids]
    hits = np.flatnonzero(symbols.words == word)
    words, places = padded(np.where(symbols.words < len(model.words), symbols.words, ANY), ends)
    # Capitals are left out: a heading or a title is no new use of a word.
    clues = clues_at(padded(symbols.coarse, ends)[0], words < ANY, places[hits], model.window)
    numbers = np.searchsorted(ends, hits, side="right")
    return _Tokens(
        [rows[number][0] for number in numbers],
        np.diff(ends, prepend=0)[numbers],
        [
            spell(model.words, c, Window(1, 1))
            for c in contexts_at(words, places[hits], Window(1, 1))
        ],
        profiles.before[clues[0]] * profiles.after[clues[1]],
    )


def _divide(model: UsageModel, word: int, fit: Floats) -> Floats:
    """Each token's chance of being in each class, by EM over the word's tokens."""
    own = np.bincount(model.members.classes[word], model.members.shares[word], fit.shape[1])
    sizes = np.array([1, *(model.word_classes[number].tokens for number in range(1, len(own)))])
    welcome = np.where(own > 0, 1, _OUTSIDER)
    # A class that is mostly this word, as with "to", fits all its uses and tells none apart.
    if len(own) > 10:
        welcome[own * model.counts[word] > 0.6 * sizes] = 0
    welcome[EDGE] = 0
    shares, fit = own + 0.3 / len(own), fit * welcome
    for _ in range(30):
        chances = normalised(fit * shares)
        shares = chances.sum(axis=0) + own
    return chances


def _uses(model: UsageModel, shares: Numbers) -> list[list[int]]:
    roots = [np.sqrt(side) for side in (model.profiles.before, model.profiles.after)]
    overlaps = (roots[0].T @ roots[0]) * (roots[1].T @ roots[1])  # Bhattacharyya's, on both sides
    groups: list[list[int]] = []
    for number in largest(shares, max(int((shares > 0.002).sum()), 1)).tolist():
        nearest = max(groups, key=lambda group: overlaps[number, group[0]], default=None)
        if nearest and overlaps[number, nearest[0]] > SAME_USE_OVERLAP:
            nearest.append(number)
        else:
            groups.append([number])
    return groups


def _like(model: UsageModel, word: int, classes: list[int]) -> str:
    """Common, clear members of the use's main class that are near the word."""
    known = len(model.vectors)
    members = model.members[np.arange(known)]
    purity = members.shares[:, 0] * (members.classes[:, 0] == classes[0])
    clear = np.setdiff1d(np.flatnonzero(purity), [EDGE, word])
    counts = model.counts[clear]
    clear = clear[counts >= counts.max(initial=0) / 300]
    if word >= known or not len(clear):
        return model.word_classes[classes[0]].members
    scores = model.vectors[clear] @ model.vectors[word] + 0.05 * np.log(model.counts[clear])
    return " ".join(model.words[n] for n in clear[largest(scores + purity[clear], _LIKE_WORDS)])


def _examples(tokens: _Tokens, own: Ints, confidence: Floats) -> list[str]:
    """Sure cases of a readable length, each in another context."""
    merit = confidence - 0.1 * np.abs(np.log(tokens.lengths[own] / _EXAMPLE_WORDS))
    by_context: dict[str, str] = {}
    for hit in own[largest(merit, None)]:
        by_context.setdefault(tokens.contexts[hit], tokens.sentences[hit])
    return list(dict.fromkeys(by_context.values()))[:_SHOWN]
