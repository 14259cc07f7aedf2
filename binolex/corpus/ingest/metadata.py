"""Gives documents metadata from a sheet, or from the command line."""

from collections.abc import Mapping
from pathlib import Path

from binolex.corpus.ingest.ledger import Ingested, note_doubtful_date
from binolex.corpus.inputs.files import open_text
from binolex.corpus.inputs.packing import COMPRESSED_SUFFIXES
from binolex.corpus.inputs.paths import Input
from binolex.corpus.inputs.tables import find_header, open_sheet, read_table
from binolex.corpus.readers.items import NAMING_FIELDS, make_document
from binolex.errors import InputError, RequestError
from binolex.paths import StrPath
from binolex.records import TEXT_FIELDS, Metadata, Value
from binolex.store.select.metadata import document_metadata
from binolex.store.select.selection import Store
from binolex.store.sharing.copying import documents_of
from binolex.store.sources.paths import paths_of, source_at
from binolex.store.sources.records import source_numbered
from binolex.store.write.fields import Given, normalise_dates, set_fields
from binolex.text.dates import DATING_KEYS, DateOrder, order_of
from binolex.text.spelling import typed_word

_KEYS = ("file", "filename", "file_name", "path", *NAMING_FIELDS, "document", "name")

Rows = dict[str, dict[str, Value | None]]  # None for an empty cell


def _names_documents(names: list[str]) -> bool:
    return len(names) > 1 and any(key in names for key in _KEYS)


def find_sheet(paths: list[Path]) -> Path | None:
    """metadata.csv in or beside a lone folder, or a CSV file named after the folder."""
    if len(paths) != 1 or not paths[0].is_dir():
        return None
    folder = paths[0].resolve()
    for sheet in (folder / "metadata.csv", Path(f"{folder}.csv"), folder.parent / "metadata.csv"):
        if sheet.is_file():
            with open_text(sheet) as file:
                header = find_header(file.first_lines(), _names_documents)
            if header and (
                sheet.name == "metadata.csv"
                or not set(map(str.lower, header.cells)) & set(TEXT_FIELDS)
            ):
                return sheet
    return None


def read_metadata(path: StrPath) -> Rows:
    rows: Rows = {}
    with open_sheet(path, _names_documents) as file:
        table = read_table(
            file, _names_documents, f"the documents ({', '.join(_KEYS)}) and their metadata"
        )
        key = table.column(*_KEYS) or 0
        for line, cells in table.rows:
            name = typed_word(cells[key]).replace("\\", "/").removeprefix("./")
            others = [(table.names[n], cell) for n, cell in enumerate(cells) if n != key]
            empty = dict.fromkeys(name for name, cell in others if name and not cell.strip())
            fields = empty | make_document(others, "").metadata
            if name and rows.setdefault(name, fields) != fields:
                raise InputError(
                    f"{cells[key]!r} is listed twice, with other values. Keep one.", line
                )
    return rows


def given_fields(fields: Mapping[str, str]) -> Metadata:
    found = make_document(fields.items(), "").metadata
    if len(found) != len(fields):
        raise RequestError("Metadata needs a value, and a key other than id.", see="fields")
    return found


def set_metadata(
    store: Store,
    corpus: str,
    files: list[Input],
    outcomes: Mapping[str, Ingested],
    rows: Rows,
    everywhere: Metadata,
    date_order: DateOrder | None,
) -> None:
    """Sets it also for files held already. A document's own row outranks its file's row."""
    order = date_order or order_of(row.get(key) for row in rows.values() for key in DATING_KEYS)
    with store.writing() as connection:
        for file in files:
            outcome, source = outcomes[file.label], source_at(store, corpus, file.key)
            if source and outcome.status != "failed":
                _describe(store, source, file, outcome, rows, everywhere)
                note_doubtful_date(outcome, normalise_dates(connection, source, order))


def _describe(
    store: Store, source: int, file: Input, outcome: Ingested, rows: Rows, everywhere: Metadata
) -> None:
    of_file = next((rows[name] for name in _names(file) if name in rows), {})
    shared = {
        key: value for key, value in of_file.items() if key not in everywhere or value is not None
    }
    known, unlisted = source_numbered(store, source), 0
    # Of several files with one content, the first that has its name speaks for it.
    first = max(paths_of(store.connection, source), key=lambda path: path.endswith(known.name))
    for_file, is_copy = everywhere | shared, first != file.key
    for number, name, *_ in documents_of(store, source):
        own = rows.get(typed_word(name), {}) if name != known.name else {}
        unlisted += bool(rows) and not (own or of_file)
        own = {key: value for key, value in own.items() if value is not None or key not in for_file}
        for fields, given in ((for_file, Given.FOR_THE_FILE), (own, Given.FOR_THE_DOCUMENT)):
            if is_copy:
                fields = _only_new(document_metadata(store, number), fields, outcome)
            set_fields(store.connection, number, fields, given)
    if unlisted:
        outcome.remark(f"the metadata sheet lacks {unlisted:,} of its documents")


def _only_new(
    held: Metadata, fields: Mapping[str, Value | None], outcome: Ingested
) -> dict[str, Value | None]:
    """The fields that are not held yet. A copy of a file never overrides the first file."""
    if "year" in held:
        held = {key: value for key, value in fields.items() if key in DATING_KEYS and value} | held
    if any(value is not None and held.get(key, value) != value for key, value in fields.items()):
        outcome.remark("where its metadata differs, that file's stays")
    return {key: value for key, value in fields.items() if key not in held}


def _names(file: Input) -> list[str]:
    """Ever shorter ends of its path, each with and without its extensions."""
    parts = typed_word(file.key).replace("\\", "/").replace("!", "/").split("/")
    ends = ["/".join(parts[start:]) for start in range(len(parts))]
    plain = [end.rpartition(".")[0] if end.endswith(COMPRESSED_SUFFIXES) else end for end in ends]
    return [*ends, *plain, *(end.rpartition(".")[0] for end in plain)]
