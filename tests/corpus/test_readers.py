import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import binolex
from binolex.corpus.readers.formats import FORMATS
from binolex.text.tagsets import universal_tags
from tests.helpers import conllu, counts

TEXT = "She washed the cups and plates."
TREE = conllu(
    "She she PRON 2 nsubj",
    "washed wash VERB 0 root",
    "the the DET 4 det",
    "cups cup NOUN 2 obj",
    "and and CCONJ 6 cc",
    "plates plate NOUN 4 conj SpaceAfter=No",
    ". . PUNCT 2 punct",
)
CANDC = (
    "# made by a parser\n\n(conj and_4 plates_5)\n(conj and_4 cups_3)\n(ncsubj washed_1 She_0 _)\n"
    "<c> She|she|PRP|I-NP|O|NP washed|wash|VBD|I-VP|O|S the|the|DT|I-NP|O|NP cups|cup|NNS|I-NP|O|N "
    "and|and|CC|I-NP|O|conj plates|plate|NNS|I-NP|O|N .|.|.|O|O|.\n\n"
)
PENN = "She/PRP washed/VBD the/DT cups/NNS and/CC plates/NNS ./.\n"

ROWS = [
    row.split()
    for row in (
        "She PP she",
        "washed VVD wash",
        "the DT the",
        "cups NNS cup",
        "and CC and",
        "plates NNS <unknown>",
    )
]
VERTICAL = "".join("\t".join(row) + "\n" for row in ROWS)
BNC = (
    '<bncDoc xml:id="A0"><teiHeader><title>Pots and pans</title></teiHeader><wtext><s n="1">'
    '<mw c5="PNP"><w c5="PNP" hw="she">She </w></mw><w c5="VVD" hw="wash">washed </w>'
    '<hi><w c5="NN2-VVZ" hw="cup">cups </w></hi><w c5="CJC" hw="and">and </w>'
    '<w c5="NN2" hw="plate">plates</w><c c5="PUN">.</c></s><s><w c5="NN1">pot </w><gap/>'
    '<w c5="CJC">and </w><w c5="NN1">pan</w></s></wtext></bncDoc>'
)
TEI = '<?xml version="1.0"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><p>{}</p></text></TEI>'
TEI_PROSE = (
    "She washed the <choice><sic>cops</sic> <corr>cups</corr></choice><note>A note.</note>\n\n and "
    'pla-<lb break="no"/>\ntes&hellip;'
)
TEI_WORDS = "".join(f'<w pos="{tag}"><m>{word}</m></w>' for word, tag, _ in ROWS) + "<pc>.</pc>"
PAGE = "<page><title>T</title><ns>{}</ns><id>4</id>{}</page>"
REVISION = "<revision><id>9</id><comment>pots and pans</comment><text>{}</text></revision>"
WIKITEXT = (
    "{{Box|a=the pots and pans}}[[File:A.png|thumb|The pots and pans]]She washed the ''[[cup]]s''"
    "&lt;ref&gt;The pots and pans&lt;/ref&gt; and [[Dish|plates]].\n* the pots and\n* pans"
)
WIKI = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">'
    + PAGE.format(0, REVISION.format(TEXT) + REVISION.format(WIKITEXT))
    + PAGE.format(1, REVISION.format(TEXT))
    + PAGE.format(0, "<redirect/>" + REVISION.format(TEXT))
    + "</mediawiki>"
)
EXTRACTED = (
    f'<doc id="4" url="u" title="The "pots and pans"">\nThe "pots and pans"\n\n{TEXT}\n</doc>\n'
)
HTML = (
    "<!DOCTYPE html><title>The pots and pans</title><script>the pots and pans</script>"
    "<h1>The pots and</h1><p>pans<p>She washed the <b>cups</b>&nbsp;and<br>\nplates."
)

WLP = "She\tshe\tpphs1\nwashed\twash\tvvd\ncups\tcup\tnn2_vvz\nand\tand\tcc\nplates\tplate\tnn2\n"
CUES = (
    "1\n00:00:01,000 --> 00:00:02,000\n[pots and pans clatter]\n"
    "ANN: She washed the <i>cups</i> and\n\n2\n00:00:02,100 --> 00:00:03,000\nplates.\n"
)

