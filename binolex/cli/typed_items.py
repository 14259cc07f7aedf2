"""Reads the words, names or phrases that a command was given."""

from binolex.errors import RequestError
from binolex.records import ADJECTIVES
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.languages import joiner_for, linking_words
from binolex.text.typed_pairs import split_items


def read_arguments(arguments: list[str], language: str) -> tuple[list[str], str | None]:
    """The items, and the role of a conjunction between them.

    Each argument is an item, unless they spell out "ice cream and cake" or "red, white and blue".
    """
    if len(arguments) == 1 or _is_spelled_out(arguments, language):
        items, role = split_items(_with_commas(arguments), language)
        items = items[0].split() if len(items) == 1 else items
    else:
        items, role = [argument.removesuffix(",") or argument for argument in arguments], None
    if len(items) < 2:
        raise RequestError(
            f"Give two words or more, as in `order pepper salt`, not {' '.join(arguments)!r}."
        )
    return items, role


def pattern_in(selection: Selection, arguments: list[str]) -> list[str]:
    """One text if the arguments spell out "salt and pepper", or else an item for each."""
    is_one = _is_spelled_out(arguments, pooled(selection).language)
    return [" ".join(arguments)] if is_one else arguments


def _is_spelled_out(arguments: list[str], language: str) -> bool:
    linking = {"&", *linking_words(language)}
    return not linking.isdisjoint(word.lower() for word in arguments[1:-1])


def _with_commas(arguments: list[str]) -> str:
    """Quotation marks show where the items end: "ice cream" cake and jelly."""
    if len(arguments) == 1 or not any(" " in argument.strip() for argument in arguments):
        return " ".join(arguments)
    return ", ".join(arguments[:-1]) + " " + arguments[-1]


def items_in(selection: Selection, arguments: list[str]) -> tuple[Selection, list[str]]:
    """An "or" among the arguments outranks the option."""
    items, role = read_arguments(arguments, pooled(selection).language)
    if role not in (None, "and") and selection.counted.conjunction != ADJECTIVES:
        selection = selection.joined_by(str(role))
    return selection, items


def joiner_of(selection: Selection) -> str:
    """What stands between two items in the selection's language, as " and " or " oder " does."""
    return joiner_for(selection.counted.conjunction, pooled(selection).language)
