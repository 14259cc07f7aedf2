"""Turns sentences into arrays of form numbers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from binolex import limits
from binolex.arrays import numbered
from binolex.errors import InputError
from binolex.text.annotation import Sentence
from binolex.text.sentences import token_too_long
from binolex.text.spelling import fold, is_word
from binolex.text.stretches import number_stretches

OUTSIDE = -1  # the form number of a place beyond the sentence

# Words that lose their vowel before another, and are tokens of their own: "l'" and "homme".
_ELIDED = {
    "ca": "[dlmnst]",
    "fr": "[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu",
    "it": "[a-z]+(?=.[aeiouhàèéìòù\\d])",
}


@dataclass
class Tokens:
    texts: list[str]
    forms: list[str]
    ids: NDArray[np.int32]  # into forms, sentence after sentence
    ends: NDArray[np.int64]  # where each sentence's ids end
    # For each stretch between spaces: where its ids end, and where it starts in its sentence.
    stretch_ends: NDArray[np.int32]
    stretch_starts: NDArray[np.int64]
    language: str = ""

    def sentences_at(self, positions: NDArray[np.integer[Any]]) -> NDArray[np.int64]:
        """The number of the sentence that each of these tokens is in."""
        return np.searchsorted(self.ends, positions, side="right")

    def anchors(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        """Where, in its sentence, the stretch that holds each of these tokens starts."""
        stretches = np.searchsorted(self.stretch_ends, positions.astype(np.int32), side="right")
        return self.stretch_starts.take(stretches, mode="clip")

    @cached_property
    def words(self) -> list[str]:
        return fold("\n".join(self.forms), self.language).split("\n") if self.forms else []

    def without(self, positions: NDArray[np.integer[Any]]) -> "Tokens":
        """With these tokens dropped. The texts, and so the anchors, stay as they are."""
        dropped_before = np.zeros(len(self.ids) + 1, dtype=np.int32)
        dropped_before[positions + 1] = 1
        np.cumsum(dropped_before, out=dropped_before)
        changed = self.with_more_forms([], np.delete(self.ids, positions))
        changed.ends = self.ends - dropped_before[self.ends]
        changed.stretch_ends = self.stretch_ends - dropped_before.take(self.stretch_ends)
        return changed

    def with_more_forms(self, forms: list[str], ids: NDArray[np.int32]) -> "Tokens":
        changed = replace(self, forms=self.forms + forms, ids=ids)
        vars(changed)["words"] = self.words + [fold(form, self.language) for form in forms]
        return changed

    def words_before(self, sentences: NDArray[np.int64]) -> NDArray[np.int64]:
        """How many words come before each of these sentence numbers."""
        counted = np.fromiter(map(str.isalnum, self.forms), bool, len(self.forms))
        mixed = np.flatnonzero(~counted)
        counted[mixed] = [is_word(self.forms[form]) for form in mixed.tolist()]
        bounds = np.concatenate([[0], self.ends])[sentences]
        marks = np.searchsorted(np.flatnonzero((~counted).take(self.ids)), bounds)
        return np.asarray(bounds - marks)


@cache
def token_pattern(language: str) -> re.Pattern[str]:
    """Words keep inner hyphens and apostrophes. `_` and `*` around a word only mark emphasis."""
    # \w leaves out the combining marks that many scripts write their vowels with.
    marks = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
    run = rf"[^\W_]++(?:[{marks}\u200c\u200d]++[^\W_]*+)*+"
    elided = rf"(?i:{_ELIDED[language]})['’‘´](?=[^\W_]) |" if language in _ELIDED else ""
    return re.compile(
        rf"""\n | {elided} [a-zA-Z]++(?=[,;!?"]?\n|\.\n)
        | (?:https?://|www\.)[^\s<>"”]*[\w/] | [\w.+-]{{1,64}}+@[\w-]++(?:\.[\w-]++)++
        | (?:[^\W\d_]\.){{2,}}+(?!\w)
        | {run}(?:(?:[-‐‑'’‘´&]|_++|(?<=\d)[.,:/](?=\d)){run})*+
        | \.{{2,}}+ | -{{2,}}+ | [^\s_*] | ^[_*]++$""",
        re.VERBOSE | re.MULTILINE,
    )


def split_tokens(text: str, language: str = "") -> list[str]:
    """The forms in a short text that is already normalised."""
    return [form for chunk in text.split() for form in token_pattern(language).findall(chunk)]


def split_clitic(form: str) -> list[str]:
    """As treebanks split a contraction or a possessive: "do" and "n't"."""
    match = re.fullmatch(r"(?i)(.+?)(n['’]t|['’](?:s|re|ve|ll|d|m))", form)
    return list(match.groups()) if match else [form]


def tokenise(sentences: list[str], language: str = "") -> Tokens:
    """Tokenise sentences from `split_sentences`.

    Most stretches between spaces repeat, so each is split once and numpy does the rest.
    """
    stretches = number_stretches("\n".join([*sentences, ""]))
    if stretches.widths.max(initial=0) > limits.TOKEN_CHARACTERS:
        raise token_too_long()
    found = token_pattern(language).findall(stretches.listed)
    forms, pieces = numbered(chain(["\n"], found), len(found) + 1)
    piece_ends = np.flatnonzero(pieces == 0).astype(np.int32)
    repeats = (np.diff(piece_ends) - 1).take(stretches.ids)
    token_ends = np.cumsum(repeats, dtype=np.int32)
    offsets = np.repeat(piece_ends[1:].take(stretches.ids) - token_ends, repeats)
    ids = (pieces - 1).take(offsets + np.arange(len(offsets), dtype=np.int32))
    widths = stretches.widths.take(stretches.ids)
    starts, sizes = np.cumsum(widths) - widths, np.diff(stretches.line_ends, prepend=0)
    starts -= np.repeat(starts[stretches.line_ends - sizes], sizes)
    ends = token_ends[stretches.line_ends - 1].astype(np.int64)
    return Tokens(sentences, forms[1:], ids, ends, token_ends, starts, language)


def number_tokens(sentences: Sequence[Sentence], language: str = "") -> Tokens:
    """The same arrays for sentences that came in tokens."""
    ends = np.cumsum([len(sentence.forms) for sentence in sentences], dtype=np.int64)
    total = int(ends[-1]) if sentences else 0
    forms, ids = numbered(chain.from_iterable(sentence.forms for sentence in sentences), total)
    if max(map(len, forms), default=0) > limits.TOKEN_CHARACTERS:
        raise token_too_long()
    if np.diff(ends, prepend=0).max(initial=0) > limits.SENTENCE_LINES:
        raise InputError(
            f"a sentence runs past the limit of {limits.SENTENCE_LINES:,} tokens. "
            "Check that the file marks where its sentences end."
        )
    starts = np.fromiter(chain.from_iterable(s.starts for s in sentences), np.int64, total)
    texts = [sentence.text for sentence in sentences]
    return Tokens(
        texts, forms, ids, ends, np.arange(1, total + 1, dtype=np.int32), starts, language
    )
