"""Refuses a pattern that could only give a false zero, and explains a true one."""

import re
from collections.abc import Iterator

import numpy as np

from binolex.errors import PatternError, RequestError, did_you_mean
from binolex.index.attributes import TAGS
from binolex.index.expressions import beginnings, escaped
from binolex.index.search import Search
from binolex.index.text import StoredText
from binolex.index.tree import Either, Node, Pattern, Repeat, Series, Value, tests_in, values_in
from binolex.records import Coverage
from binolex.store.read import words
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.spelling import fold
from binolex.text.tagsets import UNIVERSAL, universal_tags

_KINDS = {"form": "word", "pos": "tag", "xpos": "tag"}
# What other tools' patterns have, and the short form takes for part of the text.
_FOREIGN = re.compile(r"""^(?:\+|OR|AND)$|\w[/,]\w|\.[*+?]|^[“‘'].+[”’']$""")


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
    for value in _lacking(search, Series(search.pattern.parts)):
        given, kind = typed[slice(*value.place)], _KINDS.get(value.attribute, value.attribute)
        found.append(f"No token has the {kind} {given!r}.{_guess(text, value, given)}")
    words_typed = (typed[slice(*v.place)] for v in _values(search.pattern) if v.attribute == "word")
    if any(map(_FOREIGN.search, words_typed)) and (found or not search.total()):
        found.append(
            "Signs are searched for as they stand. Write a|b for either word, take_VERB for a tag, "
            '* for any token, and [word="…"] for a regular expression.'
        )
    return list(dict.fromkeys(found))


def _lacking(search: Search, node: Node) -> Iterator[Value]:
    """A word is also looked for in pieces. It is lacking only if no way to spell it is possible."""
    values = [value for test in tests_in(node) for value in values_in(test)]
    is_one_word = len({value.place for value in values}) == 1
    match node:
        case Either() if is_one_word:
            yield from values[-1:] if search.possible(node) is None else ()
        case Series(inner) | Either(inner):
            for own in inner:
                yield from _lacking(search, own)
        case Repeat(body):
            yield from _lacking(search, body)
        case _:
            passing = search.text.attributes.passing
            found = {value.place for value in values if passing(value).any()}
            yield from (value for value in values if value.place not in found)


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
    """Whether any token of the selected corpora has this tag."""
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
        meant = (
            f' Write _{universal}, or [pos="{universal}"].'
            if universal != "X" and tag.isalnum()
            else ""
        )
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
    if value.attribute == "lemma" and "/" in given:
        return " Write {take}_VERB for a lemma with a tag."
    if value.attribute == "word" and "?" in given:
        return f' ? is one letter here. [word="{given}"] is a regular expression.'
    if escaped(given) != given:
        return ""
    if value.attribute == "form" and text.attributes.has(word):
        return " CQL minds capitals, unless %c follows it."
    if value.attribute == "lemma" and (lemmas := text.attributes.lemmas_for(word)):
        return f" It is a form of {lemmas[0]!r}."
    guess = did_you_mean(word, words.starting_alike(text.store, word), 0.7)
    if value.attribute != "lemma" and text.attributes.numbering("xpos").values[1:]:
        guess += ' A treebank has a contraction in its parts, as "can not" or "in dem".'
    return guess
