"""A sheet that lists fixed phrases."""

from binolex.errors import InputError, RequestError
from binolex.paths import StrPath
from binolex.records import WordPair
from binolex.sheets.pairs import read_sheet
from binolex.text.languages import ENGLISH
from binolex.text.spelling import typed_word
from binolex.text.typed_pairs import as_words

_BOTH = "in both orders"
_STATUSES = {
    **dict.fromkeys(("", "lexicalised", "lexicalized", "yes"), "lexicalised"),
    **dict.fromkeys(("semi", "semi-lexicalised", "semi-lexicalized"), "semi-lexicalised"),
    **dict.fromkeys(("both", "both orders", "both-orders", _BOTH), _BOTH),
}


def mark_status(typed: str) -> str:
    if typed_word(typed) not in _STATUSES:
        raise RequestError(f"The status {typed!r} is not lexicalised, semi or both.")
    return _STATUSES[typed_word(typed)]


def read_marks(
    path: StrPath, default: str = "lexicalised", language: str = ENGLISH
) -> dict[WordPair, str]:
    """A sheet of pairs, perhaps with a column `status`. One may be listed both ways."""
    sheet, listed = read_sheet(path).in_language(language), dict[WordPair, str]()
    column = sheet.column("status")
    for row in sheet.rows:
        try:
            a, b = typed_word(row.a, language), typed_word(row.b, language)
            status = mark_status(
                (row.cells[column].strip() if column is not None else "") or default
            )
            if a != b:
                first, second = as_words(a, b, language)
                is_both = listed.pop((second, first), None) or listed.get((first, second)) == _BOTH
                listed[first, second] = _BOTH if is_both else status
        except RequestError as error:
            raise InputError(str(error), row.line, str(path)) from error
    return listed
