"""The column `counted` of a saved list, which says how its rows were counted: "or NOUN form"."""

from dataclasses import replace

from binolex.errors import InputError
from binolex.records import ADJECTIVES, ROLES
from binolex.sheets.pairs import Sheet, SheetRow
from binolex.store.select.selection import Counted, Selection
from binolex.text.tagsets import UNIVERSAL

_FLAGS = ("names", "hyphenated", "framed")


def in_words(selection: Selection) -> str:
    counted = selection.counted
    flags = [flag for flag in _FLAGS if getattr(counted, flag)]
    return " ".join(
        [counted.conjunction, *counted.pos, *flags, *["form"] * (selection.unit == "form")]
    )


def for_row(selection: Selection, sheet: Sheet, row: SheetRow, role: str | None) -> Selection:
    """`role` is that of a conjunction in the row's phrase. Options outrank the saved column."""
    column, asked = sheet.column("counted"), selection.counted
    words = [] if column is None else row.cells[column].split()
    if not words or words[0] not in (*ROLES, ADJECTIVES):  # the column is then the user's own
        words = []
    if unknown := [word for word in words[1:] if word not in (*UNIVERSAL, *_FLAGS, "form")]:
        advice = f"{unknown[0]!r} under counted is not known. Mend the cell, or empty it."
        raise InputError(advice, row.line, str(sheet.path))
    saved = words[0] if words and asked.conjunction == Counted.conjunction else asked.conjunction
    counted = replace(
        asked,
        conjunction=saved if ADJECTIVES in (saved, asked.conjunction) else role or saved,
        pos=asked.pos or tuple(word for word in words if word in UNIVERSAL),
        names=asked.names or "names" in words,
        hyphenated=asked.hyphenated or "hyphenated" in words,
        framed=asked.framed or "framed" in words,
    )
    return selection.counting("form" if "form" in words else None, counted)
