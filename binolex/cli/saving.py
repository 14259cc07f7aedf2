"""Gives every command that prints rows the option --output, which writes them to a file."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import Any

import typer

from binolex.cli import options
from binolex.cli.render import SHEET_WRITER, plain_cell
from binolex.cli.selecting import Command, with_parameters
from binolex.cli.tables import Row
from binolex.cli.terminal import note
from binolex.errors import RequestError
from binolex.paths import from_home
from binolex.store.file.files import new_file

# A workbook has the rows and columns that JSON has.
_FORMATS = {".csv": "csv", ".tsv": "tsv", ".json": "json", ".xlsx": "json", ".txt": None}
_FORMATS_OF_CHECK = _FORMATS | {".sarif": "sarif"}
_SHEET_ROWS, _CELL_CHARACTERS = 1_048_576, 32_767  # Excel's limits


def saving(command: Command) -> Command:
    own = inspect.signature(command).parameters
    if "output" not in own:
        return command
    formats = _FORMATS_OF_CHECK if command.__name__ == "check" else _FORMATS

    @wraps(command)
    def run(saved_as: Path | None, **given: Any) -> None:
        force = given["force"] if "force" in own else given.pop("force")
        if saved_as is None:
            command(**given)
            return
        given["output"], ending = _format_for(saved_as, given["output"], formats), None
        _refuse_an_input(from_home(saved_as), given.values())
        with _printing_to(from_home(saved_as), given["output"], force):
            try:
                command(**given)
            except typer.Exit as status:  # which `check` gives for its findings
                ending = status
        note(f"Wrote {saved_as}.")
        if ending:
            raise ending

    added = {"saved_as": (options.OutputFile, None), "force": (options.Force, False)}
    parameters = [*own.values()] + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind, default=default)
        for name, (kind, default) in added.items()
        if name not in own
    ]
    return with_parameters(run, parameters)


def _refuse_an_input(path: Path, arguments: Iterable[object]) -> None:
    listed = (own for given in arguments for own in (given if isinstance(given, list) else [given]))
    inputs = (from_home(own) for own in listed if isinstance(own, Path))
    if path.exists() and any(own.exists() and own.samefile(path) for own in inputs):
        raise RequestError(f"This command reads {path}, which would be lost. Give another name.")


def _format_for(path: Path, asked: str, formats: dict[str, str | None]) -> str:
    if path.suffix.lower() not in formats:
        raise RequestError(f"An output's name must end in {', '.join(formats)}, unlike {path}.")
    own = formats[path.suffix.lower()] or asked
    if asked not in ("table", own):
        raise RequestError(f"The ending of {path} says its format. Leave out --format {asked}.")
    return own


@contextmanager
def _printing_to(path: Path, output: str, force: bool) -> Iterator[None]:
    with new_file(path, force) as draft:
        if path.suffix.lower() == ".xlsx":
            with _workbook(draft):
                yield
            return
        # Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
        encoding = "utf-8-sig" if output in ("csv", "tsv") else "utf-8"
        with draft.open("w", encoding=encoding, errors="replace") as file, redirect_stdout(file):
            yield


@contextmanager
def _workbook(path: Path) -> Iterator[None]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)

    def as_cell(sheet: Any, value: object) -> object:
        if not isinstance(plain := plain_cell(value), str):
            return plain
        if len(plain) > _CELL_CHARACTERS:
            raise RequestError(f"A cell holds {_CELL_CHARACTERS:,} characters at most. Write CSV.")
        cell = WriteOnlyCell(sheet, plain.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd"))
        cell.data_type = "s"  # and never a formula
        return cell

    def write(columns: Sequence[str], rows: Iterable[Row]) -> None:
        sheet = book.create_sheet()
        sheet.freeze_panes = "A2"
        try:
            for number, row in enumerate(chain([columns], rows)):
                if number == _SHEET_ROWS:
                    raise RequestError(f"A sheet holds {_SHEET_ROWS:,} rows at most. Write CSV.")
                sheet.append([as_cell(sheet, value) for value in row])
        finally:
            sheet.close()

    before = SHEET_WRITER.set(write)
    try:
        yield
    finally:
        SHEET_WRITER.reset(before)
    book.save(path)
