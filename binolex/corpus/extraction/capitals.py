"""Gives the detector a window in ordinary capitals, where emphasis or a headline has changed them.

It takes a capital for a sign of a name, so it would miss "EXPRESS OR IMPLIED" and "the King and
Queen".
"""

import re
from dataclasses import replace

import numpy as np

from binolex.arrays import Flags
from binolex.corpus.extraction.windows import REACH, Windows, ids_at
from binolex.text.tokens import OUTSIDE, Tokens
from binolex.text.vocabulary import english_ranks, lower_case_words

_DETERMINERS = frozenset(
    "the a an these those this its his her their our your my any all such both".split()  # noqa: SIM905
)
_SMALL_WORDS = frozenset("a an the and or nor but of in on at to for by with from as".split())  # noqa: SIM905
_LONGEST_ACRONYM = 4
_RUN_REACH, _LEAST_IN_A_RUN = 4, 4  # tokens to each side, and how many of all are in capitals
_HEADLINE_WORDS = 3  # common ones with a capital, which a name seldom has so many of


def in_ordinary_capitals(tokens: Tokens, windows: Windows) -> tuple[Tokens, Windows]:
    """The windows respelled, and the tokens with the new forms that those windows need."""
    forms, ids = [*tokens.forms], windows.ids.copy()
    has_capital = np.array([*(not form.islower() for form in forms), False])
    numbers: dict[str, int] = {}
    for row in np.flatnonzero(has_capital[ids[:, REACH + 1]]).tolist():
        written = ["" if form == OUTSIDE else forms[form] for form in ids[row].tolist()]
        for place, form in enumerate(_ordinary(written)):
            if form != written[place]:
                if form not in numbers:
                    numbers[form] = len(forms)
                    forms.append(form)
                ids[row, place] = numbers[form]
    return replace(tokens, forms=forms), replace(windows, ids=ids)


def in_lower_case_where_shouted(tokens: Tokens, upper: Flags) -> tuple[Tokens, list[str]]:
    """Renumbers the tokens in a run of capitals. Also returns how to read each form."""
    positions = np.flatnonzero(upper.take(tokens.ids))
    sentences = tokens.sentences_at(positions)
    near = ids_at(tokens, positions[:, None] + np.arange(-_RUN_REACH, _RUN_REACH + 1), sentences)
    positions = positions[upper[near].sum(axis=1) >= _LEAST_IN_A_RUN]
    shouted, numbers = np.unique(tokens.ids[positions], return_inverse=True)
    forms = [tokens.forms[form] for form in shouted.tolist()]
    ids = tokens.ids.copy()
    ids[positions] = len(tokens.forms) + numbers
    read_as = [_unshouted(form, lower_case_words()[1]) for form in forms]
    return tokens.with_more_forms(forms, ids), tokens.forms + read_as


def _ordinary(window: list[str]) -> list[str]:
    usually, often = lower_case_words()
    before, one, joiner, two, after = window[REACH - 2 : REACH + 3]
    pair = {one.lower(), two.lower()}
    is_emphasised = pair <= often and max(len(one), len(two)) > _LONGEST_ACRONYM
    if one.isupper() and two.isupper() and (joiner.isupper() or is_emphasised):
        changed = [_unshouted(form, often) if form.isupper() else form for form in window]
        # A rare word is taken for a name only beside another.
        if pair & usually and not (pair - often) & english_ranks().keys():
            changed[REACH - 1], changed[REACH + 1] = one.lower(), two.lower()
    elif not (one.istitle() and two.istitle() and pair <= often):
        return window
    elif joiner.istitle() or _is_headline(window, usually):
        changed = [form.lower() if form.lower() in often else form for form in window]
    elif after[:1].isupper() or (before[:1].isupper() and window[REACH - 3]):
        return window  # part of a longer name
    elif before.lower() in _DETERMINERS or pair <= usually:
        changed = [*window[: REACH - 1], one.lower(), joiner, two.lower(), *window[REACH + 2 :]]
    else:
        return window
    if "" in window[:REACH]:  # the sentence starts inside the window
        first = window[:REACH].count("")
        changed[first] = changed[first][0].upper() + changed[first][1:]
    return changed


def _unshouted(form: str, often: frozenset[str]) -> str:
    word = form.lower()
    if re.sub(r".*-|n?['’].*", "", word) in often:
        return word
    return form if len(form) < _LONGEST_ACRONYM else form.capitalize()


def _is_headline(window: list[str], usually: frozenset[str]) -> bool:
    words = [form for form in window if form.isalpha() and form not in _SMALL_WORDS]
    common = sum(form.lower() in usually for form in words)
    return all(form[0].isupper() for form in words) and common >= min(_HEADLINE_WORDS, len(words))
