"""A PDF's text layer, through PDFium, without running heads and page numbers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from binolex.errors import InputError

_MARGIN_LINES = 2  # at the top and the foot of a page, where running heads are sought
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?[^\w.?!]*")
_NUMBERED_HEAD = re.compile(r"(\d{1,4}) .{1,70}(?<![.,:;?!])|.{1,70} (\d{1,4})")
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # PDFium gives either, and no line break
_RUNS_ON = re.compile(r"(?:[,&-]|\b(?:and|n?or|of|the))\s*$")
_MOST_PAGES_NAMED = 5

Page = list[str]  # its lines


def pdf_text(data: bytes) -> tuple[str, str]:
    """The text, and a warning if some pages are only pictures."""
    import pypdfium2

    with pypdfium2.PdfDocument(data) as document:
        texts = [page.get_textpage().get_text_range().strip() for page in document]
        pictures = [
            str(number + 1)
            for number, text in enumerate(texts)
            if not text and any(document[number].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        ]
    if not any(texts):
        raise InputError("it is a PDF with no text layer, such as a scan. Run OCR on it first.")
    pages = [re.split(r"[\r\n]+", _LINE_END_HYPHEN.sub("-\n", text)) for text in texts]
    named = ", ".join(pictures[:_MOST_PAGES_NAMED]) + "…" * (len(pictures) > _MOST_PAGES_NAMED)
    warning = f"some pages ({named}) have a picture and no text" if pictures else ""
    return "".join(_with_paragraph_breaks(_without_margins(pages))), warning


def _without_margins(pages: list[Page]) -> list[str]:
    """Running heads and page numbers would otherwise stand in mid-sentence."""
    dropped = _repeated_lines(pages) | _numbered_heads(pages)
    return [
        line
        for number, page in enumerate(pages)
        for place, line in enumerate(page)
        if (number, place) not in dropped
        and not (place in _margins(page) and _PAGE_NUMBER.fullmatch(line))
    ]


def _margins(page: Page, lines: int = _MARGIN_LINES) -> set[int]:
    return {*range(len(page))[:lines], *range(len(page))[-lines:]}


def _repeated_lines(pages: list[Page]) -> set[tuple[int, int]]:
    """Running heads, as (page, line). Left and right pages may each have a head of their own."""
    places: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for number, page in enumerate(pages):
        for place in _margins(page):
            places[re.sub(r"[\d\s]+", "", page[place])].add((number, place))
    repeated = set()
    for line, own in places.items():
        numbers = sorted({number for number, _ in own})
        if line.endswith(tuple(".,:;?!")):  # as a line of the text itself may, or a refrain
            is_head = len(numbers) >= max(3, len(pages) / 3)
        else:
            is_head = any(two - one <= 2 for one, two in pairwise(numbers))
        # A chapter's own head is the outermost line. One further in must be on many pages.
        is_common = len(numbers) >= len(pages) / 3
        repeated |= {
            (number, place)
            for number, place in own
            if is_head and (is_common or place in _margins(pages[number], lines=1))
        }
    return repeated


def _numbered_heads(pages: list[Page]) -> set[tuple[int, int]]:
    """Heads that start or end with the page's number, even if their words never come again."""
    offsets = {
        (number, place): int(found[1] or found[2]) - number
        for number, page in enumerate(pages)
        for place in _margins(page, lines=1)
        if (found := _NUMBERED_HEAD.fullmatch(page[place]))
    }
    pages_with = Counter(offset for _, offset in {(at[0], own) for at, own in offsets.items()})
    return {at for at, offset in offsets.items() if pages_with[offset] >= max(2, len(pages) / 3)}


def _with_paragraph_breaks(lines: list[str]) -> list[str]:
    """A short line before a capital is a heading, or the end of a paragraph."""
    usual = sorted(map(len, lines))[len(lines) * 2 // 3] if lines else 0
    ends = (len(line) < 0.6 * usual and not _RUNS_ON.search(line) for line in lines)
    return [
        line + ("\n\n" if may_end and following[:1].isupper() else "\n")
        for line, may_end, following in zip(lines, ends, [*lines[1:], ""], strict=False)
    ]
