"""Puts a draft's items into another order, where nothing is in doubt about how."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from binolex.checking.context import Candidate
from binolex.checking.drafts.reading import Draft, Markup
from binolex.records import Span
from binolex.text.articles import indefinite_article
from binolex.text.spelling import normalise
from binolex.text.vocabulary import is_usually_lower_case

_NEARBY = 300  # characters in which an item's markup is sought
_HTML = (r"<(\w+)(?: [^<>]*)?>", r"</{}>")
_STARS = (r"(\*\*|\*)", "{}")
# What may stand around one item and then moves with it. {} is what the opening's group matched.
_WRAPPERS: dict[Markup, list[tuple[str, str]]] = {
    "markdown": [
        *(_STARS, (r"(__|_|~~)", "{}"), _HTML),
        (r"(?<!!)(\[)", r"\](?:\([^()]*\)|\[[^\[\]]*\])"),
    ],
    "rst": [_STARS, (r"(`)", r"(?: <[^<>]*>)?`__?")],
    "latex": [(r"\\(\w+)\{", r"\}"), (r"(\{)\\\w+ ", r"\}")],
    "html": [_HTML],
    "text": [_STARS, (r"(_)", "{}")],
}
_SPACE = r"(?:[\s~]|&nbsp;)+"
# Hyphens are not plain, since "drop-and-drag" may be the name of a folder or a package.
_COMMA = re.compile(rf",{_SPACE}")
_LAST_GAP = re.compile(rf"(?i),?{_SPACE}(?:(?:and|or|nor|and/or|&|&amp;|\\&){_SPACE})?")
# The words run on into a name: "pros.txt", "docs/cons", or a link of reStructuredText, "pros_".
_NAME_AFTER, _NAME_BEFORE = re.compile(r"_|[./\\@#=-]\w"), re.compile(r"(?<=[\w.][./\\@#=_-])")
_ARTICLE = re.compile(rf"(?i)(?<![\w'’-])(an?){_SPACE}(?:[*_\[]|<\w+[^<>]*>|\\\w+\{{)*\Z")
_LABEL_END = re.compile(r"(?:[^\[\]`\n]|\n(?!\n))*(?:\](?![(\[])|\]\[\]|`_)")
_IN_TARGET = re.compile(r"(?<![\w`])_`[^`]*\Z")
_ITEM = re.compile(r"\s*(?:[-*+] |\d+[.)] |\\item|<li)")
_BLOCK_AHEAD = re.compile(
    rf"[^.?!]*[.?!]?(?:</\w+>)*(?:(?P<item>(?=\s*[\n<]){_ITEM.pattern})|\n\n(?: {{4}}|\t)"
    r"|\s*(?:```|~~~|\$\$|\\\[|\\begin|<(?:[oud]l|table|pre)|\n\||\n\.\. [\w-]+::))"
)
_ALIGNED = re.compile(r"(?m)^\s*(?:[|+]|([=~^*#-])\1\1)|\S  +\S")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edits_for(draft: Draft, found: Candidate, order: Sequence[int]) -> list[Edit] | None:
    """`order` has the number of the item for each place. None leaves the case to the writer."""
    source = draft.source
    written = [source[start:end] for start, end in found.spans]
    is_exact = tuple(map(normalise, written)) == found.written
    whole = found.spans[0][0], found.spans[-1][1]
    # Markup around just these words makes them a cited form, a title or a button's name.
    is_set_off = _with_markup(source, whole, draft.markup) != whole and not any(
        _with_markup(source, span, draft.markup) != span for span in found.spans
    )
    if not is_exact or found.has_modifier or is_set_off or _introduces_a_block(draft, whole[1]):
        return None
    wholes = [_with_markup(source, span, draft.markup) for span in found.spans]
    *gaps, last_gap = (source[end:start] for (_, end), (start, _) in pairwise(wholes))
    is_in_a_name = _NAME_AFTER.match(source, wholes[-1][1]) or _NAME_BEFORE.match(
        source, wholes[0][0]
    )
    are_gaps_plain = all(map(_COMMA.fullmatch, gaps)) and _LAST_GAP.fullmatch(last_gap)
    words = _recased(written, found, order[0])
    if words is None or is_in_a_name or not are_gaps_plain:
        return None
    moved = [
        source[whole[0] : own[0]] + word + source[own[1] : whole[1]]
        for whole, own, word in zip(wholes, found.spans, words, strict=True)
    ]
    edits = [Edit(*place, moved[item]) for place, item in zip(wholes, order, strict=True)]
    if re.search(r"(?i)\ban?\W+\Z", found.context.before[-8:]):
        if re.search(r"[a-z] A\W+\Z", found.context.before[-8:]):  # "vitamin A"
            return None
        if (article := _article(source, wholes[0][0], words[order[0]])) is None:
            return None
        edits.insert(0, article)
    return None if _would_break(draft, edits) else edits


def _with_markup(source: str, span: Span, markup: Markup) -> Span:
    start, end = span
    for opening, closing in _WRAPPERS[markup]:
        before = re.compile(rf"{opening}\Z").search(source, max(start - _NEARBY, 0), start)
        if before and (
            after := re.compile(closing.replace("{}", re.escape(before[1]))).match(source, end)
        ):
            return _with_markup(source, (before.start(), after.end()), markup)
    return span


def _recased(words: list[str], found: Candidate, new_first: int) -> list[str] | None:
    """A capital that only marks the start of a sentence stays at the start."""
    first, words = words[0], list(words)
    is_at_start = not any(map(str.isalnum, found.context.before))
    if not (new_first and is_at_start and first[0].isupper() and words[new_first][0].islower()):
        return words
    if not words[new_first].islower():  # "iPhone"
        return None
    if first != "I" and first[1:] == first[1:].lower():
        if not is_usually_lower_case(first.split()[0].lower()):
            return None
        words[0] = first[0].lower() + first[1:]
    words[new_first] = words[new_first][0].upper() + words[new_first][1:]
    return words


def _article(source: str, start: int, word: str) -> Edit | None:
    old = _ARTICLE.search(source, max(start - _NEARBY, 0), start)
    if old is None or (new := indefinite_article(word)) is None:
        return None
    cased = new.upper() if word.isupper() else new.capitalize()
    return Edit(*old.span(1), cased if old[1][0] == "A" else new)


def _introduces_a_block(draft: Draft, end: int) -> bool:
    """A list, a table, code or a formula may take up the items in turn."""
    block = _BLOCK_AHEAD.match(draft.source, end, end + _NEARBY)
    line = draft.line_starts[draft.place(end)[0] - 1]
    return block is not None and not (block["item"] and _ITEM.match(draft.source, line))


def _would_break(draft: Draft, edits: list[Edit]) -> bool:
    """Whether the words are a link's label, or stand in lines whose widths must not change."""
    source, start, end = draft.source, edits[0].start, edits[-1].end
    is_in_a_link = _LABEL_END.match(source, end, end + _NEARBY) or _IN_TARGET.search(
        source, max(start - _NEARBY, 0), start
    )
    if draft.markup in ("markdown", "rst") and is_in_a_link:
        return True
    keeps_widths = "\n" not in source[start:end] and not sum(
        len(edit.text) - (edit.end - edit.start) for edit in edits
    )
    first, last = draft.place(start)[0] - 1, draft.place(end)[0] + 1
    lines = draft.line_starts[first], draft.line_starts[min(last, len(draft.line_starts) - 1)]
    return draft.markup == "rst" and not keeps_widths and bool(_ALIGNED.search(source, *lines))
