"""A house style: how strict to be, which files to leave, and which orders are settled."""

import os
import re
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal, get_args

from binolex.corpus.inputs.files import open_text
from binolex.errors import InputError, RequestError, check_choice, did_you_mean
from binolex.paths import StrPath, from_home
from binolex.records import ADJECTIVES
from binolex.text.languages import ENGLISH
from binolex.text.typed_pairs import read_items, split_items

Strictness = Literal["lenient", "normal", "strict"]

STYLE_FILES = (".binolex.toml", "binolex.toml", "pyproject.toml")


@dataclass(frozen=True)
class Style:
    """`allow` and `require` have phrases in full, as in "women and men".

    `exclude` has patterns as in a .gitignore file that lies in `folder`. `db` is the path, from
    there, of a store to ask in the place of the starter.
    """

    strictness: Strictness = "normal"
    exclude: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    folder: Path = field(default_factory=Path)
    db: StrPath | None = None

    def __post_init__(self) -> None:
        check_choice("strictness", self.strictness, get_args(Strictness))
        if not isinstance(self.db, str | os.PathLike | None):
            raise RequestError(f"db must be the path of a store, not {self.db!r:.60}.")
        for name in ("exclude", "allow", "require"):
            given = getattr(self, name)
            listed = [given] if isinstance(given, str) else given
            if not (isinstance(listed, list | tuple) and all(isinstance(x, str) for x in listed)):
                raise RequestError(f"{name} must be a list of texts, not {given!r:.60}.")
            object.__setattr__(self, name, tuple(listed))
        for phrase in (*self.allow, *self.require):
            items, _ = house_items(phrase)
            if len(items) < 2 or read_items(items).problem:
                raise RequestError(
                    f'{phrase!r} is no pair or list. Write it as in "pros and cons".'
                )

    @property
    def store_path(self) -> Path | None:
        return None if self.db is None else plain_path(self.folder / from_home(self.db))

    def excludes(self, path: Path) -> bool:
        from pathspec import GitIgnoreSpec

        place, folder = plain_path(path), plain_path(self.folder)
        within = place.relative_to(folder) if place.is_relative_to(folder) else Path(place.name)
        return bool(self.exclude) and GitIgnoreSpec.from_lines(self.exclude).match_file(within)


def house_items(phrase: str, language: str = ENGLISH) -> tuple[list[str], str | None]:
    """Its items, and its conjunction's role. Two words with none are modifiers: "red big"."""
    items, role = split_items(
        re.sub(r"(?i)-(and|or)-|(?<=\w)(&)(?=\w)", r" \1\2 ", phrase), language
    )
    words = phrase.split()
    return (words, ADJECTIVES) if len(items) == 1 and len(words) == 2 else (items, role)


def read_style(path: StrPath) -> Style:
    """From a TOML file: its table `tool.binolex` if it is a pyproject.toml, or else all of it."""
    return _style_in(Path(path)) or Style(folder=Path(path).parent)


def style_for(folder: Path) -> Style:
    """The nearest one in this folder or above it."""
    candidates = (place / name for place in (folder, *folder.parents) for name in STYLE_FILES)
    styles = (_style_in(path) for path in candidates if path.is_file())
    return next(filter(None, styles), Style())


def _style_in(path: Path) -> Style | None:
    with open_text(path) as file:
        try:
            table = tomllib.loads(file.whole())
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"it is not valid TOML ({error}). Mend it.") from error
        tools = table["tool"] if isinstance(table.get("tool"), dict) else {}
        own = tools.get("binolex", None if path.name == "pyproject.toml" else table)
        if own is None:
            return None
        if not isinstance(own, dict):
            raise InputError("tool.binolex must be a table. Write [tool.binolex] above its keys.")
        known = [setting.name for setting in fields(Style) if setting.name != "folder"]
        for key in own.keys() - set(known):
            raise InputError(f"{key!r} is not one of {', '.join(known)}.{did_you_mean(key, known)}")
        try:
            return Style(**own, folder=path.parent)
        except RequestError as error:
            raise InputError(str(error)) from error


def plain_path(path: Path) -> Path:
    """Absolute and without "..", but with its links as they are."""
    return Path(os.path.normpath(path.absolute()))
