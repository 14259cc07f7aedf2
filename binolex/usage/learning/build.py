"""Builds the associative model of a store's corpora and saves it."""

from dataclasses import asdict, dataclass
from itertools import count

import numpy as np
from threadpoolctl import threadpool_limits

from binolex.arrays import Ints
from binolex.errors import RequestError, check_number, check_optional_number
from binolex.index.search import check_window
from binolex.index.text import StoredText
from binolex.records import Progress, no_progress
from binolex.store.models.records import save_model
from binolex.store.models.states import new_record
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.usage.common_frames import frame_arrays
from binolex.usage.contexts import WIDEST, Text
from binolex.usage.learning.learn import WIDE_STAGES, Settings, learn
from binolex.usage.learning.sample import WordList, sample_of, share_learned

MOST_WORD_CLASSES = 1000
MOST_CONTEXT_CLASSES = 3000
ROUNDS = 9
_TOKENS_PER_CLASS = 20
_LATER_STAGES = 4


@dataclass(frozen=True)
class ClassesBuilt:
    """What `build_classes` learned from, and how many classes it made."""

    corpora: list[str]
    tokens: int
    words: int
    word_classes: int
    context_classes: int
    share_read: float = 1  # of the text, by the loop and for the vectors


def build_classes(
    store: Selectable,
    *,
    word_classes: int | None = None,
    context_classes: int | None = None,
    left: int = 3,
    right: int = 3,
    word_form: bool = True,
    structure: bool = True,
    rounds: int = ROUNDS,
    seed: int = 0,
    progress: Progress = no_progress,
) -> ClassesBuilt:
    """Until it has finished, the previous model stays in place.

    `structure=False` fills gaps from identical words alone, to show what likeness adds.
    """
    check_number("left", left, 0, WIDEST)
    check_number("right", right, 0, WIDEST)
    check_window(left, right)
    check_optional_number("word_classes", word_classes, 2, MOST_WORD_CLASSES)
    check_optional_number("context_classes", context_classes, 2, MOST_CONTEXT_CLASSES)
    check_number("rounds", rounds, 1, 100)
    check_number("seed", seed, 0)
    subcorpus = text_subcorpus(selection_of(store))
    record = new_record("classes", subcorpus, {})
    with subcorpus.store.snapshot():
        stored, share = StoredText(subcorpus), share_learned(subcorpus)
        listed = WordList.of(stored)
        text = sample_of(stored, listed, share)
        frames = frame_arrays(stored, listed.words, listed.word_of)
    settings = Settings(
        word_classes=_word_classes(text, word_classes),
        context_classes=context_classes or int(np.clip(0.3 * text.size**0.5, 4, 1000)),
        left=left,
        right=right,
        word_form=word_form,
        structure=structure,
        rounds=rounds,
        seed=seed,
        language=subcorpus.language,
    )
    steps = count(1)
    total = rounds + rounds // 2 + WIDE_STAGES * (rounds // 3 + 1) + _LATER_STAGES
    # The products are small: more threads only spin, and would make results vary by machine.
    with threadpool_limits(1):
        arrays, tables = learn(text, listed.counts, settings, lambda: progress(next(steps), total))
    record.settings.update(asdict(settings), share_read=share)
    save_model(subcorpus.store, record, arrays | frames, tables)
    made = sum(node.leaf and node.kind == "context" for node in tables.classes)
    return ClassesBuilt(
        subcorpus.names,
        int(listed.counts.sum()),
        len(listed.counts) - 1,
        settings.word_classes,
        made,
        share,
    )


def most_classes(counts: Ints) -> int:
    """From each word's count. A model needs two."""
    return min(int((counts >= 3).sum()), int(counts.sum()) // _TOKENS_PER_CLASS)


def _word_classes(text: Text, asked: int | None) -> int:
    recurring, most = int((text.counts >= 3).sum()), most_classes(text.counts)
    suited = max(2, min(round(45 * (text.size / 1e6) ** 0.2), 120, most // 3))
    if (wanted := asked or suited) > most:
        advice = f"Ask for at most {most}, or ingest" if most >= 2 else "Ingest"
        raise RequestError(
            f"The corpus is too small for {wanted:,} word classes: it has {text.size:,} tokens, "
            f"and {recurring:,} of its words occur three times or more. {advice} more text."
        )
    return wanted
