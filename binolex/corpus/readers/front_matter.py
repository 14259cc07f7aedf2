"""The YAML block that static-site tools put above a page."""

import re

_BLOCK = re.compile(
    r"---[ \t]*\n((?:[\w-]+:.*\n(?:[ \t#-].*\n|\n)*?)+)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD = re.compile(r"(?m)^([\w-]+):(.*)")


def split_front_matter(text: str) -> tuple[list[tuple[str, str]], str]:
    """Its plain fields, and the text with empty lines in its place."""
    if (block := _BLOCK.match(text)) is None:
        return [], text
    fields = [(key, value.strip().strip("\"'")) for key, value in _FIELD.findall(block[1])]
    return fields, "\n" * block[0].count("\n") + text[block.end() :]
