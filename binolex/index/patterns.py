"""Reads a pattern as it was typed, and refuses one that could only give a false zero."""

import math
import re
from collections.abc import Iterator

import numpy as np

from binolex import limits
from binolex.errors import PatternError, RequestError, did_you_mean
from binolex.index.attributes import TAGS
from binolex.index.cql import read_cql
from binolex.index.expressions import beginnings, escaped
from binolex.index.search import Search
from binolex.index.short_form import has_syntax, read_short_form
from binolex.index.text import StoredText
from binolex.index.tree import (
    Either,
    Node,
    Pattern,
    Repeat,
    Series,
    Token,
    Value,
    is_fixed,
    tests_in,
    values_in,
)
from binolex.index.wildcards import has_wildcard
from binolex.records import Coverage, Strategy
from binolex.store.read import words
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.spelling import fold
from binolex.text.tagsets import UNIVERSAL, universal_tags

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
    for value in _unmatched(text, pattern):
        if value.attribute in TAGS and not search.is_possible:
            raise _lacking_tag(text, pattern, value)
        if value.attribute == "form" and " " in value.regex.strip():
            words_apart = " ".join(f'"{word}"' for word in value.regex.split())
            raise PatternError(typed, value.place, f"Quote each word by itself: {words_apart}.")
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
    pattern = read_cql(typed) if is_cql else read_short_form(typed, text.attributes, by_lemma)
    whole, everywhere = Series(pattern.parts), (0, len(typed))
    if not whole.shortest:
        advice = "It would match no token at all. One part must be needed: write + for *."
        raise PatternError(typed, everywhere, advice)
    if _size(whole) > limits.PATTERN_TESTS:
        advice = f"It may test {limits.PATTERN_TESTS} tokens at most, with its groups written out."
        raise PatternError(typed, everywhere, advice)
    return pattern


def why_no_match(search: Search) -> list[str]:
    """A sentence for each word of the pattern that no text of the store has."""
    found, text, typed = [], search.text, search.pattern.typed
    for value in _unmatched(text, search.pattern):
        given = typed[slice(*value.place)]
        is_tested = any(  # a word is also looked for in pieces, which need not all be there
            other.place == value.place and text.attributes.passing(other).any()
            for other in _values(search.pattern)
        )
        if not is_tested:
            kind = {"form": "word", "pos": "tag", "xpos": "tag"}.get(
                value.attribute, value.attribute
            )
            found.append(f"No token has the {kind} {given!r}.{_guess(text, value, given)}")
    return list(dict.fromkeys(found))


def check_tags(text: StoredText, pattern: Pattern, of_tokens: bool = True) -> None:
    """A coordination has its part of speech even where tokens have none."""
    tags = list(dict.fromkeys(value for value in _values(pattern) if value.attribute in TAGS))
    if tags and of_tokens:
        require_tags(text)
    for value in tags:
        listed = [own.text for own in beginnings(value.regex) if own.is_whole]
        named = [tag.upper() if value.ignores_case else tag for tag in listed]
        if value.attribute == "pos" and (odd := [tag for tag in named if tag not in UNIVERSAL]):
            raise _lacking_tag(text, pattern, value, odd[0])
        is_open = value.attribute == "xpos" or not listed
        if of_tokens and is_open and not _has_tag(text, pattern, value):
            raise _lacking_tag(text, pattern, value)


def require_tags(text: StoredText) -> None:
    if not text.subcorpus.all_hold(Coverage.TAGS | Coverage.PAIR_SENTENCES):
        text_subcorpus(text.subcorpus.selection)  # which says so, if it has only counts
        raise RequestError(
            "Some of this text has no parts of speech. Beyond English they come from a treebank, "
            "or from spaCy with a model of the language. Then ingest it again.",
            see="ingest()",
        )


def _values(pattern: Pattern) -> Iterator[Value]:
    return (value for test in tests_in(Series(pattern.parts)) for value in values_in(test))


def _unmatched(text: StoredText, pattern: Pattern) -> Iterator[Value]:
    return (v for v in _values(pattern) if not text.attributes.passing(v, pattern.typed).any())


def _has_tag(text: StoredText, pattern: Pattern, value: Value) -> bool:
    """In the selected corpora."""
    ids = np.flatnonzero(text.attributes.passing(value, pattern.typed)).tolist()
    return words.has_any(text.store, [corpus.id for corpus in text.subcorpus.corpora], ids)


def _lacking_tag(text: StoredText, pattern: Pattern, value: Value, tag: str = "") -> PatternError:
    tag = tag or pattern.typed[slice(*value.place)]
    own_tags = text.attributes.numbering("xpos").values[1:]
    (universal,) = universal_tags([tag])
    if value.attribute == "pos" and tag in own_tags and tag not in UNIVERSAL:
        advice = f'That is a tag of the input, so write [xpos="{tag}"].'
    elif tag in UNIVERSAL and value.attribute == "pos":
        advice = "No token of this text has that tag."
    else:
        guess = did_you_mean(tag.upper(), [*UNIVERSAL, *own_tags], least_likeness=0.7)
        meant = f' Write _{universal}, or [pos="{universal}"].' if universal != "X" else ""
        advice = (
            f"This text has no tag {tag!r}.{meant if tag.upper() in UNIVERSAL else guess or meant} "
            f"The parts of speech are {', '.join(UNIVERSAL)}."
        )
    return PatternError(pattern.typed, value.place, advice)


def _guess(text: StoredText, value: Value, given: str) -> str:
    word = fold(given, text.attributes.language)
    if value.attribute in TAGS:
        return ""
    if value.attribute == "form" and re.search(r"(?<![.\])\\])\*", given):
        return ' In CQL, ".*" is any letters.'
    if escaped(given) != given:
        return ""
    if value.attribute == "form" and text.attributes.has(word):
        return " CQL minds capitals, unless %c follows the word."
    if value.attribute == "lemma" and (lemmas := text.attributes.lemmas_for(word)):
        return f" It is a form of {lemmas[0]!r}."
    return did_you_mean(word, words.commonest_words(text.store, f"{word[:2]}*", 3000), 0.7)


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
