"""Finds two adjectives before a noun in raw English. docs/detector.md describes it."""

from collections.abc import Iterator

import numpy as np

from binolex.arrays import Flags, Floats, Ints, sigmoid
from binolex.corpus.extraction.rules import word_pair
from binolex.corpus.extraction.windows import FormFacts, ids_at
from binolex.records import ADJECTIVES, Coordination
from binolex.text.items import word_item
from binolex.text.languages import ENGLISH
from binolex.text.network import WindowNetwork
from binolex.text.tagger import tag_chances
from binolex.text.tokens import Tokens

OFFSETS = np.arange(-2, 5)  # of the window, from the first adjective
FIRST, SECOND = 2, 3
# A word is passed over unless it is an adjective this often, whatever its context.
LEAST_ADJECTIVE_SHARE = 0.05
_THRESHOLD = 0.5


def possible_adjectives(forms: list[str], facts: FormFacts) -> Flags:
    """For each form, whether it is an adjective often enough to be worth a look."""
    shares = np.append(tag_chances(forms, "ADJ"), 0)
    return (shares >= LEAST_ADJECTIVE_SHARE) & facts.can_be_conjunct


def adjective_windows(tokens: Tokens, possible: Flags) -> tuple[Ints, Ints, Ints]:
    """The position, sentence and window of each two words that could be adjectives."""
    marked = possible.take(tokens.ids)
    positions = np.flatnonzero(marked[:-1] & marked[1:])
    sentences = tokens.sentences_at(positions)
    has_noun = positions + 2 < tokens.ends[sentences]
    positions, sentences = positions[has_noun], sentences[has_noun]
    return positions, sentences, ids_at(tokens, positions[:, None] + OFFSETS, sentences)


def detect_adjectives(
    tokens: Tokens, vectors: Floats, possible: Flags, network: WindowNetwork
) -> Iterator[Coordination]:
    positions, sentences, windows = adjective_windows(tokens, possible)
    scores = sigmoid(network.logits(vectors, windows)[:, 0].astype(float))
    kept = scores >= _THRESHOLD
    for sentence, (one, two), (first_anchor, second_anchor), score in zip(
        sentences[kept].tolist(),
        windows[kept, FIRST : SECOND + 1].tolist(),
        tokens.anchors(positions[kept, None] + np.arange(2)).tolist(),
        scores[kept].round(3).tolist(),
        strict=True,
    ):
        text, second = tokens.texts[sentence], tokens.forms[two]
        start = text.find(tokens.forms[one], first_anchor)
        end = text.find(second, max(second_anchor, start + 1)) + len(second)
        pair = (
            word_item(tokens.words[one], "ADJ", None, ENGLISH),
            word_item(tokens.words[two], "ADJ", None, ENGLISH),
        )
        yield word_pair(sentence, (start, end), pair, ("", ADJECTIVES), "detector", score)
