"""Turns sentences into arrays of form numbers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from binolex.corpus import limits
from binolex.corpus.annotation import Sentence
from binolex.corpus.sentences import token_too_long
from binolex.corpus.spelling import fold, is_word


@dataclass
class Tokens:
    texts: list[str]
    forms: list[str]
    ids: NDArray[np.int32]  # into forms, sentence after sentence
    ends: NDArray[np.int64]  # where each sentence's ids end
    # Where, in its sentence, the stretch between spaces that holds each token begins.
    anchors: NDArray[np.int64]

    @cached_property
    def words(self) -> list[str]:
        return list(map(fold, self.forms))

    def words_before(self, sentences: NDArray[np.int64]) -> NDArray[np.int64]:
        """How many words come before each of these sentence numbers."""
        counted = np.fromiter(map(is_word, self.forms), bool, len(self.forms))
        running = np.concatenate([[0], np.cumsum(counted.take(self.ids))])
        return running.take(np.concatenate([[0], self.ends])[sentences])


@cache
def token_pattern() -> re.Pattern[str]:
    """Words keep inner hyphens and apostrophes. `_` and `*` around a word only mark emphasis."""
    # \w leaves out the combining marks that many scripts write their vowels with.
    marks = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
    run = rf"[^\W_]++(?:[{marks}\u200c\u200d]++[^\W_]*+)*+"
    return re.compile(
        rf"""\n | [a-z]++(?=\n)
        | (?:https?://|www\.)[^\s<>"”]*[\w/] | [\w.+-]{{1,64}}+@[\w-]++(?:\.[\w-]++)++
        | (?:[^\W\d_]\.){{2,}}+(?!\w)
        | {run}(?:(?:[-‐‑'’‘´&]|_++|(?<=\d)[.,:/](?=\d)){run})*+
        | \.{{2,}}+ | -{{2,}}+ | [^\s_*] | ^[_*]++$""",
        re.VERBOSE | re.MULTILINE,
    )


def split_tokens(text: str) -> list[str]:
    """The forms in a short text that is already normalised."""
    return [form for chunk in text.split() for form in token_pattern().findall(chunk)]


def tokenise(sentences: Sequence[list[str]]) -> Tokens:
    """Tokenise sentences given as the stretches between their spaces.

    Most stretches repeat, so each distinct one is split once and numpy does the rest.
    """
    sizes = np.fromiter(map(len, sentences), np.int64, len(sentences))
    chunks, chunk_ids = _number(chain.from_iterable(sentences), int(sizes.sum()))
    found = token_pattern().findall("\n".join([*chunks, ""]))
    forms, pieces = _number(["\n", *found], len(found) + 1)
    piece_ends = np.flatnonzero(pieces == 0)
    piece_counts = np.diff(piece_ends) - 1
    repeats = piece_counts.take(chunk_ids)
    token_ends = np.cumsum(repeats)
    offsets = np.repeat(piece_ends[1:].take(chunk_ids) - token_ends, repeats)
    ids = pieces.take(offsets + np.arange(len(offsets))) - 1
    widths = (np.fromiter(map(len, chunks), np.int64, len(chunks)) + 1).take(chunk_ids)
    positions = np.cumsum(widths) - widths
    chunk_ends = np.cumsum(sizes)
    positions -= np.repeat(positions[chunk_ends - sizes], sizes)
    texts = list(map(" ".join, sentences))
    return Tokens(texts, forms[1:], ids, token_ends[chunk_ends - 1], np.repeat(positions, repeats))


def number_tokens(sentences: Sequence[Sentence]) -> Tokens:
    """The same arrays for sentences that came in tokens."""
    ends = np.cumsum([len(sentence.forms) for sentence in sentences], dtype=np.int64)
    total = int(ends[-1]) if sentences else 0
    forms, ids = _number(chain.from_iterable(sentence.forms for sentence in sentences), total)
    anchors = np.fromiter(chain.from_iterable(s.starts for s in sentences), np.int64, total)
    return Tokens([sentence.text for sentence in sentences], forms, ids, ends, anchors)


def _number(items: Iterable[str], total: int) -> tuple[list[str], NDArray[np.int32]]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, items), np.int32, total)
    if max(map(len, numbers), default=0) > limits.TOKEN_CHARACTERS:
        raise token_too_long()
    return list(numbers), ids
