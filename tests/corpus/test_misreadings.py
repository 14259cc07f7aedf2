"""Files that a reader could take for something else, or in which it could invent a pair."""

import pytest

import binolex
from tests.helpers import counts, tagged

CUPS = {"cup and jug": 1}
WIKI = "<mediawiki><page><title>T</title><ns>0</ns><revision><text>{}</text></revision></page></mediawiki>"  # noqa: E501


def rows(*lines):
    return "".join(line.replace(" ", "\t") + "\n" for line in lines)


def texts(store):
    return [text for (text,) in store.rows("SELECT text FROM sentences")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<html><p>The cups<sup><a>[1]</a></sup> and jugs fell.</p></html>"),
        ("a.txt", "*** START OF THE PROJECT GUTENBERG EBOOK A ***\n\nThe cups[1] and jugs fell.\n"),
        ("a.txt", "Each record has a title, text, id, and date.\nThe cups and jugs fell.\n"),
        ("a.txt", "JOHN:\tWe washed the cups and jugs.\nMARY:\tSo did we, you know.\n"),
        ("a.tagged", "The_AT cups_NN2 and_CC jugs_NN2% fell_VVD ._.\n"),
        ("a.vrt", rows("<s>", "Cups 1 cup NNS", "and 2 and CC", "jugs 3 jug NNS", "</s>")),
        ("a.vrt", rows("<s>", "Cups cups NNS cup", "and and CC and", "jugs jugs NNS jug", "</s>")),
        (
            "a.conll",
            rows(
                "1 Cups cup NNS NNS _ 0 ROOT _ _",
                "2 and and CC CC _ 1 COORD _ _",
                "3 jugs jug NNS NNS _ 2 CONJ _ _",
            ),
        ),
        ("a.xml", WIKI.format("We ate bread and {{lang|fr|brie}} cheese. Cups and jugs fell.")),
    ],
)
def test_the_one_pair_is_found(store, write, name, content):
    binolex.ingest(store, write(name, content))
    assert counts(store) == CUPS


@pytest.mark.parametrize(
    ("name", "content", "hint"),
    [
        ("a.csv", "review,label\nCups,happy\nPots,content\nSalt,sad\n", "--text-column"),
        (
            "a.vrt",
            rows("1 Cups cup NNS O 0 root", "2 and and CC O 3 cc", "3 jugs jug NNS O 1 conj"),
            "--columns",
        ),
    ],
)
def test_a_doubtful_table_is_refused(write, cli, name, content, hint):
    result = cli("ingest", write(name, content))
    assert result.status
    assert hint in result.err


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.csv", "text\nWe paid 1,000, or more.\n", "We paid 1,000, or more."),
        ("a.xml", WIKI.format("{{Infobox}}\nSee [[CSI: Miami]].{{fact}}"), "See CSI: Miami."),
        ("a.html", '<html><meta charset="iso-8859-2">Łódź is big.'.encode("l2"), "Łódź is big."),
    ],
)
def test_the_text_is_kept_as_written(store, write, name, content, text):
    binolex.ingest(store, write(name, content))
    assert texts(store) == [text]


def metadata(store):
    return [line.metadata for line in binolex.concord(store, "cups")]


def test_an_outer_elements_attributes_reach_all_inside_it_and_no_further(store, write):
    text = "<text id='{}'>\n<s>\ncups\tNNS\tcup\nfell\tVBD\tfall\n</s>\n</text>\n".format
    content = f"<doc genre='news'>\n{text(1)}{text(2)}</doc>\n<doc genre='x'>\n</doc>\n{text(3)}"
    binolex.ingest(store, write("a.vrt", content))
    assert [fields.get("genre") for fields in metadata(store)] == ["news", "news", None]


def test_a_tei_header_may_mark_up_its_names(store, write):
    header = (
        "<title>A <hi>B</hi> C</title>"
        "<author><persName><forename>Jane</forename><surname>Austen</surname></persName></author>"
    )
    content = f"<TEI><teiHeader>{header}</teiHeader><text><p>The cups fell.</p></text></TEI>"
    binolex.ingest(store, write("a.xml", content))
    assert metadata(store) == [{"title": "A B C", "author": "Jane Austen"}]


def test_a_pair_listed_from_both_sides_counts_once(store, write, cli):
    cli(
        "ngrams",
        write("a.csv", "a,b,count_ab,count_ba\ncups,jugs,400,3\njugs,cups,3,400\n"),
        "--corpus",
        "n",
    )
    found = binolex.order(store.select("n"), "cups", "jugs")
    assert (found.count_ab, found.count_ba) == (400, 3)


def test_a_contraction_is_found_whether_or_not_the_corpus_splits_it(store, write):
    binolex.ingest(store, [write("a.tokens", "I do n't know\n"), write("b.txt", "I don't care.")])
    assert sorted(line.match for line in binolex.concord(store, "I don't")) == [
        "I do n't",
        "I don't",
    ]


def test_a_phrase_with_or_is_answered_from_counts_of_or(add, cli, write):
    add("a.tagged", tagged("tea or coffee", "coffee and tea", "coffee and tea"))
    sheet = write("a.csv", "phrase\ntea or coffee\ntea and coffee\n")
    rows = cli("order", "--pairs", sheet, "--format", "json").rows
    assert [(row["ordered"], row["count_ab"], row["count_ba"]) for row in rows] == [
        ("tea or coffee", 1, 0),
        ("coffee and tea", 0, 2),
    ]


