"""Tables that come with the package, from which one entry is read without the rest.

Each is a zip file of JSON objects, and a hash of the key says which of those has it.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

DATA = Path(__file__).parent / "data"
STARTER = DATA / "starter.db"

Table = Literal["sketches", "examples", "kinds", "chains", "ranks", "modifiers", "wordings"]

_PARTS = 32


def look_up(table: Table, key: str) -> Any:
    """The table's entry for this key, or None."""
    return _part(table, _part_of(key)).get(key)


def save_table(table: Table, entries: Mapping[str, object]) -> None:
    from zipfile import ZIP_LZMA, ZipFile, ZipInfo

    parts: dict[str, dict[str, object]] = defaultdict(dict)
    for key in sorted(entries):
        parts[_part_of(key)][key] = entries[key]
    with ZipFile(DATA / f"{table}.zip", "w") as file:
        for name in map(str, range(_PARTS)):
            text = json.dumps(parts[name], ensure_ascii=False, separators=(",", ":"))
            file.writestr(ZipInfo(name), text, ZIP_LZMA)


def _part_of(key: str) -> str:
    return str(zlib.crc32(key.encode(errors="replace")) % _PARTS)


@lru_cache(maxsize=6 * _PARTS)
def _part(table: Table, name: str) -> dict[str, Any]:
    from zipfile import ZipFile

    with ZipFile(DATA / f"{table}.zip") as file:
        entries: dict[str, Any] = json.loads(file.read(name))
    return entries
