"""Applies edits to a draft's file, and leaves every other byte of it as it was."""

import os
import re
import shutil
from bisect import bisect_left
from pathlib import Path

from binolex.checking.drafts.reading import Draft
from binolex.checking.fixes import Edit
from binolex.errors import InputError
from binolex.store.file.files import new_file

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTEXT = 3  # lines around a change


def as_saved(data: bytes, draft: Draft) -> tuple[str, str] | None:
    """The file's text with its own line ends and byte-order mark, and the codec that gives it back.

    None if there is no such codec, as for a Word file or a compressed one.
    """
    if draft.encoding is None:
        return None
    for codec in (draft.encoding, "utf-16-le", "utf-16-be"):
        text = data.decode(codec, "replace")
        is_same = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")) == draft.source
        if is_same and text.encode(codec, "replace") == data:
            return text, codec
    return None


def edited(saved: str, edits: list[Edit]) -> str:
    """`edits` do not overlap, and have their places in the text with plain line ends."""
    mark = len(saved) - len(saved.removeprefix("\ufeff"))
    returns = [found.start() - n - mark for n, found in enumerate(re.finditer("\r\n", saved))]
    parts, done = [], 0
    for edit in sorted(edits):
        start, end = (place + mark + bisect_left(returns, place) for place in edit[:2])
        parts += [saved[done:start], edit.text]
        done = end
    return "".join([*parts, saved[done:]])


def unified_diff(name: str, old: str, new: str) -> str:
    """An edit adds no line, so the lines pair off. difflib would search, in quadratic time."""
    before, after = _LINE.findall(old), _LINE.findall(new)
    changed = [n for n, (one, two) in enumerate(zip(before, after, strict=True)) if one != two]
    hunks: list[list[int]] = []
    for number in changed:
        if not hunks or number - _CONTEXT > hunks[-1][1]:
            hunks.append([max(number - _CONTEXT, 0), 0])
        hunks[-1][1] = min(number + _CONTEXT + 1, len(before))
    lines = [f"{sign} {_quoted(name)}\n" for sign in ("---", "+++")]
    for start, end in hunks:
        lines.append(f"@@ -{start + 1},{end - start} +{start + 1},{end - start} @@\n")
        for one, two in zip(before[start:end], after[start:end], strict=True):
            lines += [f" {one}"] if one == two else [f"-{one}", f"+{two}"]
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _quoted(name: str) -> str:
    """As git quotes a name, so that it holds no escape code and `patch` still finds the file."""
    if name.isprintable() and not {" ", '"'} & set(name):
        return name
    escaped = (
        chr(byte) if 0x20 <= byte < 0x7F and byte not in b'"\\' else f"\\{byte:03o}"
        for byte in os.fsencode(name)
    )
    return f'"{"".join(escaped)}"'


def replace_file(path: Path, data: bytes) -> None:
    """Whole or not at all. A link still leads to it, and its permissions stay."""
    target = path.resolve()
    if not target.stat().st_mode & 0o222:
        raise InputError("it is read-only, so it was not fixed. Allow writing.", file=str(path))
    with new_file(target, force=True) as fresh:
        shutil.copymode(target, fresh)
        fresh.write_bytes(data)
