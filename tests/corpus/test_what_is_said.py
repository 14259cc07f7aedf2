"""Only what was said is text, and what cannot be read right is refused."""

import zipfile
from pathlib import PureWindowsPath

import pytest

import binolex
from binolex import limits
from binolex.store.file.opening import file_uri
from tests.helpers import conllu, counts

TEI = "<TEI><text>{}</text></TEI>"
SAID = "She washed the cups and plates."
NOT_SAID = "the pots and pans"
START, END = (f"*** {end} OF THE PROJECT GUTENBERG EBOOK X ***" for end in ("START", "END"))
ROLLING = """WEBVTT

00:00.000 --> 00:02.000
she<00:00.500><c> washed the cups and plates</c>

00:02.000 --> 00:04.000
she washed the cups and plates
today
"""


def words(*tokens):
    """Each is a form and then the element's attributes, or an element of its own."""
    split = (token.partition(" ") for token in tokens)
    marked = (form if form[0] == "<" else f"<w {given}>{form}</w> " for form, _, given in split)
    return TEI.format(f"<s>{''.join(marked)}</s>")


def wiki(text):
    return f"<mediawiki><page><ns>0</ns><revision><text>{text}</text></revision></page></mediawiki>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", TEI.format(f"<sp><speaker>{NOT_SAID}</speaker><l>{SAID}</l></sp>")),
        ("a.xml", TEI.format(f"<l>She washed the cups<stage>{NOT_SAID}</stage>and plates.</l>")),
        ("a.xml", TEI.format(f"<front><p>{NOT_SAID}</p></front><body><p>{SAID}</p></body>")),
        ("a.xml", TEI.format(f"<front><sp><p>{SAID}</p></sp></front>")),
        (
            "a.xml",
            TEI.format(f'<div type="debateSection"><note>{NOT_SAID}</note><u>{SAID}</u></div>'),
        ),
        ("a.xml", TEI.format(f'<p>{SAID} The s<gap extent="1 letter"> </gap>pots and pans.</p>')),
        ("a.xml", TEI.format(f"<p>{SAID} The pots and pan●s, the pots and <unclear/> pans.</p>")),
        ("a.xml", words('cups pos="n2" lemma="cups|cup"', 'and pos="cc"', 'plate pos="n1"')),
        ("a.xml", words('cups msd="UPosTag=NOUN"', 'and msd="UPosTag=CCONJ"', 'plates pos="NNS"')),
        ("a.html", f"<p>{NOT_SAID}<p>{START}<pre>\n  {SAID}\n</pre><p>{END}<p>{NOT_SAID}"),
        ("a.html", f'<section class="pg-boilerplate"><p>{NOT_SAID}</section><p>{SAID}'),
        ("a.html", 'She washed the cups <span class="pagenum"><span>7</span></span>and plates.'),
        ("a.html", f"<p>{SAID}<pre>x = wash(y) # {NOT_SAID}</pre>"),
        ("a.html", 'She washed the <span class="highlight">cups</span> and <kbd>plates</kbd>.'),
        ("a.xml", TEI.format("<u>She washed the cups<pause/>and plates<unclear/> today.</u>")),
        ("a.tsv", f"id\tsentence\tlabel\n1\t{SAID}\tpos\n2\tHi.\tneg\n3\tNo.\tpos\n"),
        ("a.txt", f"##1 Choose (A salt) (B tea) (C jam) (D fish).\n{SAID}"),
        ("a.vrt", '<speaker name="Al">\n<s>\ncups\tNNS\nand\tCC\nplates\tNNS\n</s>\n</speaker>'),
        ("a.vtt", ROLLING),
        ("a.html", f"---\ntitle: {NOT_SAID}\n---\n<p>{SAID}"),
        ("a.txt", f"---\ntitle: {NOT_SAID}\n---\n{SAID}"),
        ("a.md", f"| a | b |\n|-|-|\n| the pots and | pans |\n\n<div>\n{SAID}\n</div>\n"),
        ("a.xml", wiki(f"{SAID} [[Kategorie:{NOT_SAID}]]\n[[Thể loại: {NOT_SAID}]]")),
        (
            "a.vrt",
            "<s>\ncups\tNNS\nand\tCC\nplates\tNNS\n,\t,\npots\tNNS\nand\tCC\n<gap/>\npans\tNNS",
        ),
    ],
)
def test_only_what_was_said_is_counted(name, content, add, store):
    add(name, content)
    assert counts(store) == {"cup and plate": 1}


def test_a_lost_letter_leaves_no_word_behind(add, store):
    add("a.xml", TEI.format('<p>The sal<gap unit="chars"/>t fell.</p>'))
    assert sorted(store.column("SELECT word FROM word_counts")) == [".", "fell", "the", "…"]


def test_stage_directions_are_kept_on_request(add, store):
    add("a.xml", TEI.format(f"<stage>{SAID}</stage>"), stage_directions=True)
    assert counts(store) == {"cup and plate": 1}


def test_a_name_in_nupos_is_a_name(add, store):
    add("a.xml", words('Ann pos="n1-nn"', 'and pos="cc"', 'Tom pos="n1-nn"'))
    assert (counts(store), store.value("SELECT kind FROM all_binomial_tokens")) == ({}, "name")


