"""Word, PDF and Excel files."""

import io
import re
import zipfile

import openpyxl
import pytest

import binolex
from tests.helpers import WORD, counts, zipped


def pdf(*pages):
    """PDFium rebuilds the table of offsets that this leaves out."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", ""]
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for lines in pages:
        text = "BT /F 12 Tf 20 TL 50 750 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources{font}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
        ]
    kids = " ".join(f"{3 + 2 * page} 0 R" for page in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 600 800]>>"
    body = "".join(f"{number} 0 obj{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF"


def test_a_word_file_gives_its_text_as_it_now_stands(add, store):
    body = (
        "<p><r><t>The pots and</t></r></p><p><r><t>pans fell. She washed the cu</t></r>"
        "<r><t>ps</t><br/><t>and</t></r><del><r><delText> jugs</delText></r></del>"
        '<ins><r><t xml:space="preserve"> plates.</t></r></ins></p>'
    )
    document = f'<document xmlns="{WORD}"><body>{body}</body></document>'
    assert add("a.docx", zipped({"word/document.xml": document})).format == "docx"
    assert counts(store) == {"cup and plate": 1}


def test_a_sentence_runs_on_past_a_pdfs_running_head_and_page_number(add, store):
    head = "The pots and pans of Kent"
    one = [head, "It was late in the day, so she washed the cups and", "1"]
    two = [head, "plates. Then she put away all of the kni-", "ves and forks in a drawer.", "2"]
    assert add("a.pdf", pdf(one, two)).format == "pdf"
    assert counts(store) == {"cup and plate": 1, "knife and fork": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf([]), "no text layer"),
        ("%PDF-1.4 and no more", "damaged"),
        (zipped({"content.xml": ""}), "not a Word file"),
        ("{\\rtf1 cups and plates}", "RTF"),
    ],
    ids=["scan", "cut", "odt", "rtf"],
)
def test_a_document_that_cannot_be_read_is_refused_by_name(content, cause, add):
    outcome = add("a.bin", content)
    assert (outcome.status, cause in outcome.note) == ("failed", True)


def test_a_workbooks_pairs_are_found_on_any_sheet_and_past_its_stated_size(write):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    pairs = book.create_sheet()
    for row in (["a", "b"], ["salt", "pepper"], ["cup", "saucer"], ["gin", "tonic"]):
        pairs.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    understated = {name: re.sub(b'ref="A1:B4"', b'ref="A1:B2"', x) for name, x in members.items()}
    assert understated != members
    sheet = binolex.read_sheet(write("a.xlsx", zipped(understated)))
    assert [row.a for row in sheet.rows] == ["salt", "cup", "gin"]
