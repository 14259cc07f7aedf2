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


def sentences(store):
    return store.column("SELECT text FROM sentences")


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_paragraph(content):
    styles = (
        '<w:style w:type="character" w:styleId="Quiet"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:type="character" w:styleId="Key"><w:basedOn w:val="Quiet"/></w:style>'
    )
    body = f"<w:body><w:p>{run('One ')}{content}{run(' three.')}</w:p></w:body>"
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="{WORD}">{body}</w:document>',
            "word/styles.xml": f'<w:styles xmlns:w="{WORD}">{styles}</w:styles>',
        }
    )


@pytest.mark.parametrize(
    "content",
    [
        f'<w:fldSimple w:instr="REF a">{run("or two")}</w:fldSimple>',
        f'{run("or")}<w:r><w:br w:type="page"/></w:r>{run("two")}',
        f'{run("or")}<w:r><w:br w:type="column"/></w:r>{run("two")}',
        f"{run('or')}<w:r><w:cr/></w:r>{run('two')}",
        run("or ") + run("secretly ", "<w:vanish/>") + run("two", '<w:vanish w:val="0"/>'),
        run("or ") + run("secretly ", '<w:rStyle w:val="Key"/>') + run("two"),
        f"<w:moveFrom>{run('not ')}</w:moveFrom><w:moveTo>{run('or two')}</w:moveTo>",
        f"<w:customXml>{run('or ')}</w:customXml><w:dir>{run('two')}</w:dir>",
        f"<w:ruby><w:rt>{run('x')}</w:rt><w:rubyBase>{run('or two')}</w:rubyBase></w:ruby>",
    ],
    ids=["field", "page", "column", "return", "hidden", "style", "moved", "wrapped", "ruby"],
)
def test_a_word_file_gives_what_its_page_shows(content, add, store):
    assert add("a.docx", word_paragraph(content)).note == ""
    assert sentences(store) == ["One or two three."]


def test_what_the_word_library_cannot_read_is_reported(add, cli):
    assert "w:altChunk" in add("a.docx", word_paragraph("<w:altChunk/>")).note
    assert "w:altChunk" in cli("check", "a.docx").err


def test_a_pdf_keeps_a_compounds_hyphen_and_joins_a_word_across_a_page_number(add, store):
    one = ["It was a well-", "known fact that he sold us some but-", "1"]
    add("a.pdf", pdf(one, ["ter and a long-", "term plan for the shop.", "2"]))
    assert sentences(store) == [
        "It was a well-known fact that he sold us some butter and a long-term plan for the shop."
    ]


@pytest.mark.parametrize("pages", [3, 4, 7])
def test_heads_that_alternate_are_left_out(pages, add, store):
    lines = [f"and then the {word} came slowly by" for word in "ab cd ef gh ij kl mn".split()]  # noqa: SIM905
    heads = [f"{n} Kent Studies" if n % 2 else f"On Pots {n}" for n in range(11, 11 + pages)]
    add("a.pdf", pdf(*zip(heads, lines, strict=False)))
    assert " ".join(sentences(store)) == " ".join(lines[:pages])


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


def test_a_pdfs_refrain_and_last_word_are_no_margins(add, store):
    add("a.pdf", pdf(["Go on.", "Through thick and thin."], ["Through thick and thin.", "1945."]))
    assert " ".join(sentences(store)).endswith("thin. Through thick and thin. 1945.")
