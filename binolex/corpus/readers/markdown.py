"""Markdown: its prose, without code, addresses or markup."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers import web_page
from binolex.corpus.readers.front_matter import split_front_matter
from binolex.corpus.readers.items import OMISSION, Item, MarkedUp, ReadOptions, make_document
from binolex.corpus.readers.pieces import REACH, Piece, Setting, line_starts, set_as

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_HAS_MARKUP = re.compile(r"[`<\[&~\\*_]")
_NOTE_MARK = re.compile(r"\[\^[^\[\]]*\]:?|^\[[ xX]\]")
_TAG_OR_ADDRESS = re.compile(r"</?[a-zA-Z]\w*(?:\s+[\w-]+=[^<>]*)?/?>|(?<=\])\([^()]*\)")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
# What indents the prose below it: an admonition or a tab of MkDocs, a component, a note.
_INDENTS_PROSE = re.compile(r"\s*(?:!!!|\?\?\?|===\S* \"|:::|: |\[\^|<(?!pre|code|script|style)\w)")
_ALERT = re.compile(r"[\s>]*\[!\w+\]")  # GitHub's, which has the form of a quotation
_STAND_INS = {"code_inline": OMISSION, "image": OMISSION, "softbreak": "\n", "hardbreak": "\n"}


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    fields, source = split_front_matter(file.whole())
    yield make_document(fields, file.name)
    yield MarkedUp(source, prose)


def prose(source: str) -> str:
    return "".join(piece.text for piece in pieces(source))


def pieces(source: str) -> Iterator[Piece]:
    from markdown_it import MarkdownIt

    # Most paragraphs have no markup, so the slow inline parser is kept for those that do.
    parser = MarkdownIt().enable(["table", "strikethrough"])
    references: dict[str, Any] = {}
    starts = line_starts(source)
    # These are blanked, so that a word is never found inside one.
    untagged, cursor = _TAG_OR_ADDRESS.sub(lambda tag: " " * len(tag[0]), source), 0
    blocks = _blocks(source, references)
    settings = _settings(blocks, source, starts)
    for block in blocks:
        if block.type not in ("inline", "html_block") or not block.map:
            continue
        cursor, end = max(cursor, starts[block.map[0]]), starts[block.map[1]]
        setting = settings.get(block.map[0], "body")
        if block.type == "html_block":
            for piece in set_as(setting, web_page.pieces(source[cursor:end])):
                yield piece._replace(offset=cursor + piece.offset)
            texts = []
        elif _HAS_MARKUP.search(block.content):
            texts = list(_inline(parser, block.content, references))
        else:
            texts = [(line, line) for line in re.split(r"(?<=[\n|])", block.content)]
        # Tokens know their lines but not their columns, so each is sought after the last.
        for written, text in texts:
            found = untagged.find(written.strip(), cursor, min(end, cursor + len(written) + REACH))
            yield Piece(max(found, cursor) - (len(written) - len(written.lstrip())), text, setting)
            cursor = max(found + len(written.strip()) * (found >= 0), cursor)
        yield Piece(cursor, "\n\n")


def _settings(blocks: list["Token"], source: str, starts: list[int]) -> dict[int, Setting]:
    """Of the lines that are not the body."""
    settings: dict[int, Setting] = {}
    open_tags = 0  # Markdown may stand between the tags of a quotation
    for block in blocks:
        lines = range(*block.map or [0])
        is_quoted = block.type == "blockquote_open" and not _ALERT.match(source, starts[lines[0]])
        if is_quoted or open_tags > 0:
            settings |= dict.fromkeys(lines, "quotation")
        elif block.type in ("heading_open", "table_open"):
            settings |= {line: settings.get(line, "label") for line in lines}
        if block.type == "html_block":
            open_tags += block.content.count("<blockquote") - block.content.count("</blockquote")
    return settings


def _blocks(source: str, references: dict[str, Any]) -> list["Token"]:
    """CommonMark takes all that is indented for code, but the common extensions do not."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable("table").disable("inline")
    blocks = parser.parse(source, references)
    indented = [block.map for block in blocks if block.type == "code_block" and block.map]
    owners = _owners(source) if indented else []
    if not any(_INDENTS_PROSE.match(owners[start]) for start, _ in indented):
        return blocks
    in_code = {
        line
        for start, end in indented
        for line in range(start, end)
        if not _INDENTS_PROSE.match(owners[start])
        or not (_INDENTS_PROSE.match(owners[line]) or _LIST_ITEM.match(owners[line]))
    }
    blocks = parser.disable("code").parse(source, references)
    return [block for block in blocks if block.map and block.map[0] not in in_code]


def _owners(source: str) -> list[str]:
    """For each line, the nearest one above that is indented less."""
    open_lines, owners = [(-1, "")], []
    for line in source.expandtabs(4).split("\n"):
        depth = len(line) - len(line.lstrip())
        while line.strip() and open_lines[-1][0] >= depth:
            open_lines.pop()
        owners.append(open_lines[-1][1])
        open_lines += [(depth, line)] if line.strip() else []
    return owners


def _inline(
    parser: "MarkdownIt", content: str, references: dict[str, Any]
) -> Iterator[tuple[str, str]]:
    """Each token as it is written, and as it is read."""
    is_hidden = False
    for token in parser.inline.parse(content, parser, references, []):
        if token.markup == "autolink" or re.match("</?code>", token.content):
            is_hidden = token.nesting > 0 or token.content == "<code>"
            yield "", OMISSION * is_hidden
        elif is_hidden:
            yield token.content, ""
        elif token.type in ("text", "text_special"):
            masked = _NOTE_MARK.sub(lambda mark: " " * len(mark[0]), token.content)
            yield token.markup or token.content, masked
        elif re.match(r"</?q\b", token.content):
            yield token.content, '"'
        else:
            is_break = re.match(r"(?i)<(br|/?(p|div|li|t[dh]))\b", token.content)
            yield token.content, _STAND_INS.get(token.type, " " * bool(is_break))
