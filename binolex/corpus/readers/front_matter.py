"""The block of fields that static-site tools and Pandoc put above a page."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable

from binolex.errors import InputError

Fields = list[tuple[str, str]]

_FIELD = re.compile(r"(?m)^(?:#\+|:|[\"'])?(\w[\w .:/-]*?)[\"']?:(?!\S)(.*(?:\n[ \t-].*)*)")
_END = r"[ \t]*(?:\n|\Z)"
# With no fence around them, lines are taken for fields only if two have such keys.
_USUAL_KEYS = {"title", "author", "authors", "date", "tags", "category", "summary", "description"}


def _of_lines(block: str) -> Fields:
    return [(key, _plain_value(value)) for key, value in _FIELD.findall(block)]


def _plain_value(written: str) -> str:
    """Without YAML's comment, quotation marks and signs of a block."""
    value = re.sub(r"^\s*[>|][+-]?\n|^\s*- |(?m:\s+# .*)", "", written)
    return " ".join(re.sub(r"\n\s*- ", ", ", value).split()).strip("\"'")


def _of_unfenced_lines(block: str) -> Fields | None:
    fields = _of_lines(block)
    usual = [key for key, _ in fields if key.lower() in _USUAL_KEYS]
    has_speech = any(key not in usual and value.endswith(tuple(".?!")) for key, value in fields)
    return fields if len(usual) > 1 and not has_speech else None


def _of_title_block(block: str) -> Fields | None:
    lines = re.findall(r"(?m)^%(.*)", block)
    is_prose = all(line.endswith(".") for line in lines)
    return None if is_prose else list(zip(("title", "author", "date"), lines, strict=False))


def _of_toml(block: str) -> Fields:
    try:
        return _plain(tomllib.loads(block).items())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"its front matter is not valid TOML ({error}). Mend it.", 1) from error


def _of_json(block: str) -> Fields | None:
    try:
        return _plain(json.loads(block if block.lstrip()[:1] == "{" else f"{{{block}}}").items())
    except ValueError:
        return None


def _plain(fields: Iterable[tuple[str, object]]) -> Fields:
    return [
        (key, ", ".join(map(str, value)) if isinstance(value, list) else str(value))
        for key, value in fields
        if not isinstance(value, dict | None)
    ]


# As in Pandoc, a rule that a blank line follows starts no block.
_YAML_LINES = r"(?:#.*\n\n*)*+(?:[\"']?\w[\w .:/-]*?[\"']?:(?: .*)?\n(?:[] \t#}-].*\n|\n)*?)+"
_TOML_LINES = r"(?:#.*\n|\n)*+(?:[\w\"'.-]+ *=|\[)(?:.*\n)*?"
_KINDS: list[tuple[re.Pattern[str], Callable[[str], Fields | None]]] = [
    (re.compile(rf"---(?:yaml)?{_END}({_YAML_LINES})(?:---|\.\.\.){_END}"), _of_lines),
    (re.compile(rf"(?:\+\+\+|---toml){_END}({_TOML_LINES})(?:\+\+\+|---){_END}"), _of_toml),
    (re.compile(rf"(?:;;;|---json){_END}((?:.*\n)*?)(?:;;;|---){_END}"), _of_json),
    (re.compile(rf"(\{{{_END}(?:.*\n)*?\}}){_END}"), _of_json),
    (re.compile(r"((?:%(?: .*)?\n(?:[ \t]+\S.*\n)*){1,3})(?=\n)"), _of_title_block),  # Pandoc
    # Pelican, MultiMarkdown and Org mode.
    (
        re.compile(r"((?:(?:#\+|:)?\w[\w -]{0,20}:(?: .*)?\n(?:[ \t]+\S.*\n)*)+)(?=\n)"),
        _of_unfenced_lines,
    ),
]
_LONGEST = 20_000  # characters


def split_front_matter(text: str) -> tuple[Fields, str]:
    """Its plain fields, and the text with empty lines in its place."""
    start = len(text) - len(text.lstrip("\n"))
    for pattern, read in _KINDS:
        block = pattern.match(text, start, start + _LONGEST)
        if block and (fields := read(block[1])) is not None:
            return fields, "\n" * text.count("\n", 0, block.end()) + text[block.end() :]
    return [], text
