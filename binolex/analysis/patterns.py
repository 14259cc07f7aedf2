"""What users type to find words: `*` stands for any letters, and `?` for one."""

from typing import Literal

from binolex.errors import RequestError, check_number
from binolex.text.spelling import typed_word

Sort = Literal[
    "count",
    "documents",
    "sentences",
    "fixedness",
    "balance",
    "dispersion",
    "mi",
    "log_dice",
    "alphabetical",
]
USUAL_SPAN, WIDEST_SPAN = 5, 20  # tokens on one side of a word, in which its collocates stand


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
