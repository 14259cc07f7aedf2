import gzip
import json

import pytest

import binolex
from binolex.corpus import parsing
from binolex.corpus.ingest import texts
from binolex.store.write import writer
from tests.helpers import ROOT, contents, counts, tagged

SALT, TEA = tagged("salt and pepper"), tagged("tea and cake")


def test_the_same_bytes_count_once_from_any_path_and_compressed_or_not(add, store):
    add("a.tagged", SALT)
    again = [
        add("a.tagged", SALT),
        add("b.tagged", SALT),
        add("c.gz", gzip.compress(SALT.encode())),
    ]
    assert [outcome.status for outcome in again] == ["skipped"] * 3
    assert counts(store) == {"salt and pepper": 1}
    assert store.value("SELECT count FROM word_counts WHERE word = 'salt'") == 1


def test_copies_in_one_folder_count_once(write, store):
    write("in/a.tagged", SALT)
    write("in/b.tagged", SALT)
    assert [outcome.status for outcome in binolex.ingest(store, "in")] == ["added", "skipped"]
    assert counts(store) == {"salt and pepper": 1}


def test_a_changed_file_replaces_what_it_brought(add, store, tmp_path):
    add("a.tagged", SALT)
    assert add("a.tagged", TEA).status == "replaced"
    with binolex.open_store("fresh.db", create=True) as fresh:
        binolex.ingest(fresh, tmp_path / "a.tagged")
        assert contents(store) == contents(fresh)


def test_content_stays_while_another_path_holds_it(add, store):
    add("a.tagged", SALT)
    add("copy.tagged", SALT)
    add("a.tagged", TEA)
    assert counts(store) == {"salt and pepper": 1, "tea and cake": 1}


def test_two_files_may_swap_their_contents(write, store):
    for one, two in ((SALT, TEA), (TEA, SALT)):
        binolex.ingest(store, [write("a.tagged", one), write("b.tagged", two)])
        assert counts(store) == {"salt and pepper": 1, "tea and cake": 1}


def test_a_broken_change_keeps_the_earlier_content(add, store):
    add("a.tagged", SALT)
    before = contents(store)
    assert add("a.tagged", TEA + "untagged\n").status == "failed"
    assert contents(store) == before


def test_other_options_read_a_file_again(add, store):
    add("a.txt", SALT, input_format="text")
    assert add("a.txt", SALT).status == "skipped"
    assert add("a.txt", SALT, input_format="tagged").status == "replaced"
    assert [source.format for source in binolex.sources(store)] == ["tagged"]


def test_one_name_in_two_folders_is_two_sources(add, store):
    add("one/a.tagged", SALT)
    add("two/a.tagged", TEA)
    assert store.value("SELECT count(DISTINCT source) FROM binomial_tokens") == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_that_fails_late_leaves_nothing_and_the_others_go_in(
    jobs, write, store, monkeypatch
):
    monkeypatch.setattr(parsing, "BATCH_CHARACTERS", 1000)
    monkeypatch.setattr(texts, "PARALLEL_BYTES", 0)
    write("in/a.tagged", SALT)
    write("in/b.tagged", TEA * 9 + "untagged\n" + TEA * 50)
    write("in/c.txt.gz", gzip.compress(b"Tea and cake. " * 99)[:-12])
    write("in/d.png", bytes(range(256)))
    write("in/e.tagged", TEA)
    write("in/.hidden", SALT * 2)
    statuses = [outcome.status for outcome in binolex.ingest(store, "in", jobs=jobs)]
    assert statuses == ["added", "failed", "failed", "failed", "added"]
    assert counts(store) == {"salt and pepper": 1, "tea and cake": 1}
    assert store.value("SELECT count FROM word_counts WHERE word = 'tea'") == 1


def test_a_first_file_that_fails_late_leaves_the_store_as_it_was(add, store, monkeypatch):
    monkeypatch.setattr(parsing, "BATCH_CHARACTERS", 1000)
    schema = "SELECT sql FROM sqlite_master UNION ALL SELECT sql FROM sqlite_temp_master"
    before = store.column(schema)
    assert add("a.tagged", TEA * 9 + "untagged\n" + TEA).status == "failed"
    assert store.column(schema) == before
    assert add("b.tagged", SALT).status == "added"
    assert store.column(schema) == before
    assert store.value("PRAGMA integrity_check") == "ok"
    assert counts(store) == {"salt and pepper": 1}


def test_the_first_file_of_a_store_gives_what_a_later_one_does(store, monkeypatch):
    path = ROOT / "examples" / "harbour.txt"
    binolex.ingest(store, path)
    monkeypatch.setattr(writer, "can_stage", lambda _: False)
    with binolex.open_store("other.db", create=True) as other:
        binolex.ingest(other, path)
        assert contents(other) == contents(store)


def test_workers_and_batches_do_not_change_the_result(write, store, monkeypatch):
    paragraphs = (ROOT / "examples" / "harbour.txt").read_text().split("\n\n")
    path = write("a.jsonl", "\n".join(json.dumps({"text": text}) for text in paragraphs))
    binolex.ingest(store, path)
    monkeypatch.setattr(parsing, "BATCH_CHARACTERS", 300)
    monkeypatch.setattr(texts, "PARALLEL_BYTES", 0)
    with binolex.open_store("other.db", create=True) as other:
        binolex.ingest(other, path, jobs=2)
        assert contents(other) == contents(store)
        assert binolex.info(other) == binolex.info(store)


def test_a_mistyped_path_stops_before_anything_is_read(write, store):
    with pytest.raises(binolex.InputError, match=r"typo\.txt: there is no such file"):
        binolex.ingest(store, [write("a.tagged", SALT), "typo.txt"])
    assert counts(store) == {}


def test_a_wrong_encoding_names_the_line(add):
    outcome = add("a.txt", "one\ntwo\ncafé\n".encode("cp1252"), encoding="utf-8")
    assert "a.txt, line 3: this line is not valid utf-8" in outcome.note


def test_removing_a_corpus_leaves_no_trace_of_it(add, store):
    add("a.tagged", SALT, corpus="keep")
    before = contents(store)
    add("b.tagged", tagged("salt and zanzibar"), corpus="drop")
    binolex.remove_corpus(store, "drop")
    assert contents(store) == before
    store.close()
    assert b"zanzibar" not in store.path.read_bytes()
