"""A Word file as HTML, through mammoth, with the text that a reader of the page would see."""

import io
import re
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from binolex.corpus.inputs.packing import open_zip
from binolex.errors import InputError

_STYLE_MAP = [
    *(f"p[style-name='toc {level}'] => nav:fresh" for level in range(1, 10)),
    "p[style-name='Source Code'] => p > code:fresh",
    "r[style-name='Verbatim Char'] => code",
    "br[type='page'] => br",
    "br[type='column'] => br",
]
_PARTS_WITH_TEXT = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
# mammoth drops what it does not know, so these take the name of a like element that it does.
# They are in ECMA-376, part 1, section 17.
_READ_AS = {
    **dict.fromkeys(("fldSimple", "customXml", "bdo", "dir", "ruby", "rubyBase"), "smartTag"),
    **dict.fromkeys(("rt", "rubyPr", "customXmlPr", "smartTagPr", "fldData"), "del"),
    **dict.fromkeys(("permStart", "permEnd", "tblPrEx"), "del"),
    "cr": "br",
    "ptab": "tab",
}
_COSTS_NO_TEXT = re.compile(r"(?i)\bstyle\b|\bimage|ignored: (?:v:|office-word:|\{urn:)")


def word_html(data: bytes) -> tuple[str, str]:
    """The page, and a warning if part of it could not be read."""
    import mammoth

    archive = open_zip(io.BytesIO(data))
    if not any(name.startswith("word/") for name in archive.namelist()):
        raise InputError(
            "it is a workbook, an OpenDocument file, an e-book or the like, and not a Word file. "
            "Save it as .docx, text or CSV first."
        )
    converted = mammoth.convert_to_html(
        _as_shown(archive), style_map="\n".join(_STYLE_MAP), convert_image=lambda image: []
    )
    messages = {own.message for own in converted.messages if not _COSTS_NO_TEXT.search(own.message)}
    page = re.sub(r'<a href="#(?:foot|end)note-ref-\d+">↑</a>', "", str(converted.value))
    return page, f"some text may be missing ({'; '.join(sorted(messages))})" if messages else ""


def _as_shown(archive: zipfile.ZipFile) -> io.BytesIO:
    hidden_styles = _hidden_styles(archive)
    with zipfile.ZipFile(shown := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            content = b"" if name.startswith("word/media/") else archive.read(name)
            if _PARTS_WITH_TEXT.fullmatch(name):
                part = ElementTree.fromstring(content)
                _simplify(part, hidden_styles)
                content = ElementTree.tostring(part)
            copy.writestr(name, content)
    return shown


def _simplify(part: Element, hidden_styles: set[str]) -> None:
    namespace = part.tag[: part.tag.find("}") + 1]
    for paragraph in part.iterfind(".//{*}p"):
        in_hidden = _value(paragraph.find("{*}pPr/{*}pStyle")) in hidden_styles
        for run in paragraph.iterfind(f".//{namespace}r"):
            by_style = in_hidden or _value(run.find("{*}rPr/{*}rStyle")) in hidden_styles
            if _vanishes(run, otherwise=by_style):
                # A field's marks stay, since mammoth pairs them.
                run[:] = run.findall("{*}fldChar")
    for parent in part.iterfind(".//{*}p/.."):
        _join_paragraphs(parent.findall("{*}p"), namespace)
    for element in part.iter():
        name = element.tag.rpartition("}")[2]
        if name == "sdt" and _is_not_the_writers(element):
            element.clear()
        elif name == "AlternateContent" and element.find("{*}Fallback") is None and len(element):
            element[0].tag = element.tag.replace(name, "Fallback")
        elif name in ("oMath", "oMathPara"):
            element.clear()
            element.tag = f"{namespace}r"
            ElementTree.SubElement(element, f"{namespace}t").text = " … "
        elif name in _READ_AS and element.tag.startswith(namespace):
            element.tag = namespace + _READ_AS[name]


def _join_paragraphs(paragraphs: list[Element], namespace: str) -> None:
    """mammoth joins a paragraph whose mark is deleted to the next, and loses a last one."""
    for paragraph in paragraphs:
        frame = paragraph.find("{*}pPr/{*}framePr")
        if _value(frame, "dropCap") in ("drop", "margin"):  # a large first letter
            paragraph[0][:] = [mark := Element(f"{namespace}rPr")]
            mark.append(Element(f"{namespace}del"))
    for mark in paragraphs[-1].iterfind("{*}pPr/{*}rPr"):
        mark.clear()


def _is_not_the_writers(control: Element) -> bool:
    """A form's prompt, or a table of contents."""
    gallery = _value(control.find("{*}sdtPr//{*}docPartGallery"))
    return control.find("{*}sdtPr/{*}showingPlcHdr") is not None or gallery == "Table of Contents"


def _hidden_styles(archive: zipfile.ZipFile) -> set[str]:
    if "word/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("word/styles.xml")).findall("{*}style")
    hidden: set[str] = set()
    # A style hides its text if the one that it is based on does.
    while new := {
        _value(style, "styleId")
        for style in styles
        if _vanishes(style, otherwise=_value(style.find("{*}basedOn")) in hidden)
    } - {*hidden, ""}:
        hidden |= new
    return hidden


def _vanishes(element: Element, otherwise: bool) -> bool:
    setting = element.find("{*}rPr/{*}vanish")
    return otherwise if setting is None else _value(setting) not in ("0", "false", "off")


def _value(element: Element | None, attribute: str = "val") -> str:
    attributes = {} if element is None else element.attrib
    return next((v for key, v in attributes.items() if key.rpartition("}")[2] == attribute), "")
