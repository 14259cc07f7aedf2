"""Learns the whole associative model from a text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Flags, Ints, pack_words
from binolex.store.models.records import ClassTables
from binolex.text.languages import conjunctions
from binolex.usage.contexts import EDGE, Text, Window
from binolex.usage.learning.context_classes import Classified
from binolex.usage.learning.describe import class_tables, count_errors
from binolex.usage.learning.hierarchy import Tree
from binolex.usage.learning.loop import Loop, side_counts
from binolex.usage.learning.membership import fit_memberships, fit_profiles
from binolex.usage.learning.occurrences import Occurrences
from binolex.usage.learning.predictor_training import train_predictor
from binolex.usage.learning.projection_training import ProjectionTrainer
from binolex.usage.learning.vectors import topic_vectors, word_vectors
from binolex.usage.measures import Symbols
from binolex.usage.predictor import Meanings
from binolex.usage.word_form import FormModel, common_endings, form_features

WIDE_STAGES = 2
_EARLY_CONTEXT_CLASSES, _CONTEXTS_OF_A_WORD = 150, 500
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
    language: str


def learn(
    text: Text, counts: Ints, settings: Settings, step: Callable[[], None]
) -> tuple[Arrays, ClassTables]:
    """`counts` are of the whole text, of which `text` may be a sample.

    `step` is called after each round of the loop and each later stage.
    """
    rng = np.random.default_rng(settings.seed)
    window = Window(settings.left, settings.right)
    seen = Occurrences.sample(text, window, rng)
    endings = common_endings(text.words) if settings.word_form else [""]
    features = form_features(text.words, _mostly_capitalised(seen), endings) * settings.word_form
    few = seen.thinned(_CONTEXTS_OF_A_WORD).standing_for(counts[: len(text.words)])
    lexicon, tree, contexts = _classes(seen, few, features, settings, rng, step)
    profiles = fit_profiles(seen, lexicon.coarse, settings.word_form)
    form = FormModel.fit(features, lexicon.coarse, settings.word_classes + 1)
    members = fit_memberships(seen, lexicon.coarse, profiles, form, features)
    step()
    known = min(int((counts >= 2).sum()) + 1, MOST_KNOWN_WORDS, len(text.words))
    vectors = word_vectors(seen, known, conjunctions(settings.language), rng)
    topics = topic_vectors(seen, known, rng)
    step()
    predictor = train_predictor(text, Meanings.of(vectors, topics, counts), rng)
    step()
    uses, projection = contexts.by_word[:known], contexts.classes.projection
    return {
        "use_starts": uses.indptr,
        "use_classes": uses.indices.astype(np.int16),
        "use_counts": uses.data,
        "centres": contexts.classes.centres,
        "words": pack_words(text.words),
        "counts": counts,
        "fine": lexicon.fine.astype(np.int16),
        "coarse": lexicon.coarse.astype(np.int16),
        "member_classes": members.classes.astype(np.int16),
        "member_shares": members.shares.astype(np.float32),
        "endings": pack_words(endings),
        "vectors": vectors.astype(np.float16),
        "topics": topics.astype(np.float16),
        "context_count_errors": count_errors(few, contexts),
        **{
            f"projection_{name}": getattr(projection, name)
            for name in ("inputs", "outputs", "bias")
        },
        **{f"predictor_{name}": array for name, array in vars(predictor).items()},
        **{f"profile_{name}": array for name, array in vars(profiles).items()},
        **{f"form_{name}": array for name, array in vars(form).items()},
    }, class_tables(few, counts, lexicon, members, tree, contexts)


def _classes(
    seen: Occurrences,
    few: Occurrences,
    features: Ints,
    settings: Settings,
    rng: np.random.Generator,
    step: Callable[[], None],
) -> tuple[Symbols, Tree, Classified]:
    """The word classes, their tree, and the context classes. `few` is a thinner `seen`."""
    text = seen.text
    sentences = min(text.size // 600, 2000) * (text.size >= LEAST_TOKENS_TO_HOLD_OUT)
    is_held = text.held_out(sentences, rng)[seen.positions]
    forms = features if settings.word_form else None
    loop = Loop(seen.where(~is_held), seen.where(is_held), forms, settings.rounds, rng, step)
    fine, coarse = loop.learn(settings.word_classes)
    lexicon = Symbols(np.arange(len(coarse), dtype=np.int32), fine, coarse)
    trainer = ProjectionTrainer(text, lexicon, seen.window, WIDE_STAGES, rng)
    for stage in range(1, WIDE_STAGES + 1):
        trainer.train(lexicon)
        wanted = settings.context_classes if stage == WIDE_STAGES else _EARLY_CONTEXT_CLASSES
        contexts = Classified.learn(few, lexicon, trainer.model, wanted, rng)
        step()
        by_word = few.standing_for(text.counts).counts(
            contexts.of_tokens, contexts.by_word.shape[1]
        )
        lexicon = Symbols(lexicon.words, fine, loop.by_contexts(lexicon.coarse, by_word))
    tree = Tree.over(np.hstack(side_counts(loop.seen, lexicon.coarse))[1:])
    numbers = np.append(EDGE, tree.leaf_numbers).astype(np.int32)
    trainer.model.renumber_classes(numbers)
    return Symbols(lexicon.words, fine, numbers[lexicon.coarse]), tree, contexts


def _mostly_capitalised(seen: Occurrences) -> Flags:
    """A capital counts for little where a sentence or a quotation may have called for it."""
    text = seen.text
    continues = np.array([word[-1:].isalnum() or word == "," for word in text.words])
    telling = continues[text.tokens.take(seen.positions - 1)] + 0.1
    capitals = np.bincount(seen.words, telling * text.capitals[seen.positions], len(continues))
    flags: Flags = capitals > 0.6 * (np.bincount(seen.words, telling, len(continues)) + 0.1)
    return flags
