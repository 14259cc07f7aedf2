"""Patterns as users type them: `*` stands for any letters, and `?` for one."""

from collections.abc import Sequence

from binolex.errors import RequestError, check_number
from binolex.store.read.words import matching_types, types_of
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.spelling import normalise, typed_word

USUAL_SPAN, WIDEST_SPAN = 5, 20  # tokens on one side of a word, in which its collocates stand

Test = Sequence[int] | None  # the ids of the types that a token may have; None allows any
Pattern = Sequence[Test]  # one for each token, in turn


def as_glob(typed: str) -> str:
    """A SQLite GLOB pattern over folded words. A lone `_` is any word, and a lone `?` is itself."""
    word = typed_word(typed)
    return {"_": "*", "?": "[?]"}.get(word) or word.replace("[", "[[]")


def has_wildcard(typed: str) -> bool:
    return typed == "_" or (typed != "?" and ("*" in typed or "?" in typed))


def check_span(left: int, right: int) -> None:
    check_number("left", left, 0, WIDEST_SPAN)
    check_number("right", right, 0, WIDEST_SPAN)
    if not (left or right):
        raise RequestError("The window is empty. Give it a word on one side at least.", see="right")


def typed_patterns(subcorpus: Subcorpus, parts: Sequence[str]) -> list[Pattern]:
    """One for each way in which the store may have split these words, as "do" and "n't"."""
    from binolex.text.tokens import split_clitic

    spellings = {tuple(parts), tuple(piece for part in parts for piece in split_clitic(part))}
    patterns = [
        [test for part in own for test in _tests(subcorpus, part)] for own in sorted(spellings)
    ]
    if all(test is None for test in patterns[0]):
        raise RequestError("A phrase needs at least one word besides its wildcards.")
    return [pattern for pattern in patterns if all(test != [] for test in pattern)]


def phrase_pattern(subcorpus: Subcorpus, phrase: str) -> Pattern:
    """For words as the store spells them, with no wildcards."""
    from binolex.text.tokens import split_tokens

    if whole := types_of(subcorpus.store, phrase):
        return [whole]
    return [types_of(subcorpus.store, word) for word in split_tokens(phrase, subcorpus.language)]


def _tests(subcorpus: Subcorpus, part: str) -> list[Test]:
    from binolex.text.tokens import split_tokens

    if as_glob(part) == "*":
        return [None]
    whole = matching_types(subcorpus.store, as_glob(part))
    if whole or has_wildcard(part):
        return [whole]
    forms = split_tokens(normalise(part), subcorpus.language)  # as in "pepper,"
    return [matching_types(subcorpus.store, as_glob(form)) for form in forms] or [[]]