@pytest.mark.parametrize(("language", "joiner"), [("en", "and"), ("de", "und")])
def test_an_unknown_tagset_loses_no_pairs_and_is_reported(language, joiner, add, store):
    rows = f"the\tZq\ncups\tSb-pl\n{joiner}\tKj\nplate\tSb-sg\nfell\tZw\n.\tZz\n"
    assert "tagset is not known" in add("a.vrt", rows, language=language).note
    assert sum(counts(store, joiner).values()) == 1


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("IT COMES WITH NO WARRANTY, EITHER EXPRESS OR IMPLIED.", ["express", "implied"]),
        ("WE ARE NOT LIABLE FOR HARM, HOWEVER CAUSED AND ON ANY THEORY.", None),
        ("WE DENY ANY MERCHANTABILITY OR FITNESS.", ["merchantability", "fitness"]),
        ("At noon the King and Queen came down.", ["king", "queen"]),
        ("Council Debates New Rules For Cats And Dogs", ["cats", "dogs"]),
        ("She wrote to Smith and Jones about it.", None),
        ("HE SPOKE WITH PETER AND JOHN ABOUT IT.", None),
        ("She joined the Food and Drug Administration.", None),
    ],
)
def test_capitals_count_as_their_lower_case_twins_do(sentence, expected, add, store):
    add("a.txt", sentence)
    found = store.rows("SELECT first_form, second_form FROM binomial_tokens")
    assert list(map(list, found)) == [expected] * bool(expected)


def test_turkish_folds_its_own_way(add, store):
    tree = conllu("IŞIK _ NOUN 0 root", "VE _ CCONJ 3 cc", "İş _ NOUN 1 conj")
    add("a.conllu", tree, language="tr")
    assert list(store.rows("SELECT first_form, second_form FROM binomial_tokens")) == [
        ("ışık", "iş")
    ]
    assert binolex.order(store, "Işık", "İŞ").count_ab == 1
    assert [line.match for line in binolex.concord(store, "Işık")] == ["IŞIK"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("(ROOT (NP (NNS cups) (CC and) (NNS plates)))", "Penn's brackets"),
        ("@UTF8\n@Begin\n*CHI:\tcups and plates .\n@End\n", "CHAT"),
        ("the DT B-NP\ncups NNS I-NP\nand CC I-NP\nplates NNS I-NP\n", "column format"),
        ("##4001;;\n" + "cups;cup;nn2\nand;and;cc\n" * 3, "with tabs between"),
        (f"ParlaMint-GB_2020-01-02.u1;{SAID}", "one tab"),
        (f"Debates\nParlaMint-GB_2020-01-02.u1\t{SAID}", "one tab"),
        ("Ann B-PER\nand O\nTom B-PER\nleft O\n", "column format"),
        (
            conllu("猫 _ NOUN 0 root", "と _ ADP 1 case", "犬 _ NOUN 1 nmod"),
            "not look like English",
        ),
        ("Мы купили чай и кофе.".encode("cp1251"), "not look like English"),
    ],
)
def test_what_cannot_be_read_right_is_refused_by_name(content, cause, add):
    outcome = add("a.txt", content)
    assert (outcome.status, cause in outcome.note) == ("failed", True)


def test_a_file_is_read_in_its_languages_code_page(add, store):
    add("a.txt", "Мы купили чай и кофе, а потом пошли домой.".encode("cp1251"), language="ru")
    assert store.value("SELECT count FROM word_counts WHERE word = 'кофе'") == 1


def test_one_file_of_googles_2009_set_freezes_no_pair(store, write):
    lines = ["apples and pears", "salt and pepper", "tea and toast", "toast and tea"]
    rows = "".join(f"{line}\t1990\t9000\t800\t700\n" for line in lines)
    binolex.import_ngrams(store, write("part-7.csv", rows), corpus="books")
    books = store.select("books")
    assert binolex.order(books, "salt", "pepper").reversibility == "undetermined"
    assert binolex.order(books, "tea", "toast").reversibility == "reversible"


def test_a_pattern_that_the_shell_left_is_expanded(store, write):
    for name in ("a.txt", "b.txt", "c.md"):
        write(name, f"{name}: {SAID}")
    assert [outcome.path for outcome in binolex.ingest(store, "*.txt")] == ["a.txt", "b.txt"]


def test_a_network_shares_host_goes_into_the_path():
    assert file_uri(PureWindowsPath("//host/share/a b.db")) == "file:////host/share/a%20b.db"
    assert file_uri(PureWindowsPath("C:/a.db")) == "file:///C:/a.db"


def test_a_zip_of_too_many_members_is_refused_before_its_list_is_read(store, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 2)  # so that it has a ZIP64 end record
    with zipfile.ZipFile("a.zip", "w") as archive:
        for name in "abcd":
            archive.writestr(name, SAID)
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 3)
    monkeypatch.delattr(zipfile, "ZipFile")
    assert "limit of 3" in binolex.ingest(store, "a.zip")[0].note


def test_repeated_records_are_reported_and_one_cause_is_reported_once(add, cli, write):
    assert "2 of its records repeat" in add("a.csv", "text\n" + f"{SAID}\n" * 3).note
    for number in range(30):
        write(f"in/{number}.jsonl", f'{{"words": {number}}}')
    report = cli("ingest", "in").err
    assert (report.count("has no field"), "29 more files" in report) == (1, True)