def test_a_file_may_open_with_any_amount_of_space(store, write):
    binolex.ingest(store, write("a.txt", " " * 1_500_000 + "The cups and jugs fell."))
    assert counts(store) == CUPS


@pytest.mark.parametrize(
    "content",
    [
        "She’s at the café.\n\n".encode() + b"It cost \xa35.",
        "She’s here.\n\nWe met at the café".encode()[:-1],
        "She is here.\n\nShe’".encode()[:-1],
        "\ufeffShe is here.\n\n".encode() + "“Café”".encode("cp1252"),
    ],
    ids=["stray byte", "cut accent", "cut quotation mark", "mark"],
)
def test_utf_8_with_a_bad_byte_is_refused_with_its_line(content, add, write):
    assert "a.txt, line 3" in add("a.txt", content).note
    with pytest.raises(binolex.InputError, match="line 4"):
        binolex.read_sheet(write("a.csv", content.replace(b"She", b"a,b\nShe", 1)))


def cues(*texts):
    return "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{text}\n\n" for n, text in enumerate(texts))


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (["we\nate", "we\nate\ntea", "ate\ntea\nand cake"], ["we ate tea and cake"]),
        (["we", "we ate", "we ate\ntea", "tea and cake"], ["we ate tea and cake"]),
        (["It ended in\n1984", "at a < b {or c}"], ["It ended in 1984 at a < b {or c}"]),
        (["Ann Lee: tea and", "Ann Lee: cake", "MAN #2 (low): no"], ["tea and cake", "no"]),
        (["a word for the\nFBI: go", "it fell to\n-5"], ["a word for the FBI: go it fell to -5"]),
        (["No", "No", "No"], ["No No No"]),
        (["<v Ann>tea and", "<v.loud Bob>cake", "<v Bob>for me"], ["tea and", "cake for me"]),
    ],
)
def test_captions_count_once_and_a_new_voice_starts_a_sentence(texts, said, add, store):
    add("a.vtt", f"WEBVTT\n\n{cues(*texts)}")
    assert store.column("SELECT text FROM sentences") == said


@pytest.mark.parametrize(
    "block",
    [
        '+++\ntitle = "Tea"\ndate = 1998-04-02\n[extra]\nx = 1\n+++',
        '---toml\ntitle = "Tea"\ndate = 1998-04-02T10:00:00Z\n---',
        '{\n  "title": "Tea",\n  "date": "1998-04-02"\n}',
        ';;;\n"title": "Tea",\n"date": "1998-04-02"\n;;;',
        '\n---\n# A comment\n"title": Tea\ndate: 1998-04-02\n---',
        "---\ntitle: >-\n  Tea\nms.topic: a\ntags: [\n a\n]\ndate: 1998-04-02 # first\n---",
        "% Tea\n%\n% 2 April 1998",
        "Title: Tea\nDate: 1998-04-02",
        "#+TITLE: Tea\n#+DATE: 1998-04-02",
    ],
)
def test_front_matter_of_any_kind_is_metadata(block, add, store):
    add("a.md", f"{block}\n\nNote: we had cake.\n")
    assert store.column("SELECT text FROM sentences") == ["Note: we had cake."]
    fields = dict(store.rows("SELECT key, value FROM document_metadata"))
    assert (fields["title"], fields["year"]) == ("Tea", 1998)


@pytest.mark.parametrize(
    ("language", "text", "word", "typed"),
    [
        ("fr", "L’homme dit qu'un homme vient aujourd'hui.", "homme", "l'homme"),
        ("it", "Dell'acqua e un'altra acqua.", "acqua", "dell'acqua"),
        ("ca", "L'aigua és aigua.", "aigua", "l'aigua"),
    ],
)
def test_an_elided_word_hides_no_other(language, text, word, typed, add, store):
    add("a.txt", text, language=language)
    assert store.value("SELECT count FROM word_counts WHERE word = ?", [word]) == 2
    assert [line.match.lower().replace("’", "'") for line in binolex.concord(store, typed)] == [
        typed
    ]


def test_a_sheet_that_is_found_beside_the_folder_is_named(cli, write):
    write("texts/a.txt", "We had tea.")
    write("metadata.csv", "file,year\na.txt,1850\n")
    assert "metadata.csv" in cli("ingest", "texts").err


@pytest.mark.parametrize(
    "start",
    ["---\n\nNote: tea.\n\n---", "Title: A\nDate: 1999\nAnn: I like tea.", "+++\ntea\n+++\nx = 1"],
)
def test_text_that_only_looks_like_front_matter_stays(start, add, store):
    add("a.txt", f"{start}\n\nThe end.")
    assert store.value("SELECT count FROM word_counts WHERE word = 'tea'") == 1


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("black-\nand-white", "black-and-white"),
        ("short-\nand long-term", "short- and long-term"),
        ("day-to-\nday", "day-to-day"),
        ("GOVERN-\nMENT", "GOVERNMENT"),
        ("10-\nyear", "10-year"),
        ("anti-\nFrench", "anti-French"),
    ],
)
def test_a_hyphen_at_a_lines_end(broken, mended, add, store):
    add("a.txt", f"It is {broken} now.")
    assert store.column("SELECT text FROM sentences") == [f"It is {mended} now."]
