"""JSON Lines: a document an object. Objects may also be indented, or stand in one array."""

import json
import re
from collections.abc import Iterator

from binolex import limits
from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, make_document, record_passages
from binolex.errors import InputError
from binolex.text.spelling import field_name

_START = re.compile(r'\s*+\[?\s*+\{\s*+"')
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff\x1a\x1e]*")
_STRUCTURE = re.compile(r'"(?:[^"\\]++|\\.)*+"|([{}])')
_DECODER = json.JSONDecoder(strict=False)


def looks_like(file: TextFile) -> bool:
    return _START.match(file.head) is not None


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    for line, record in _records(file):
        fields = {field_name(key): value for key, value in record.items()}
        key = next((key for key in options.text_fields if key in fields), None)
        if key is None:
            raise InputError(
                f"the record has no field {options.text_fields[0]!r}, only {', '.join(fields)}. "
                "Name the one that holds the text.",
                line,
                see="text_column",
            )
        text = fields.pop(key)
        if not isinstance(text, str | None):
            raise InputError(f"the field {key!r} must be a string, but is {text!r:.60}.", line)
        nested = [fields.pop(k) for k in ("meta", "metadata") if isinstance(fields.get(k), dict)]
        inner = [field for mapping in nested for field in mapping.items()]  # type: ignore[attr-defined]
        yield make_document([*inner, *fields.items()], file.name)
        yield from record_passages(text or "")


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, object]]]:
    held: list[str] = []
    depth = size = 0
    for number, line in enumerate(file.lines(), 1):
        if not held:
            try:
                records = list(_parse(line, number))
            except InputError:
                starts_indented_record = line.rstrip().endswith(("{", ","))
                if not starts_indented_record:
                    raise
            else:
                yield from records
                continue
        held.append(line)
        braces = _STRUCTURE.findall(line)
        depth, size = depth + braces.count("{") - braces.count("}"), size + len(line)
        if depth <= 0 or size > limits.DOCUMENT_CHARACTERS or (held[1:] and line.startswith('{"')):
            yield from _parse("\n".join(held), number - len(held) + 1)
            held, depth, size = [], 0, 0
    if held:
        yield from _parse("\n".join(held), number - len(held) + 1)


def _parse(text: str, line: int) -> Iterator[tuple[int, dict[str, object]]]:
    position = 0
    while (gap := _BETWEEN_RECORDS.match(text, position)) and gap.end() < len(text):
        try:
            record, position = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too deep or too large").removesuffix(" at")
            raise InputError(
                f"the record is not valid JSON ({cause}). Mend or remove it.", line
            ) from error
        if not isinstance(record, dict):
            raise InputError('each record must be an object, such as {"text": "..."}.', line)
        yield line, record
