"""Takes the text out of Word and PDF files."""

import io
import re
from collections import Counter

from binolex.corpus.inputs.packing import damaged, open_zip
from binolex.errors import InputError

_REFUSED = {
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an Office file in the old format (.doc, .xls), or one with a password",
}
SIGNATURES = (b"%PDF-", b"PK\x03\x04", *_REFUSED)
_MARGIN_LINES = 2  # at the top and the foot of a page, where running heads are sought
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*")


def as_text(data: bytes) -> tuple[str, str]:
    """The format's name, and the text. A Word file's is HTML."""
    for signature, kind in _REFUSED.items():
        if data.startswith(signature):
            raise InputError(f"it is {kind}. Save it as .docx, text or CSV first.")
    try:
        return ("pdf", _pdf_text(data)) if data.startswith(b"%PDF-") else ("docx", _word_html(data))
    except InputError:
        raise
    except Exception as error:  # the libraries let the errors of zipfile and of XML through
        if "password" in str(error):
            raise InputError("it needs a password. Save a copy that has none.") from error
        raise damaged(error) from error


def _word_html(data: bytes) -> str:
    import mammoth

    if not any(name.startswith("word/") for name in open_zip(io.BytesIO(data)).namelist()):
        raise InputError(
            "it is a workbook, an OpenDocument file, an e-book or the like, and not a Word file. "
            "Save it as .docx, text or CSV first."
        )
    contents = [f"p[style-name='toc {level}'] => nav:fresh" for level in range(1, 10)]
    code = [
        "p[style-name='Source Code'] => p > code:fresh",
        "r[style-name='Verbatim Char'] => code",
    ]
    converted = mammoth.convert_to_html(
        io.BytesIO(data), style_map="\n".join(contents + code), convert_image=lambda image: []
    )
    return re.sub(r'<a href="#(?:foot|end)note-ref-\d+">↑</a>', "", str(converted.value))


def _pdf_text(data: bytes) -> str:
    import pypdfium2

    with pypdfium2.PdfDocument(data) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    if not any(text.strip() for text in texts):
        raise InputError("it is a PDF with no text layer, such as a scan. Run OCR on it first.")
    pages = [re.split(r"[\r\n]+", text.strip()) for text in texts]
    # PDFium gives one of these marks for a hyphen at the end of a line.
    lines = [re.sub("[\x02\ufffe]", "-\n", line) for line in _without_margins(pages)]
    return "".join(_with_paragraph_breaks(lines))


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Running heads and page numbers would otherwise stand in mid-sentence."""

    def margins(page: list[str]) -> dict[int, str]:
        places = {*range(len(page))[:_MARGIN_LINES], *range(len(page))[-_MARGIN_LINES:]}
        return {place: re.sub(r"[\d\s]+", "", page[place]) for place in places}

    seen = Counter(line for page in pages for line in set(margins(page).values()))
    kept = []
    for page in pages:
        running = {
            n for n, line in margins(page).items() if seen[line] >= min(3, max(2, len(pages)))
        }
        numbers = {n for n in margins(page) if _PAGE_NUMBER.fullmatch(page[n])}
        kept += [line for n, line in enumerate(page) if n not in running | numbers]
    return kept


def _with_paragraph_breaks(lines: list[str]) -> list[str]:
    """A short line before a capital is a heading, or the end of a paragraph."""
    usual = sorted(map(len, lines))[len(lines) * 2 // 3] if lines else 0
    return [
        line + ("\n\n" if len(line) < 0.6 * usual and following[:1].isupper() else "\n")
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    ]