# The file's name and content, and the format that it should be taken for.
SAMPLES = [
    ("a.txt", TEXT, "text"),
    ("a.md", f"# Title\n\n{TEXT}", "markdown"),
    ("a.jsonl", json.dumps({"text": TEXT}), "jsonl"),
    ("a.txt", f"\n{json.dumps({'Text': TEXT})}\r\n\r\n", "jsonl"),
    ("a.json", json.dumps([{"text": TEXT}, {"text": None}], indent=2), "jsonl"),
    ("a.csv", f"id,text\n1,{TEXT}\n", "csv"),
    ("a.csv", f'My survey;\r\n;\r\nID; Text \r\n;\r\n1;"{TEXT}"\r\n', "csv"),
    ("a.csv", "text\nShe washed the <b>cups</b>&nbsp;and plates.<br />\n", "csv"),
    ("a.csv", f"sep=|\ntext|id\n{TEXT}|1\n", "csv"),
    ("a.tsv", f'id\ttext\n1\t"Look," he said.\n2\t{TEXT}\n', "tsv"),
    ("a.tsv", f'id\ttext\n1\t"""Look,""\nhe said. {TEXT}"\n', "tsv"),
    ("a.tokens", "She washed the cups and plates .\n", "tokens"),
    ("a.txt", PENN, "tagged"),
    ("a.txt", PENN.replace("/", "_"), "tagged"),
    ("ca01", "She/pps washed/vbd the/at cups/nns and/cc plates/nns-tl ./.", "tagged"),
    ("a.txt", "She_PNP washed_VVD the_AT0 cups_NN2 and_CJC plates_NN2 ._PUN -----_PUN", "tagged"),
    (
        "a.pos",
        "=====\n[ She/PRP ]\nwashed/VBD\n[ the/DT cups/NNS ]\nand/CC\n[ plates/NNS ]\n",
        "tagged",
    ),
    ("a.conllu", TREE, "conllu"),
    ("a.txt", TREE.replace("\n", "\r\n").rstrip(), "conllu"),
    ("a.txt", CANDC, "candc"),
    ("a.txt", VERTICAL, "vertical"),
    ("a.vrt", f'<doc id="d1">\n<s>\n{VERTICAL}<g/>\n.\tSENT\t.\n</s>\n</doc>\n', "vertical"),
    (
        "a.vrt",
        "".join(f"{word}\t{word.lower().removesuffix('s')}-x\t{tag}\n" for word, tag, _ in ROWS),
        "vertical",
    ),
    ("a.xml", BNC, "tei"),
    ("a.xml", TEI.format(TEI_PROSE), "tei"),
    ("a.xml", TEI.format(TEI_WORDS), "tei"),
    ("a.xml", WIKI, "mediawiki"),
    ("wiki_00", EXTRACTED, "wikiextractor"),
    ("a.txt", HTML, "html"),
    ("a.txt", f"\n@@41 <h> Pots and <p> pans . @!ANN {TEXT} The pots @ @ @ and pans .\n", "coca"),
    ("a.txt", "##41\t\t\n" + WLP, "wlp"),
    ("a.txt", "".join(f"41\t{n}\t{row}\n" for n, row in enumerate(WLP.splitlines())), "wlp"),
    ("a.txt", "ParlaMint-GB_2020-01-02.u1\t[[pots and pans]] " + TEXT, "parlamint"),
    ("a.srt", CUES, "subtitles"),
    ("a.txt", "WEBVTT\n\nNOTE the pots and pans\n\n" + CUES.replace(",", "."), "subtitles"),
]


@pytest.mark.parametrize(("name", "content", "expected"), SAMPLES)
def test_every_format_gives_the_same_binomial(name, content, expected, add, store):
    assert add(name, content).format == expected
    ((sentence, start, *rest),) = store.rows(
        "SELECT sentence, char_start, first_word, second_word, pos FROM binomial_tokens"
    )
    assert sentence[start:].startswith("cups and plates")
    assert rest == ["cup", "plate", "NOUN"]


def test_every_format_has_a_sample():
    """bnc is a name for tei, and test_documents.py has the other two."""
    assert {expected for _, _, expected in SAMPLES} == set(FORMATS) - {"bnc", "docx", "pdf"}


@pytest.mark.parametrize(("name", "content", "input_format"), SAMPLES)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(name, content, input_format, data, add):
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.integers(start, min(start + 12, len(content))))
    damage = data.draw(st.text(st.sampled_from('\t\n "<>/|_-{}[],;#&²0a\u200b'), max_size=4))
    outcome = add(name, content[:start] + damage + content[end:], input_format=input_format)
    assert outcome.status != "failed" or name in outcome.note


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("a.conllu", TREE + "1\tSo\tso\n", 9, "3 of the 10 fields"),
        ("a.conllu", TREE.replace("\t6\tcc", "\t60\tcc"), 5, "HEAD"),
        ("a.conllu", TREE.rstrip() + "\n" + TREE, 8, "blank line"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b\n{"text": "c"}', 2, "not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n\n{"story": "b"}', 3, "holds the text"),
        ("a.jsonl", '{"text": 5}', 1, "must be a string"),
        ("a.csv", "id,story\n1,a\n", 1, "a text column"),
        ("a.csv", "id,text\n1,a\n2,b, c\n", 3, "3 cells"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', 2, "quotation marks"),
        ("a.tagged", PENN + "no tags/NNS ./.\n", 2, "not word/TAG"),
        ("a.candc", CANDC.replace("plates_5", "plates_50"), 3, "counted from 0"),
        ("a.vrt", VERTICAL + "loose\n", 7, "1 of the 3 columns"),
        ("a.xml", TEI.format("a")[:-9], 2, "not well formed"),
        ("a.xml", TEI.format("<hi>" * 600), 2, "nest past the limit"),
        (
            "a.xml",
            '<!DOCTYPE TEI [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><TEI>&b;</TEI>',
            1,
            "not expanded",
        ),
        (
            "a.xml",
            '<!DOCTYPE TEI [<!ENTITY a SYSTEM "other.txt">]><TEI>&a;</TEI>',
            1,
            "not expanded",
        ),
        ("wiki_00", EXTRACTED[:-7], 1, "never closed"),
        ("a.candc", CANDC + "(conj and_1 b_2)\n", 8, "cut short"),
    ],
)
def test_a_malformed_file_is_named_with_its_line_and_cause(name, content, line, cause, add, store):
    outcome = add(name, content)
    assert outcome.status == "failed"
    assert f"{name}, line {line}: " in outcome.note
    assert cause in outcome.note
    assert binolex.info(store) == []


