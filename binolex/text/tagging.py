"""Gives every token a type: its form with a lemma and a part of speech."""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np

from binolex.arrays import Ints, numbered
from binolex.records import TokenType
from binolex.text.annotation import Sentence
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.spelling import fold, normalise
from binolex.text.tagger import tag
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens
from binolex.text.vocabulary import FormCache

_MOST_TYPES_REMEMBERED = 500_000


def _types_by_form(pos: str | None, language: str) -> FormCache[TokenType]:
    """For one part of speech. A corpus repeats its forms, and a lemma takes time to find."""
    return FormCache(
        lambda form: TokenType(form, _lemma(form, None, pos, language), pos), _MOST_TYPES_REMEMBERED
    )


_ENGLISH_TYPES = [_types_by_form(pos, ENGLISH) for pos in UNIVERSAL]


def raw_types(tokens: Tokens) -> tuple[list[TokenType], Ints]:
    """The types, and each token's number among them. Only English gets tags."""
    if tokens.language != ENGLISH:
        return list(
            map(_types_by_form(None, tokens.language).__getitem__, tokens.forms)
        ), tokens.ids
    keys = tag(tokens).astype(np.int32) * len(tokens.forms) + tokens.ids
    is_met = np.zeros((len(UNIVERSAL), len(tokens.forms)), bool)
    is_met.ravel()[keys] = True
    types: list[TokenType] = []
    for known, row in zip(_ENGLISH_TYPES, is_met, strict=True):
        types += map(known.__getitem__, map(tokens.forms.__getitem__, np.flatnonzero(row).tolist()))
    return types, (np.cumsum(is_met, dtype=np.int32) - 1).take(keys)


def annotated_types(sentences: Sequence[Sentence], tokens: Tokens) -> tuple[list[TokenType], Ints]:
    """The types, and each token's number among them. What the file lacks is worked out."""
    language, given = tokens.language, []
    lacks_tags = language == ENGLISH and any(sentence.pos is None for sentence in sentences)
    guessed = [UNIVERSAL[number] for number in tag(tokens).tolist()] if lacks_tags else []
    for sentence, end in zip(sentences, tokens.ends.tolist(), strict=True):
        pos = sentence.pos or guessed[end - len(sentence.forms) : end]
        columns = (own or repeat(None) for own in (sentence.lemmas, pos, sentence.tags))
        given.append(zip(sentence.forms, *columns, strict=False))
    distinct, numbers = numbered(chain.from_iterable(given), len(tokens.ids))
    completed = (
        TokenType(form, _lemma(form, lemma, pos, language), pos, xpos)
        for form, lemma, pos, xpos in distinct
    )
    types, merged = numbered(completed, len(distinct))
    return types, merged.take(numbers)


def _lemma(form: str, given: str | None, pos: str | None, language: str) -> str:
    return normalise(given) if given else lemmatise(fold(form, language), pos or "", language)
