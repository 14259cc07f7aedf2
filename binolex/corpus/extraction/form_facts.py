"""What word lists say of each form. It is worked out once, since a corpus repeats its forms."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from binolex.text.items import DETERMINERS, PREPOSITIONS, TITLES, can_be_in_item
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.spelling import can_be_conjunct, fold
from binolex.text.vocabulary import PackedForms

_NEVER_IN_AN_ITEM = frozenset(
    """i me you he him she it we they them this that these those who whom whose which what when
    where while if as than because but is was are were am been has had would could should shall
    not then there how why whether so also thus therefore yet""".split()  # noqa: SIM905
).union(DETERMINERS, PREPOSITIONS, linking_words(ENGLISH))
_PREPOSITION_NUMBERS = {word: number for number, word in enumerate(sorted(PREPOSITIONS), 1)}


class FormFacts(NamedTuple):
    """An array for each fact, with a place for each form and a last one for a sentence's edge."""

    is_linking: NDArray[np.bool_]
    can_be_conjunct: NDArray[np.bool_]
    can_be_in_item: NDArray[np.bool_]
    is_determiner: NDArray[np.bool_]
    is_comma: NDArray[np.bool_]
    is_title: NDArray[np.bool_]
    is_initial: NDArray[np.bool_]
    is_upper: NDArray[np.bool_]
    preposition: NDArray[Any]  # a number for each, and 0 for other words

    def extended(self, forms: list[str]) -> "FormFacts":
        """For these forms, which begin with those that it has."""
        more = form_facts(forms[len(self.preposition) - 1 :])
        return FormFacts._make(
            np.append(old[:-1], new) for old, new in zip(self, more, strict=True)
        )


def form_facts(forms: list[str]) -> FormFacts:
    size = len(FormFacts._fields)
    packed = _KNOWN.rows(forms) + bytes(size)
    *flags, preposition = np.frombuffer(packed, np.uint8).reshape(-1, size).T.copy()
    return FormFacts._make([*(flag.view(bool) for flag in flags), preposition])


def _facts(form: str) -> bytes:
    word = fold(form)
    return bytes(
        (
            word in linking_words(ENGLISH),
            can_be_conjunct(word),
            word not in _NEVER_IN_AN_ITEM and (word.isalpha() or can_be_in_item(word)),
            word in DETERMINERS,
            word == ",",
            word in TITLES and form[0].isupper(),
            len(form) == 1 and form.isupper(),
            form.isupper(),
            _PREPOSITION_NUMBERS.get(word, 0),
        )
    )


_KNOWN = PackedForms(_facts)
