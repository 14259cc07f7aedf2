"""Finds phrase pairs and lists in raw English. docs/detector.md describes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Floats, Ints, sigmoid, softmax
from binolex.corpus.extraction.rules import ITEM_CLASSES, REPEAT_REACH, Chain, kept_chains
from binolex.corpus.extraction.windows import FormFacts, ids_at
from binolex.records import Coordination
from binolex.text.items import MOST_ITEM_WORDS, item_form, longer_type
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.network import WindowNetwork
from binolex.text.tokens import OUTSIDE, Tokens

# A window has the words before the gap, three places for the gap itself, and the words after it.
BEFORE, INSIDE, AFTER = 8, 3, 7
LAST_BEFORE, FIRST_AFTER = BEFORE - 1, BEFORE + INSIDE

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


@dataclass(frozen=True)
class Gaps:
    """The places where a comma or a conjunction may stand between two items.

    Each array has a row for each gap. Positions are among the tokens.
    """

    sentences: Ints
    positions: Ints  # of the conjunction, or of the comma where there is none
    left_ends: Ints
    right_starts: Ints
    windows: Ints  # of form numbers

    def __getitem__(self, rows: Flags | Ints) -> "Gaps":
        return Gaps(*(column[rows] for column in vars(self).values()))


class GapFinder:
    """Finds gaps by the rule of `annotated_items`, as far as word lists can decide it."""

    def __init__(self, tokens: Tokens, facts: FormFacts) -> None:
        self._tokens, self._facts = tokens, facts

    def at_conjunctions(self) -> Gaps:
        tokens, linking = self._tokens, self._facts.is_linking
        positions = np.flatnonzero(linking.take(tokens.ids))
        return self._at(positions, tokens.sentences_at(positions))[0]

    def at_commas(self, item_starts: Ints, sentences: Ints) -> tuple[Gaps, Ints]:
        """The gaps that lead up to these items, and which of the items have one."""
        before = ids_at(self._tokens, item_starts[:, None] - np.arange(1, 4), sentences)
        commas = self._facts.is_comma[before]
        rows = np.flatnonzero(commas.any(axis=1))
        gaps, kept = self._at(item_starts[rows] - 1 - commas[rows].argmax(axis=1), sentences[rows])
        leads_up = gaps.right_starts == item_starts[rows[kept]]
        return gaps[leads_up], rows[kept][leads_up]

    def possible_sizes(self, gaps: Gaps) -> tuple[Flags, Flags]:
        """For the item on each side, whether it can have one word, two words and so on."""
        left = gaps.windows[:, LAST_BEFORE : LAST_BEFORE - MOST_ITEM_WORDS : -1]
        right = gaps.windows[:, FIRST_AFTER : FIRST_AFTER + MOST_ITEM_WORDS]
        one, two = (
            np.logical_and.accumulate(self._facts.can_be_in_item[ids], axis=1)
            for ids in (left, right)
        )
        return one, two

    def promising(self, gaps: Gaps) -> Gaps:
        """Drops the gaps that could only link two bare words, or two items around ", and"."""
        facts, (left, right) = self._facts, self.possible_sizes(gaps)
        rows, size = np.arange(len(left)), left.sum(axis=1)
        # What stands before the longest item that the left could be, and before a frame there.
        beyond = gaps.windows[rows[:, None], LAST_BEFORE - size[:, None] - np.arange(3)]
        may_be_list = facts.is_comma[beyond].any(axis=1)
        next_word = gaps.windows[:, FIRST_AFTER + 1]
        is_repeated = facts.is_linking[beyond].any(axis=1) | facts.is_linking[next_word]
        sides = gaps.windows[:, [LAST_BEFORE, FIRST_AFTER]]
        are_words = facts.can_be_conjunct[sides].all(axis=1) & ~(left[:, 1] | right[:, 1])
        is_bare = are_words & (gaps.right_starts == gaps.positions + 1) & ~is_repeated
        return gaps[may_be_list | ~(is_bare | (gaps.left_ends < gaps.positions))]

    def _at(self, positions: Ints, sentences: Ints) -> tuple[Gaps, Ints]:
        """The gaps here with a possible item on each side, and their indexes in `positions`."""
        tokens = self._tokens
        offsets = np.arange(-REPEAT_REACH, 4)
        near = ids_at(tokens, positions[:, None] + offsets, sentences)
        before, after = near[:, :REPEAT_REACH], near[:, REPEAT_REACH + 1 :]
        rows = np.arange(len(near))
        has_comma = self._facts.is_comma[before[:, -1]]
        preposition = self._facts.preposition[after[:, :1]]
        is_repeated = (preposition > 0) & (self._facts.preposition[before] == preposition)
        frames = is_repeated.any(axis=1).astype(int)  # how many words of a frame follow the gap
        frames += self._facts.is_determiner[after[rows, frames]]
        last, first = before[rows, REPEAT_REACH - 1 - has_comma], after[rows, frames]
        kept = np.flatnonzero(self._facts.can_be_in_item[last] & self._facts.can_be_in_item[first])

        positions, sentences = positions[kept], sentences[kept]
        left_ends, right_starts = positions - has_comma[kept], positions + 1 + frames[kept]
        places = np.hstack(
            [
                left_ends[:, None] + np.arange(-BEFORE, 0),
                np.where(has_comma[kept], left_ends, OUTSIDE)[:, None],
                positions[:, None],
                np.where(frames[kept], right_starts - 1, OUTSIDE)[:, None],
                right_starts[:, None] + np.arange(AFTER),
            ]
        )
        windows = ids_at(tokens, places, sentences)
        return Gaps(sentences, positions, left_ends, right_starts, windows), kept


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
        sentences = tokens.sentences_at(starts).tolist()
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
