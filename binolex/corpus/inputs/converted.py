"""Takes the text out of a file that is not text: Word or PDF."""

from typing import NamedTuple

from binolex.corpus.inputs.packing import damaged
from binolex.corpus.inputs.pdf import pdf_text
from binolex.corpus.inputs.word import word_html
from binolex.errors import InputError

_REFUSED = {
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an Office file in the old format (.doc, .xls), or one with a password",
}
SIGNATURES = (b"%PDF-", b"PK\x03\x04", *_REFUSED)


class Converted(NamedTuple):
    format: str
    text: str  # a Word file's is HTML
    warning: str = ""  # says what could not be read


def as_text(data: bytes) -> Converted:
    for signature, kind in _REFUSED.items():
        if data.startswith(signature):
            raise InputError(f"it is {kind}. Save it as .docx, text or CSV first.")
    try:
        if data[:64].lstrip().startswith(b"%PDF-"):
            return Converted("pdf", *pdf_text(data))
        return Converted("docx", *word_html(data))
    except InputError:
        raise
    except Exception as error:  # the libraries let the errors of zipfile and of XML through
        if "password" in str(error):
            raise InputError("it needs a password. Save a copy that has none.") from error
        raise damaged(error) from error
