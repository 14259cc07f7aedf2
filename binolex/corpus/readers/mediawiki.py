"""A MediaWiki XML export: each article's last revision, as prose."""

import html
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import OMISSION, Item, MarkedUp, ReadOptions, make_document
from binolex.corpus.readers.xml_events import root_name, xml_events

_FIELDS = {("page", "title"), ("page", "ns"), ("page", "id"), ("revision", "text")}
_REDIRECT = re.compile(r"(?i)\s*#\s*REDIRECT")
# An export from before version 0.6 has no <ns>, and shows it only in the title.
_OTHER_NAMESPACE = re.compile(
    r"(?:(?:\w+ )?[Tt]alk|User|Wikipedia|Image|File|Template|Category|Help|Portal|MediaWiki):"
)
_NOT_PROSE_TAGS = {
    "ref",
    "references",
    "table",
    "gallery",
    "math",
    "code",
    "pre",
    "source",
    "syntaxhighlight",
    "timeline",
    "imagemap",
}
# An export lists its wiki's own, but an excerpt may not.
_NAMESPACES = (
    *("file", "image", "category", "kategorie", "catégorie", "categoría", "categoria", "categorie"),
    *("kategoria", "kategori", "kategória", "luokka", "категория", "категорія", "κατηγορία"),
)
# Another language's page, or a picture under any name.
_NOT_PROSE_LINK = re.compile(r"[a-z]{2,3}:|(?i:[^:]+:.*\.(?:jpe?g|png|svg|gif|tiff?|webp|ogg)$)")
_LINE_OF_LINKS = re.compile(r"(?m)^(?:\[\[[^\[\]:|\n]+:[^\[\]\n]*\]\][ \t]*)+$")
# Emphasis, switches, and the mark of a template that is not inside a sentence.
_LEFTOVERS = re.compile(r"(?m)''+|__[A-Z]+__|(?:^|(?<=[.!?]))(?: *+… )++")
_LIST_ITEM = re.compile(r"(?m)^[*#:;]+(.*)$")


def looks_like(file: TextFile) -> bool:
    return root_name(file) == "mediawiki"


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    path: list[str] = []
    page: dict[str, list[str]] = {}
    namespaces = set(_NAMESPACES)  # with their names in the wiki's own language
    for kind, value, _ in xml_events(file):
        if kind == "start":
            path.append(value)
            if tuple(path[-2:]) in _FIELDS or value == "redirect":
                page[value] = []  # a later revision's text replaces an earlier one's
        elif kind == "text":
            if tuple(path[-2:]) in _FIELDS:
                page[path[-1]].append(value)
            elif path[-1] == "namespace":
                namespaces.add(value.strip().lower())
        elif path.pop() == "page":
            fields = {key: "".join(parts) for key, parts in page.items()}
            yield from _article(fields, file.name, partial(prose, namespaces=namespaces))
            page = {}


def _article(
    page: dict[str, str], file_name: str, as_prose: Callable[[str], str]
) -> Iterator[Item]:
    text, title = page.get("text", ""), page.get("title", "")
    is_article = page["ns"].strip() == "0" if "ns" in page else not _OTHER_NAMESPACE.match(title)
    if is_article and text.strip() and "redirect" not in page and not _REDIRECT.match(text):
        yield make_document([("id", page.get("id")), ("title", title)], title or file_name)
        yield MarkedUp(text, as_prose)


def prose(wikitext: str, namespaces: set[str]) -> str:
    """Without templates, notes, tables, pictures and categories."""
    import mwparserfromhell

    wikitext = _LINE_OF_LINKS.sub("", wikitext)
    parsed = mwparserfromhell.parse(_LIST_ITEM.sub(r"\n\1\n", wikitext), skip_style_tags=True)
    return html.unescape(_LEFTOVERS.sub("", _visible(parsed, namespaces)))


def _visible(code: Any, namespaces: set[str]) -> str:
    return "".join(_visible_node(node, namespaces) for node in code.nodes) if code else ""


def _visible_node(node: Any, namespaces: set[str]) -> str:
    match type(node).__name__:
        case "Text" | "HTMLEntity":
            return str(node)
        case "Wikilink":
            prefix, colon, _ = (title := str(node.title).strip()).partition(":")
            if (colon and prefix.strip().lower() in namespaces) or _NOT_PROSE_LINK.match(title):
                return ""
            return _visible(node.text or node.title, namespaces)
        case "Template":
            return OMISSION  # it may stand for words
        case "ExternalLink":
            return _visible(node.title, namespaces) if node.brackets else str(node.url)
        case "Heading":
            return f"\n\n{_visible(node.title, namespaces)}\n\n"
        case "Tag":
            name = str(node.tag).lower()
            if name in _NOT_PROSE_TAGS:
                return "" if name == "ref" else OMISSION
            return " " if name == "br" else _visible(node.contents, namespaces)
    return ""
