"""Reads a pattern as it was typed, within the limits on its size."""

import math
import re

from binolex import limits
from binolex.errors import PatternError, RequestError
from binolex.index.cql import read_cql
from binolex.index.expressions import escaped
from binolex.index.false_zeros import check_possible, check_tags
from binolex.index.search import Search
from binolex.index.short_form import has_syntax, read_short_form
from binolex.index.text import StoredText
from binolex.index.tree import Either, Node, Pattern, Repeat, Series, Token, Value, is_fixed
from binolex.records import Strategy
from binolex.text.spelling import has_wildcard

_CQL = re.compile(r"""(?<!\\)(?:[\[\]]|"(?=\S)(?:\\.|[^"\\])+")""")
_USUAL_ROUNDS = 4  # what a group that repeats without bound counts as, toward a pattern's size


def is_plain(typed: str) -> bool:
    """Whether it has only words and wildcards, and so may spell out a pair or a list."""
    return not (_CQL.search(typed[: limits.PATTERN_CHARACTERS]) or has_syntax(typed))


def is_one_word(typed: str) -> bool:
    return is_plain(typed) and len(typed.split()) == 1 and not has_wildcard(typed)


def search_for(
    text: StoredText, typed: str, strategy: Strategy = "standard", by_lemma: bool = False
) -> Search:
    """With `by_lemma`, a plain word stands for all its forms."""
    pattern = read_pattern(text, typed, by_lemma)
    check_tags(text, pattern)
    search = Search(text, pattern, strategy)
    check_possible(search)
    return search


def read_pattern(text: StoredText, typed: str, by_lemma: bool = False) -> Pattern:
    if not isinstance(typed, str) or not typed.split():
        raise RequestError('Give a word, or a pattern such as "_ADJ and _ADJ".')
    if len(typed) > limits.PATTERN_CHARACTERS:
        raise RequestError(
            f"A pattern may have {limits.PATTERN_CHARACTERS:,} characters at most, and this has "
            f"{len(typed):,}. Ask in several parts."
        )
    is_cql = _CQL.search(typed)
    try:
        pattern = read_cql(typed) if is_cql else read_short_form(typed, text.attributes, by_lemma)
    except PatternError:
        if any(map(str.isalnum, typed)) or not text.attributes.has(typed):
            raise
        pattern = Pattern((Token(Value("word", escaped(typed))),), typed)  # such as :)
    whole, everywhere = Series(pattern.parts), (0, len(typed))
    if not whole.shortest:
        advice = "It would match no token at all. One part must be needed: write + for *."
        raise PatternError(typed, everywhere, advice)
    if _size(whole) > limits.PATTERN_TESTS:
        advice = f"It may test {limits.PATTERN_TESTS} tokens at most, with its groups written out."
        raise PatternError(typed, everywhere, advice)
    return pattern


def _size(node: Node) -> float:
    """How many times a run of tokens is passed over."""
    match node:
        case Token():
            return 1
        case Series(inner) | Either(inner):
            return sum(map(_size, inner))
        case Repeat(body, least, most) if not is_fixed(body):
            return _size(body) * (least + _USUAL_ROUNDS if math.isinf(most) else most)
        case Repeat(body):
            return _size(body)
    return 0
