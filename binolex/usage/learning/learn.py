"""Learns the whole associative model from a text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Flags, Ints, normalised, pack_words
from binolex.index.whole_text import WholeText
from binolex.store.models.records import ClassTables
from binolex.text.spelling import is_letters
from binolex.usage.contexts import EDGE, PADDING, Text, Window
from binolex.usage.experts import Panel
from binolex.usage.gaps import Gap
from binolex.usage.index import TextIndex, remembered
from binolex.usage.learning.context_classes import ContextClasses
from binolex.usage.learning.describe import class_tables, count_errors
from binolex.usage.learning.expert_weights import fit_weights
from binolex.usage.learning.hierarchy import Tree
from binolex.usage.learning.loop import Loop, side_counts
from binolex.usage.learning.membership import fit_memberships, fit_profiles
from binolex.usage.learning.occurrences import Occurrences
from binolex.usage.learning.predictor_training import train_predictor
from binolex.usage.learning.vectors import topic_vectors, word_vectors
from binolex.usage.measures import Symbols
from binolex.usage.memory import Memory
from binolex.usage.predictor import Meanings
from binolex.usage.word_form import FormModel, common_endings, form_features

MOST_KNOWN_WORDS = 100_000
LEAST_TOKENS_TO_HOLD_OUT = 20_000

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Settings:
    word_classes: int
    context_classes: int
    left: int
    right: int
    word_form: bool
    structure: bool
    rounds: int
    seed: int


def learn(
    whole: WholeText, text: Text, in_whole: Flags, settings: Settings, step: Callable[[], None]
) -> tuple[Arrays, ClassTables]:
    """Classes and vectors are learned from `text`, which has the places `in_whole` of the whole.

    `step` is called after each round of the loop and each later stage.
    """
    rng = np.random.default_rng(settings.seed)
    window = Window(settings.left, settings.right)
    every = Occurrences.sample(text, window, rng)
    held = text.held_out(min(text.size // 600, 2000) * (text.size >= LEAST_TOKENS_TO_HOLD_OUT), rng)
    seen, unseen = every.where(~held[every.positions]), every.where(held[every.positions])
    endings = common_endings(text.words) if settings.word_form else [""]
    features = form_features(text.words, _mostly_capitalised(every), endings) * settings.word_form
    loop = Loop(seen, unseen, features if settings.word_form else None, settings.rounds, rng, step)
    fine, coarse = loop.learn(settings.word_classes)
    tree = Tree.over(np.hstack(side_counts(seen, coarse))[1:])
    coarse = np.append(EDGE, tree.leaf_numbers).astype(np.int32)[coarse]

    profiles = fit_profiles(seen, coarse, settings.word_form)
    form = FormModel.fit(features, coarse, settings.word_classes + 1)
    members = fit_memberships(seen, coarse, profiles, form, features)
    step()
    known = min(int((whole.counts >= 2).sum()) + 1, MOST_KNOWN_WORDS)
    vectors, topics = word_vectors(seen, known, rng), topic_vectors(seen, known, rng)
    step()
    lexicon = Symbols(np.arange(len(coarse), dtype=np.int32), fine, coarse)
    gaps = list(_held_out_gaps(unseen, seen, lexicon, known, rng))
    del loop, seen, unseen
    rest, meanings = whole.without(in_whole, held), Meanings.of(vectors, topics, whole.counts)
    predictor = train_predictor(rest, meanings, rng)
    step()
    index = TextIndex(remembered(rest, len(text.words)), lexicon, window)
    panel = Panel(Memory(rest, index, members, meanings, predictor), settings.structure)
    weights = fit_weights(panel, gaps, rng)
    del rest, index, panel
    step()
    every = every.standing_for(whole.counts[: len(text.words)])
    contexts = ContextClasses.learn(every, lexicon, settings.context_classes)
    uses = contexts.by_word[:known]
    return {
        "use_starts": uses.indptr,
        "use_classes": uses.indices.astype(np.int16),
        "use_counts": uses.data,
        "exemplars": contexts.exemplars,
        "exemplar_classes": contexts.exemplar_members.classes,
        "exemplar_shares": contexts.exemplar_members.shares,
        "words": pack_words(text.words),
        "counts": whole.counts,
        "fine": fine.astype(np.int16),
        "coarse": coarse.astype(np.int16),
        "member_classes": members.classes.astype(np.int16),
        "member_shares": members.shares.astype(np.float32),
        "endings": pack_words(endings),
        "vectors": vectors.astype(np.float16),
        "topics": topics.astype(np.float16),
        "expert_weights": weights,
        "context_count_errors": count_errors(every, contexts),
        **{f"predictor_{name}": array for name, array in vars(predictor).items()},
        **{f"profile_{name}": array for name, array in vars(profiles).items()},
        **{f"form_{name}": array for name, array in vars(form).items()},
    }, class_tables(every, whole.counts, coarse, members, tree, contexts)


def _mostly_capitalised(seen: Occurrences) -> Flags:
    """A capital counts for little where a sentence or a quotation may have called for it."""
    text = seen.text
    continues = np.array([word[-1:].isalnum() or word == "," for word in text.words])
    telling = continues[text.tokens.take(seen.positions - 1)] + 0.1
    capitals = np.bincount(seen.words, telling * text.capitals[seen.positions], len(continues))
    flags: Flags = capitals > 0.6 * (np.bincount(seen.words, telling, len(continues)) + 0.1)
    return flags


def _held_out_gaps(
    unseen: Occurrences, seen: Occurrences, lexicon: Symbols, known: int, rng: np.random.Generator
) -> Iterator[Gap]:
    text = unseen.text
    usable = np.array([is_letters(word) for word in text.words[1:known]]) & (
        seen.totals[1:known] >= 2
    )
    chances = unseen.weights * np.pad(usable, (1, len(text.words) - known))[unseen.words]
    if not chances.any():
        return
    wanted = int(np.clip(text.size // 2000, 50, 600))
    for position in rng.choice(unseen.positions, wanted, p=normalised(chances.astype(np.float64))):
        before = _up_to_edge(text.tokens[position - 1 :: -1])[::-1]
        sentence = np.concatenate([before, _up_to_edge(text.tokens[position:])])
        yield Gap(lexicon[np.pad(sentence, PADDING)], len(before) + PADDING)


def _up_to_edge(tokens: Ints) -> Ints:
    near = np.append(tokens[:100], EDGE)
    return near[: np.argmax(near == EDGE)]