def test_fields_become_metadata_alike_from_csv_and_json(add, store):
    add("a.csv", f"ID,Year,Genre,text\n007,1850,,{TEXT}\n", corpus="a")
    add("b.jsonl", json.dumps({"id": "007", "meta": {"year": 1850.0}, "text": TEXT}), corpus="b")
    assert (
        list(store.rows("SELECT document, key, value FROM document_metadata"))
        == [("007", "year", 1850)] * 2
    )


def test_a_binomial_does_not_span_two_documents(add, store):
    add("a.csv", "text\nShe washed the cups and\nplates were on the shelf.\n")
    assert counts(store) == {}


def test_the_text_column_and_the_format_can_be_named(add, store):
    add("a.dat", f"story,text\n{TEXT},none\n", input_format="csv", text_column="Story")
    assert counts(store) == {"cup and plate": 1}


def test_tokens_are_split_at_spaces_only(add, store):
    add("a.txt", "Mr. O'Neil, (sic) ran. Fast\n", input_format="tokens")
    words = {word for (word,) in store.rows("SELECT word FROM word_counts")}
    assert words == {"mr.", "o'neil,", "(sic)", "ran.", "fast"}


def test_markdown_gives_only_its_prose(add, store):
    add(
        "a.md",
        f"---\nauthor: 'Ann'\n---\n# The bread and\nbutter was there.\n\n```\n{TEXT}\n```\n\n"
        f"    {TEXT}\n\n<!--\n{TEXT}\n-->\nType `{TEXT}` there.\n\n- the forks and\n- spoons\n\n"
        "> She laid the [knives](http://a.org/x) and\n> **forks** on the table.\n",
    )
    assert counts(store) == {"knife and fork": 1}
    assert list(store.rows("SELECT key, value FROM document_metadata")) == [("author", "Ann")]


def test_gutenberg_texts_lose_their_licence(add, store):
    terms = "Please read the terms and conditions below.\n"
    add(
        "a.txt",
        f"Title: Cups\n{terms}\n***START OF THE PROJECT GUTENBERG EBOOK CUPS,\nA TALE***\n\n"
        f"Produced by the friends and helpers of Ann\n\n{TEXT}\n\n"
        f"End of Project Gutenberg's Cups\n{terms}",
    )
    assert [text for (text,) in store.rows("SELECT text FROM sentences")] == [TEXT]
    assert store.value("SELECT value FROM document_metadata WHERE key = 'title'") == "Cups"


def test_conllu_ranges_empty_nodes_and_documents(add, store):
    def row(*fields):
        return "\t".join([*fields, *"_" * 10][:10]) + "\n"

    add(
        "a.conllu",
        f"# meta::genre = news\n# newdoc id = one\n{TREE}# newdoc\n"
        + row("1-2", "zum")
        + row("1", "zu")
        + row("2", "dem")
        + row("2.1", "ghost")
        + row("3", "Haus"),
    )
    assert list(store.rows("SELECT name, words FROM documents")) == [("one", 6), ("a.conllu", 3)]
    assert list(store.rows("SELECT document, value FROM document_metadata")) == [("one", "news")]
    (line,) = binolex.concord(store, "dem")
    assert (line.left, line.match, line.right) == ("", "zum", " Haus")


@pytest.mark.parametrize(
    ("tags", "pos"),
    [
        ("NN NNS-TL nn$ NN1 NN2 FW-NN NOUN", "NOUN"),
        ("NNP NNPS np NP0 NP1", "PROPN"),
        ("VBD VVG vbn-hl VV0", "VERB"),
        ("JJ JJT AJ0 AJ0-NN1 JJ|NN", "ADJ"),
        ("RB AV0 RR RR21", "ADV"),
        (". , -LRB- PUN SENT ``", "PUNCT"),
    ],
)
def test_tagsets(tags, pos):
    assert set(universal_tags(tags.split())) == {pos}


def test_a_wrong_order_of_columns_is_named(add):
    assert add("a.vrt", VERTICAL, columns="word,lemma,tag").see == "columns"
    swapped = "".join(f"{tag}\t{word}\n" for word, tag, _ in ROWS)
    assert add("b.vrt", swapped).see == "columns"
    assert add("b.vrt", swapped, columns="tag,word").binomials == 1


def test_other_xml_is_not_read_as_text(add):
    assert "root <feed>" in add("a.xml", f"<feed>{TEXT}</feed>").note
