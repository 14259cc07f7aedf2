"""Finds phrase pairs and lists in raw English. docs/detector.md describes it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Floats, Ints, sigmoid, softmax
from binolex.corpus.extraction.chains import ITEM_CLASSES, Chain, kept_chains
from binolex.corpus.extraction.form_facts import FormFacts
from binolex.corpus.extraction.gaps import FIRST_AFTER, LAST_BEFORE, GapFinder, Gaps
from binolex.records import Coordination
from binolex.text.items import MOST_ITEM_WORDS, item_form, longer_type
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.network import WindowNetwork
from binolex.text.tokens import OUTSIDE, Tokens

# Is the word before the gap more like the first word after it, or like a later one?
COMPARED = (
    *((LAST_BEFORE, FIRST_AFTER + n) for n in range(3)),
    (LAST_BEFORE - 1, FIRST_AFTER),
)
# The network's outputs: whether the gap links two items, their sizes, and the class of each.
LINKED = 0
LEFT_SIZE = slice(1, 1 + MOST_ITEM_WORDS)
RIGHT_SIZE = slice(LEFT_SIZE.stop, LEFT_SIZE.stop + MOST_ITEM_WORDS)
LEFT_CLASS = slice(RIGHT_SIZE.stop, RIGHT_SIZE.stop + len(ITEM_CLASSES))
RIGHT_CLASS = slice(LEFT_CLASS.stop, LEFT_CLASS.stop + len(ITEM_CLASSES))

# The chance that the items are linked and have just these sizes. Chosen on held-out clauses.
LEAST_SCORE = 0.5
_NAME = ITEM_CLASSES.index("PROPN")


class _Links(NamedTuple):
    """The network's reading of some gaps."""

    left_starts: Ints
    right_ends: Ints
    left_classes: Ints
    right_classes: Ints
    left_scores: Floats  # that they are linked, and that the left item starts there
    right_scores: Floats  # that the right item ends there, if they are


class ItemDetector:
    def __init__(
        self, tokens: Tokens, facts: FormFacts, vectors: Floats, network: WindowNetwork
    ) -> None:
        self._tokens, self._vectors, self._network = tokens, vectors, network
        self._finder = GapFinder(tokens, facts)

    def coordinations(self) -> Iterator[Coordination]:
        tokens, roles = self._tokens, linking_words(ENGLISH)
        words, ids = [*tokens.words, ""], np.append(tokens.ids, np.int32(OUTSIDE)).data
        chains = kept_chains(self._chains(), lambda position: words[ids[position]])
        edges = np.array([edge for chain in chains for item in chain.items for edge in item], int)
        edges[1::2] -= 1  # each item's first token and its last
        forms = map(tokens.forms.__getitem__, tokens.ids[edges].tolist())
        places = zip(tokens.anchors(edges).tolist(), forms, strict=True)
        starts = np.array([chain.items[0][0] for chain in chains], int)
        sentences = np.searchsorted(tokens.ends, starts, side="right").tolist()
        for sentence, chain in zip(sentences, chains, strict=True):
            text, spans, end = tokens.texts[sentence], [], 0
            for _ in chain.items:
                (first_anchor, first), (last_anchor, last) = next(places), next(places)
                start = text.find(first, max(first_anchor, end))
                end = text.find(last, max(last_anchor, start)) + len(last)
                spans.append((start, end))
            items = tuple(item_form(text[start:end], ENGLISH) for start, end in spans)
            if len(set(items)) == len(items):
                conjunction = chain.conjunction, roles[chain.conjunction]
                own = longer_type(items, chain.pos, conjunction, ENGLISH)
                yield Coordination(sentence, tuple(spans), own, "detector", chain.score)

    def _chains(self) -> list[Chain]:
        """From each conjunction that links two items, back over the commas that link more."""
        gaps = self._finder.promising(self._finder.at_conjunctions())
        links = self._read(gaps)
        scores = links.left_scores * links.right_scores
        are_names = np.column_stack([links.left_classes, links.right_classes]) == _NAME
        words = self._tokens.words
        conjunctions = self._tokens.ids[gaps.positions]
        is_ampersand = conjunctions == (words.index("&") if "&" in words else -1)
        kept = (scores >= LEAST_SCORE) & (are_names.all(axis=1) | ~is_ampersand)
        gaps, links = gaps[kept], _Links._make(column[kept] for column in links)
        classes = np.where(links.left_classes == _NAME, _NAME, links.right_classes)
        edges = (links.left_starts, gaps.left_ends, gaps.right_starts, links.right_ends)
        items = [[(a, b), (c, d)] for a, b, c, d in np.column_stack(edges).tolist()]
        scores = scores[kept]

        rows, starts = np.arange(len(items)), links.left_starts
        while len(rows):
            commas, led = self._finder.at_commas(starts, gaps.sentences[rows])
            earlier = self._read(commas)
            linked = earlier.left_scores >= LEAST_SCORE
            rows, starts = rows[led][linked], earlier.left_starts[linked]
            scores[rows] = np.minimum(scores[rows], earlier.left_scores[linked])
            classes[rows[earlier.left_classes[linked] == _NAME]] = _NAME
            ends = commas.left_ends[linked].tolist()
            for row, start, end in zip(rows.tolist(), starts.tolist(), ends, strict=True):
                items[row].insert(0, (start, end))
        return list(
            map(
                Chain,
                items,
                map(words.__getitem__, conjunctions[kept].tolist()),
                (gaps.left_ends < gaps.positions).tolist(),
                map(ITEM_CLASSES.__getitem__, classes.tolist()),
                scores.astype(float).round(3).tolist(),
            )
        )

    def _read(self, gaps: Gaps) -> _Links:
        logits = self._network.logits(self._vectors, gaps.windows)
        possible_left, possible_right = self._finder.possible_sizes(gaps)
        left = _chances(logits[:, LEFT_SIZE], possible_left)
        right = _chances(logits[:, RIGHT_SIZE], possible_right)
        return _Links(
            left_starts=gaps.left_ends - 1 - left.argmax(axis=1),
            right_ends=gaps.right_starts + 1 + right.argmax(axis=1),
            left_classes=logits[:, LEFT_CLASS].argmax(axis=1),
            right_classes=logits[:, RIGHT_CLASS].argmax(axis=1),
            left_scores=sigmoid(logits[:, LINKED]) * left.max(axis=1),
            right_scores=right.max(axis=1),
        )


def _chances(logits: Floats, possible: Flags) -> Floats:
    return softmax(np.where(possible, logits, np.float32(-1e4)))
