"""Finds the binomials of a sentence that has a tree or tags."""

from collections.abc import Iterator

from binolex.corpus.extraction.conjuncts import title_pair, word_pair
from binolex.corpus.extraction.tags import joined_by_tags
from binolex.corpus.extraction.words import is_hyphenated
from binolex.records import ADJECTIVES, AND_OR, Coordination, Item
from binolex.text.annotation import Sentence
from binolex.text.items import word_item
from binolex.text.languages import linking_words
from binolex.text.spelling import can_be_conjunct, dotless, fold


def annotated_binomials(
    sentence: Sentence, number: int, language: str, method: str | None = None
) -> Iterator[Coordination]:
    """Two words of one part of speech, directly around a conjunction, which it joins."""
    roles, forms = linking_words(language), sentence.forms
    method = method or ("tags" if sentence.joins is None else "tree")
    for position in range(1, len(forms) - 1):
        word = dotless(forms[position], language).lower()
        if word not in roles:
            continue
        last = position
        if "".join(forms[position : position + 3]).lower() == AND_OR and position + 3 < len(forms):
            word, last = AND_OR, position + 2
        before, after = _compound(sentence, position - 1, -1), _compound(sentence, last + 1, 1)
        if sides := _sides(sentence, position, before, after, language):
            first, second, in_list = sides
            if first.pos == second.pos and (word != "&" or first.pos == "PROPN"):
                span = _span(sentence, before)[0], _span(sentence, after)[1]
                conjunction = word, roles[word]
                yield word_pair(number, span, (first, second), conjunction, method, None, in_list)


def _sides(
    sentence: Sentence, position: int, before: range, after: range, language: str
) -> tuple[Item, Item, bool] | None:
    """The two words, and whether they end a list."""
    if titles := title_pair(sentence.forms[before.start], sentence.forms[after.start]):
        return *titles, False
    if joined := _joined(sentence, position, before, after):
        one, two, in_list = joined
        first, second = (
            _side(sentence, before, one, language),
            _side(sentence, after, two, language),
        )
        return (first, second, in_list) if first and second else None
    return None


def prenominal_adjectives(sentence: Sentence, number: int, language: str) -> Iterator[Coordination]:
    """Each two adjectives side by side in a run of them that ends at a noun: "big red ball"."""
    pos = sentence.pos or ()
    for one in (n for n in range(len(pos) - 2) if pos[n] == pos[n + 1] == "ADJ"):
        head = next((tag for tag in pos[one + 2 :] if tag != "ADJ"), "")
        before, after = _compound(sentence, one, -1), range(one + 1, one + 2)
        first, second = (
            _side(sentence, before, one, language),
            _side(sentence, after, one + 1, language),
        )
        if head == "NOUN" and first and second:
            span = _span(sentence, before)[0], _span(sentence, after)[1]
            yield word_pair(number, span, (first, second), ("", ADJECTIVES), "tags")


def _joined(
    sentence: Sentence, position: int, before: range, after: range
) -> tuple[int, int, bool] | None:
    """The head token on each side, and whether they end a list."""
    if sentence.joins is None:
        return joined_by_tags(sentence, position, before, after)
    joined = sentence.joins.get(position) or sentence.joins.get(after.start - 1, [])
    one = next((member for member in joined if member in before), None)
    two = next((member for member in joined if member in after), None)
    return None if one is None or two is None else (one, two, joined[0] < before.start)


def _compound(sentence: Sentence, position: int, step: int) -> range:
    """The token, and any that touching hyphens tie to it, going away from the conjunction."""
    edge = position
    while 0 <= edge + step < len(sentence.forms) and is_hyphenated(
        sentence, min(edge, edge + step)
    ):
        edge += step
    return range(min(position, edge), max(position, edge) + 1)


def _side(sentence: Sentence, tokens: range, head: int, language: str) -> Item | None:
    word = fold("".join(sentence.forms[tokens.start : tokens.stop]), language)
    if not can_be_conjunct(word):
        return None
    pos = sentence.pos[head] if sentence.pos else "X"
    return word_item(word, pos, sentence.lemmas[head] if sentence.lemmas else None, language)


def _span(sentence: Sentence, tokens: range) -> tuple[int, int]:
    end = sentence.starts[tokens[-1]] + len(sentence.forms[tokens[-1]])
    return sentence.starts[tokens.start], min(end, len(sentence.text))
