"""Finds the binomials of a sentence that has a tree or tags."""

from collections.abc import Iterator

from binolex.corpus.extraction.rules import NOMINAL, is_one_numeral, title_pair, word_pair
from binolex.records import ADJECTIVES, AND_OR, Coordination, Item
from binolex.text.annotation import Sentence
from binolex.text.items import word_item
from binolex.text.languages import ENGLISH, conjunctions, linking_words
from binolex.text.spelling import can_be_conjunct, dotless, fold, is_word
from binolex.text.tagsets import bare_tag

_MOST_UNKNOWN_TAGS = 0.3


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
                span = sentence.span(before[0], after[-1])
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
        first = _side(sentence, before, one, language)
        second = _side(sentence, after, two, language)
        return (first, second, in_list) if first and second else None
    return None


def prenominal_adjectives(sentence: Sentence, number: int, language: str) -> Iterator[Coordination]:
    """Each two adjectives side by side in a run of them that ends at a noun: "big red ball"."""
    pos = sentence.pos or ()
    for one in (n for n in range(len(pos) - 2) if pos[n] == pos[n + 1] == "ADJ"):
        head = next((tag for tag in pos[one + 2 :] if tag != "ADJ"), "")
        before, after = _compound(sentence, one, -1), range(one + 1, one + 2)
        first = _side(sentence, before, one, language)
        second = _side(sentence, after, one + 1, language)
        if head == "NOUN" and first and second:
            span = sentence.span(before[0], after[-1])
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
    while 0 <= edge + step < len(sentence.forms) and sentence.is_hyphenated(min(edge, edge + step)):
        edge += step
    return range(min(position, edge), max(position, edge) + 1)


def _side(sentence: Sentence, tokens: range, head: int, language: str) -> Item | None:
    word = fold("".join(sentence.forms[tokens.start : tokens.stop]), language)
    if not can_be_conjunct(word):
        return None
    pos = sentence.pos[head] if sentence.pos else "X"
    return word_item(word, pos, sentence.lemmas[head] if sentence.lemmas else None, language)


def set_aside_unknown_tags(sentences: list[Sentence], language: str) -> str:
    """Tags that are only half understood would lose pairs. Returns what to tell the user."""
    tagged = [s for s in sentences if s.tags and s.pos and s.joins is None]
    sample = [
        (fold(form, language) in conjunctions(language), tag, pos)
        for sentence in tagged[:: len(tagged) // 500 + 1]
        for form, tag, pos in zip(
            sentence.forms, sentence.tags or (), sentence.pos or (), strict=True
        )
        if form.isalpha()
    ]
    unknown = [tag for _, tag, pos in sample if pos == "X" and tag != "X"]
    joiners = [pos for is_joiner, _, pos in sample if is_joiner]
    is_misread = len(joiners) > 2 and joiners.count("CCONJ") < len(joiners) / 4
    if len(unknown) <= _MOST_UNKNOWN_TAGS * len(sample) and not is_misread:
        return ""
    for sentence in tagged:
        vague = ["X" if is_word(form) else "PUNCT" for form in sentence.forms]
        sentence.pos = None if language == ENGLISH else vague
    method = "as in raw text" if language == ENGLISH else "by the first letters of their tags"
    return f"its tagset is not known, so binomials were found {method}"


def joined_by_tags(
    sentence: Sentence, position: int, before: range, after: range
) -> tuple[int, int, bool] | None:
    """With no tree: the head token on each side and whether they end a list, or None."""
    pos = ["", "", "", *(sentence.pos or ()), "", "", ""]
    one, two = before[-1], after[-1]
    kind = pos[one + 3]
    if (
        kind != pos[two + 3]
        or kind in ("PUNCT", "CCONJ")
        or pos[position + 3] not in ("CCONJ", "X")
    ):
        return None
    tags = sentence.tags or pos[3:]
    compared = slice(1 if kind == "X" else None)
    same_tag = bare_tag(tags[one])[compared] == bare_tag(tags[two])[compared]
    left, right = pos[before.start : before.start + 3][::-1], pos[after.stop + 3 : after.stop + 6]
    if not _plausible(kind, same_tag, left, right):
        return None
    if is_one_numeral([form.lower() for form in sentence.forms[max(one - 1, 0) : two + 1]]):
        return None
    in_list = before.start > 1 and sentence.forms[before.start - 1] == "," and left[1] == kind
    return one, two, in_list


def _plausible(kind: str, same_tag: bool, left: list[str], right: list[str]) -> bool:
    """`left` and `right` are the parts of speech beyond the two words, nearest first."""
    if kind in NOMINAL:
        return right[0] not in NOMINAL  # a dictionary and phrase book
    if kind == "PRON":
        new_clause = left[0] in ("ADP", "VERB") and right[0] in ("AUX", "VERB", "ADV")
        return same_tag and not new_clause  # I saw it and it ran; me and my dog
    return same_tag or kind not in ("VERB", "X")  # he saw it coming and ran
