"""Archives, standard input, metadata, languages and limits."""

import gzip
import io
import tarfile
import zipfile

import pytest

import binolex
from binolex import limits
from tests.helpers import conllu, counts, tagged

SALT, TEA = tagged("salt and pepper"), tagged("tea and cake")
GERMAN = "Das ist nicht der Tee, den sie mit Milch und Zucker auf die Reise nimmt."


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(f"../in/{name}.tagged", text)
        archive.writestr("__MACOSX/._a", b"\0\1\2\0\0\0")
    return data.getvalue()


def tarred(**members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for name, text in members.items():
            entry = tarfile.TarInfo(f"{name}.tagged")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "pack"),
    [("a.zip", zipped), ("a.tar", tarred), ("a.tgz", lambda **m: gzip.compress(tarred(**m)))],
)
def test_an_archive_is_its_members(name, pack, write, store):
    binolex.ingest(store, write(name, pack(a=SALT, b=TEA)))
    assert binolex.ingest(store, write("loose.tagged", SALT))[0].status == "skipped"
    assert counts(store) == {"salt and pepper": 1, "tea and cake": 1}
    (cut,) = binolex.ingest(
        store, write(name, pack(a=TEA, c=SALT * 2)[: 1024 if name == "a.tar" else -9])
    )
    assert (cut.status, "cut short" in cut.note) == ("failed", True)
    assert counts(store) == {"salt and pepper": 1, "tea and cake": 1}
    binolex.ingest(store, write(name, pack(a=SALT)))
    assert counts(store) == {"salt and pepper": 1}


@pytest.mark.parametrize(
    ("limit", "value", "name", "content"),
    [
        ("EXPANSION_ALLOWANCE", 1000, "a.zip", zipped(a="a " * 500_000)),
        ("EXPANSION_ALLOWANCE", 1000, "a.gz", gzip.compress(b"a " * 500_000)),
        ("TOKEN_CHARACTERS", 50, "a.txt", "x" * 99),
        ("LINE_CHARACTERS", 50, "a.jsonl", '{"text": "' + "x " * 99),
        ("SENTENCE_LINES", 5, "a.vrt", "cups\tNNS\n" * 9),
    ],
    ids=["zip", "gzip", "token", "line", "sentence"],
)
def test_input_past_a_limit_is_refused(limit, value, name, content, add, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    outcome = add(name, content)
    assert (outcome.status, "limit" in outcome.note) == ("failed", True)


def test_standard_input_adds_and_never_replaces(store, monkeypatch):
    for text in (SALT, TEA, SALT):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        binolex.ingest(store, "-")
    assert counts(store) == {"salt and pepper": 1, "tea and cake": 1}


def test_metadata_from_a_sheet_beside_the_folder_and_from_options(write, store):
    for name, text in (("a", SALT), ("b", TEA), ("c", SALT * 2)):
        write(f"texts/{name}.tagged", text)
    binolex.ingest(store, "texts")
    write("texts.csv", "File;Year\nA.tagged;1850\ntexts\\b;1901\n")
    outcomes = binolex.ingest(store, "texts", fields={"Genre": "menu"})
    assert "sheet lacks 1" in outcomes[2].note
    sql = "SELECT document, value FROM document_metadata WHERE key = ?"
    assert list(store.rows(sql, ["year"])) == [("a.tagged", 1850), ("b.tagged", 1901)]
    assert len(list(store.rows(sql, ["genre"]))) == 3


def test_a_treebank_works_in_its_own_language(add, store):
    tree = conllu("Männer _ NOUN 0 root", "und und CCONJ 3 cc", "Frauen _ NOUN 1 conj")
    add("a.conllu", tree, language="de", corpus="de")
    assert counts(store, "und") == {"mann und frau": 1}
    assert binolex.order(store, "Frauen", "Männer").preferred == "Männer"
    add("b.tagged", SALT)
    with pytest.raises(binolex.RequestError, match="never pooled"):
        binolex.order(store, "salt", "pepper")


def test_the_english_detector_never_runs_on_another_language(add, store):
    assert "perhaps 'de'" in add("a.txt", GERMAN).note
    assert "needs spaCy" in add("a.txt", GERMAN, language="de").note
    assert store.value("SELECT count(*) FROM all_uses") == 0


def test_keeping_only_sentences_with_a_binomial_keeps_every_count(add, store):
    text = "the/DT salt/NN fell/VBD\n" + SALT + "no/DT pair/NN\n"
    add("a.tagged", text, only_binomials=True)
    assert [line.match for line in binolex.concord(store, "salt")] == ["salt"]
    assert store.value("SELECT count FROM word_counts WHERE word = 'salt'") == 2
    assert add("a.tagged", text).status == "replaced"
    assert store.value("SELECT count FROM word_counts WHERE word = 'salt'") == 2
    assert store.value("SELECT count(*) FROM sentences") == 3
