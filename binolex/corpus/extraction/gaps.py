"""The places in raw English where a comma or a conjunction may stand between two items."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.corpus.extraction.chains import REPEAT_REACH
from binolex.corpus.extraction.form_facts import FormFacts
from binolex.corpus.extraction.windows import ids_at
from binolex.text.items import MOST_ITEM_WORDS
from binolex.text.tokens import OUTSIDE, Tokens

# A window has the words before the gap, three places for the gap itself, and the words after it.
BEFORE, INSIDE, AFTER = 8, 3, 7
LAST_BEFORE, FIRST_AFTER = BEFORE - 1, BEFORE + INSIDE


@dataclass(frozen=True)
class Gaps:
    """Arrays with a row for each. Positions are among the tokens."""

    sentences: Ints
    positions: Ints  # of the conjunction, or of the comma where there is none
    left_ends: Ints
    right_starts: Ints
    windows: Ints  # of form numbers

    def __getitem__(self, rows: Flags | Ints) -> "Gaps":
        return Gaps(*(column[rows] for column in vars(self).values()))


class GapFinder:
    """It follows `annotated_items` in all that word lists can decide."""

    def __init__(self, tokens: Tokens, facts: FormFacts) -> None:
        self._tokens, self._facts = tokens, facts

    def at_conjunctions(self) -> Gaps:
        tokens, linking = self._tokens, self._facts.is_linking
        positions = np.flatnonzero(linking.take(tokens.ids))
        return self._at(positions, np.searchsorted(tokens.ends, positions, side="right"))[0]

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
        """Without those that could only link two bare words, or two items around ", and"."""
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
        """Those with a word of an item on each side, and which of the positions they are."""
        tokens = self._tokens
        offsets = np.arange(-REPEAT_REACH, 4)
        near = ids_at(tokens, positions[:, None] + offsets, sentences)
        before, after = near[:, :REPEAT_REACH], near[:, REPEAT_REACH + 1 :]
        rows = np.arange(len(near))
        has_comma = self._facts.is_comma[before[:, -1]]
        preposition = self._facts.preposition[after[:, :1]]
        frames = ((preposition > 0) & (self._facts.preposition[before] == preposition)).any(
            axis=1
        ) * 1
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
