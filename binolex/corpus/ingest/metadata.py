"""Gives documents metadata from a sheet, or from the command line."""

from collections.abc import Mapping
from pathlib import Path

from binolex.corpus.ingest.ledger import Ingested
from binolex.corpus.inputs.files import COMPRESSED_SUFFIXES, open_text
from binolex.corpus.inputs.paths import Input, StrPath
from binolex.corpus.inputs.tables import find_header, read_table
from binolex.corpus.inputs.workbooks import open_sheet
from binolex.corpus.readers.items import make_document
from binolex.errors import InputError, RequestError
from binolex.records import TEXT_FIELDS, Metadata
from binolex.store import sources
from binolex.store.selection import Store
from binolex.text.spelling import typed_word

_KEYS = ("file", "filename", "file_name", "path", "id", "document", "name")

Rows = dict[str, Metadata]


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
                or not set(map(str.lower, header[2])) & set(TEXT_FIELDS)
            ):
                return sheet
    return None


def read_metadata(path: StrPath) -> Rows:
    rows: Rows = {}
    with open_sheet(Path(path)) as file:
        table = read_table(
            file, _names_documents, f"the documents ({', '.join(_KEYS)}) and their metadata"
        )
        key = table.column(*_KEYS) or 0
        for line, cells in table.rows:
            name = typed_word(cells[key]).replace("\\", "/").removeprefix("./")
            others = [(table.names[n], cell) for n, cell in enumerate(cells) if n != key]
            fields = make_document(others, "").metadata
            if name and rows.setdefault(name, fields) != fields:
                raise InputError(
                    f"{cells[key]!r} is listed twice, with other values. Keep one.", line
                )
    return rows


def set_metadata(
    store: Store,
    corpus: str,
    files: list[Input],
    outcomes: Mapping[str, Ingested],
    rows: Rows,
    fields: Mapping[str, str],
) -> None:
    """Also for files that the corpus held already. A document's own row outranks its file's."""
    everywhere = make_document(fields.items(), "").metadata
    if len(everywhere) != len(fields):
        raise RequestError("Metadata needs a value, and a key other than id.", see="fields")
    with store.writing() as connection:
        for file in (file for file in files if outcomes[file.label].status != "failed"):
            of_file = next((rows[name] for name in _names(file) if name in rows), None)
            unlisted = 0
            for number, name in sources.documents_at(connection, corpus, file.key):
                own = rows.get(typed_word(name)) if name != file.name else None
                sources.set_fields(connection, number, everywhere | (of_file or {}) | (own or {}))
                unlisted += bool(rows) and own is None and of_file is None
            if unlisted:
                outcome, note = (
                    outcomes[file.label],
                    f"the metadata sheet lacks {unlisted:,} of its documents",
                )
                outcome.note = "; ".join(filter(None, [outcome.note, note]))


def _names(file: Input) -> list[str]:
    """Ever shorter ends of its path, each with and without its extensions."""
    parts = typed_word(file.key).replace("\\", "/").replace("!", "/").split("/")
    ends = ["/".join(parts[start:]) for start in range(len(parts))]
    plain = [end.rpartition(".")[0] if end.endswith(COMPRESSED_SUFFIXES) else end for end in ends]
    return [*ends, *plain, *(end.rpartition(".")[0] for end in plain)]
