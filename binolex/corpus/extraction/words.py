"""An annotated sentence in whole words, where its file splits "well-known" or "and/or"."""

from typing import NamedTuple

from binolex.corpus.extraction.conjuncts import HYPHENS
from binolex.records import AND_OR, Span
from binolex.text.annotation import Joins, Sentence
from binolex.text.items import TITLES
from binolex.text.spelling import fold


class Word(NamedTuple):
    form: str  # in lower case
    pos: str
    span: Span  # in characters
    modifies: int | None  # as in `Sentence.modified`, but counted in words; None without a tree


def whole_words(sentence: Sentence, language: str) -> tuple[list[Word], Joins | None]:
    forms = [fold(form, language) for form in sentence.forms]
    groups: list[list[int]] = []
    for position in range(len(forms)):
        if position and _is_tied_back(sentence, forms, position):
            groups[-1].append(position)
        else:
            groups.append([position])
    word_of = [number for number, group in enumerate(groups) for _ in group]
    words = []
    for number, group in enumerate(groups):
        modifies = None
        if sentence.modified is not None:
            heads = (word_of[sentence.modified[n]] for n in group if sentence.modified[n] >= 0)
            modifies = next((head for head in heads if head != number), -1)
        head = next((n for n in reversed(group) if forms[n].isalpha()), group[0])
        end = sentence.starts[group[-1]] + len(sentence.forms[group[-1]])
        words.append(
            Word(
                form="".join(forms[n] for n in group),
                pos=sentence.pos[head] if sentence.pos else "X",
                span=(sentence.starts[group[0]], min(end, len(sentence.text))),
                modifies=modifies,
            )
        )
    if sentence.joins is None:
        return words, None
    return words, {word_of[at]: [word_of[n] for n in ends] for at, ends in sentence.joins.items()}


def _is_tied_back(sentence: Sentence, forms: list[str], position: int) -> bool:
    before, form = forms[position - 1 : position + 1]
    if before in HYPHENS or form in HYPHENS:
        return is_hyphenated(sentence, position - 1)
    if form == ".":
        return before in TITLES and position + 1 < len(forms)
    around = (forms[start : start + 3] for start in (position - 1, position - 2))
    return form in ("'s", "n't") or ("/" in (before, form) and AND_OR in map("".join, around))


def is_hyphenated(sentence: Sentence, left: int) -> bool:
    """Whether a hyphen ties this token to the next, or is one of them and is tied to the other."""
    forms, right = sentence.forms, left + 1
    touching = sentence.starts[left] + len(forms[left]) == sentence.starts[right]
    tagged = sentence.tags and "HYPH" in (sentence.tags[left], sentence.tags[right])
    # Without a tree's spacing, only the tag tells a hyphen from a dash.
    is_tied = touching or bool(tagged and sentence.joins is None)
    return is_tied and (forms[left] in HYPHENS or forms[right] in HYPHENS)
