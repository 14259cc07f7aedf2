"""Refuses a pattern that could only give a false zero, and explains a true one."""

import re
from collections.abc import Iterator

import numpy as np

from binolex.errors import PatternError, RequestError, did_you_mean
from binolex.index.attributes import TAGS
from binolex.index.expressions import beginnings, escaped
from binolex.index.search import Search
from binolex.index.text import StoredText
from binolex.index.tree import (
    Pattern,
    Series,
    Value,
    tests_in,
    values_in,
)
from binolex.records import Coverage
from binolex.store.read import words
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.spelling import fold
from binolex.text.tagsets import UNIVERSAL, universal_tags


def check_possible(search: Search) -> None:
    text, pattern, typed = search.text, search.pattern, search.pattern.typed
    for value in _unmatched(text, pattern):
        if value.attribute in TAGS and not search.is_possible:
            raise _lacking_tag(text, pattern, value)
        if value.attribute == "form" and " " in value.regex.strip():
            words_apart = " ".join(f'"{word}"' for word in value.regex.split())
            raise PatternError(typed, value.place, f"Quote each word by itself: {words_apart}.")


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
