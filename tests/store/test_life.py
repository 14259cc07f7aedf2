"""Nothing is doubled, lost or leaked as files are edited, moved, removed and shared."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import binolex
from tests.helpers import counts

OLD = "She washed the cups and plates in the old stone sink. Then she went out to the garden."
NEW = OLD.replace("garden", "orchard")
ONCE = {"cup and plate": 1}


def fields(store):
    return sorted(store.rows("SELECT document, key, value FROM document_metadata"))


@pytest.mark.parametrize(("old", "new"), [("in/a.txt", "in/b.txt"), ("in", "moved")])
def test_a_file_that_was_moved_and_then_edited_counts_once(old, new, store, write):
    binolex.ingest(store, write("in/a.txt", OLD).parent)
    Path(old).rename(new)
    (file,) = Path().glob("*/*.txt")
    binolex.ingest(store, file.parent)
    file.write_text(NEW)
    assert [outcome.status for outcome in binolex.ingest(store, file.parent)] == ["replaced"]
    assert counts(store) == ONCE


def test_a_file_moved_and_edited_at_once_is_told_from_another_of_its_name(add, store):
    add("one/a.txt", OLD)
    shutil.rmtree("one")
    assert add("two/a.txt", NEW).status == "replaced"
    shutil.rmtree("two")
    assert add("three/a.txt", "We all like salt and pepper.").status == "added"
    assert counts(store) == ONCE | {"salt and pepper": 1}


@pytest.mark.parametrize("counts_only", [False, True])
def test_an_export_and_its_edited_file_count_once(counts_only, add, store):
    add("a.txt", OLD)
    binolex.export(store, "sent.db", counts_only=counts_only, keep=["files"])
    add("a.txt", NEW)
    shutil.copy("sent.db", "other.db")
    with binolex.open_store("sent.db") as sent, binolex.open_store("other.db") as other:
        binolex.merge(store, sent)
        binolex.ingest(sent, "a.txt")
        binolex.merge(other, store)
        for joined in (store, sent, other):
            assert counts(joined) == ONCE
            assert not joined.value("SELECT count FROM word_counts WHERE word = 'garden'")


def test_two_edits_of_one_file_are_not_merged(add, store, write):
    add("a.txt", OLD)
    binolex.export(store, "sent.db")
    add("a.txt", NEW)
    with binolex.open_store("sent.db") as sent:
        binolex.ingest(sent, write("elsewhere/a.txt", OLD.replace("garden", "yard")))
        with pytest.raises(binolex.RequestError, match="different versions"):
            binolex.merge(store, sent)


def test_an_edited_file_is_read_as_before_and_keeps_what_it_was_given(add, store, write):
    sheet = write("sheet.csv", "id,year\n1,1850\n")
    table = "id,text,translation\n1,We like salt and pepper.,{}\n"
    add(
        "a.csv", table.format(OLD), text_column="translation", fields={"genre": "x"}, metadata=sheet
    )
    add("a.csv", table.format(NEW) + "2,,Hello.\n")
    assert counts(store) == ONCE
    given = [row for row in fields(store) if row[1] != "text"]
    assert given == [("1", "genre", "x"), ("1", "year", 1850), ("2", "genre", "x")]


def test_an_emptied_cell_removes_its_value(add, store, write):
    for row in ("a.txt,menu,17/03/1994", "a.txt,,"):
        add("a.txt", OLD, metadata=write("sheet.csv", f"file,genre,date\n{row}\n"))
    assert fields(store) == []


def test_a_copy_leaves_the_first_files_metadata(store, write):
    for name in "ab":
        write(f"in/{name}.txt", OLD)
    write("in.csv", "file,year\na.txt,1850\nb.txt,1950\n")
    for _ in range(2):
        assert "that file's stays" in binolex.ingest(store, "in")[1].note
        assert fields(store) == [("a.txt", "year", 1850)]


@pytest.mark.parametrize("counts_only", [False, True])
def test_no_export_holds_a_redacted_sentence(counts_only, add, store):
    add("a.txt", f"{OLD} " * 9 + "The zebras and yaks confessed.")
    binolex.judge_tokens(store, "rejected", ["19@4"])
    binolex.mark_pairs(store, {("zebras", "yaks"): "both"})
    binolex.build(store)
    add("a.txt", f"{OLD} " * 9)
    done = binolex.export(store, "sent.db", counts_only=counts_only)
    assert done.models_left_out == ["classes", "order"]
    assert b"zebra" not in Path("sent.db").read_bytes()


def test_counts_only_keeps_the_metadata_that_groups_and_what_is_named(add, store, cli):
    private = {
        "id": "/home/ann/secret{}.txt",
        "author": "secret{}@example.org",
        "path": "C:\\secret\\a.txt",
        "home": "{} Secret Street",
        "title": "My secret {}",
    }
    rows = [
        {key: value.format(n % 2) for key, value in private.items()}
        | {"text": OLD, "year": 1850 + n, "desk": "ab"[n % 2], "score": n}
        for n in range(4)
    ]
    add("a.jsonl", "\n".join(map(json.dumps, rows)))
    report = cli("export", "sent.db", "--counts-only", "--keep", "score").err
    assert "kept: author, score, year." in report
    assert b"secret" not in Path("sent.db").read_bytes().lower()
    with binolex.open_store("sent.db") as sent:
        assert [group.documents for group in binolex.group_sizes(sent, "author")] == [2, 2]
    binolex.export(store, "named.db", counts_only=True, keep=["id"])
    assert b"/home/ann/secret0.txt" in Path("named.db").read_bytes()


def test_an_array_that_is_not_known_stays_out_of_counts(learned):
    learned.connection.execute("INSERT INTO model_arrays VALUES ('order', 'new', 'a secret')")
    binolex.export(learned, "sent.db", counts_only=True)
    assert b"a secret" not in Path("sent.db").read_bytes()


def test_a_removed_corpus_leaves_no_judged_phrase(add, store):
    add("a.txt", "The zebras and yaks ran. I saw the newts and toads.", corpus="gone")
    add("b.txt", OLD)
    binolex.judge_tokens(store, "rejected", ["1@4"])
    binolex.mark_pairs(store, {("newts", "toads"): "both", ("cups", "plates"): "both"})
    binolex.remove_corpus(store, "gone")
    assert [found.phrase for found in binolex.corrections(store)] == ["cups and plates"]
    store.close()
    assert not any(word in store.path.read_bytes() for word in (b"zebra", b"newt"))


def test_files_that_have_gone_count_until_they_are_removed(store, write, cli):
    for name, pair in [("a", "cups and plates"), ("b", "pots and pans"), ("c", "knives and forks")]:
        write(f"in/{name}.txt", f"She washed the {pair}.")
    cli("ingest", "in")
    Path("in/b.txt").unlink()
    assert "b.txt: it is no longer there, and still counts" in cli("ingest", "in").err
    assert len(counts(store)) == 3
    cli("remove", "main", "--gone")
    cli("remove", "main", "--source", "c.txt")
    assert counts(store) == ONCE


def test_files_of_one_name_are_told_apart(add, store):
    add("one/a.txt", OLD)
    add("two/a.txt", NEW)
    assert [line.document for line in binolex.concord(store, "cups")] == ["one/a.txt", "two/a.txt"]
    with pytest.raises(binolex.RequestError, match="2 files named"):
        binolex.remove_sources(store, "main", "a.txt")


def test_no_output_file_takes_the_place_of_a_store(learned, cli):
    binolex.export(learned, "sent.db")
    before = Path("sent.db").read_bytes()
    assert "is a store" in cli("--db", "sent.db", "classes", "--paths", "sent.db", "--force").err
    assert Path("sent.db").read_bytes() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("rows", [1, 100_000])
def test_a_full_output_is_a_message(rows, learned):
    query = f"SELECT * FROM contexts LIMIT {rows}"
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "binolex", "sql", query, "--format", "csv"],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(Path(binolex.__file__).parents[1])},
        )
    assert (done.returncode, done.stderr.count("\n"), "No space" in done.stderr) == (1, 1, True)


def test_no_temporary_room_is_a_message(cli, write, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "missing")
    assert "TMPDIR" in cli("ingest", write("a.txt", OLD)).err


def test_a_store_that_lacks_a_table_is_a_message(add, store, cli):
    add("a.txt", OLD)
    store.connection.execute("DROP TABLE uses")
    assert "damaged" in cli("binomials").err


def test_an_old_export_brings_its_judgements_but_no_model_and_no_emptied_value(add, store, write):
    add("b.txt", NEW, fields={"patient": "Ann"})
    add("a.txt", f"{OLD} " + "The zebras ran to the old sink. " * 9)
    binolex.export(store, "sent.db")
    add("b.txt", NEW, metadata=write("sheet.csv", "file,patient\nb.txt,\n"))
    add("a.txt", OLD)
    with binolex.open_store("sent.db") as sent:
        binolex.judge_tokens(sent, "rejected", ["3@15"])
        binolex.build_classes(sent, word_classes=2)
        binolex.merge(store, sent)
    assert (counts(store), binolex.models(store), fields(store)) == (ONCE, [], [])


def test_a_model_stays_behind_once_its_conditions_pick_other_documents(add, store):
    for name, text in [("a.txt", OLD), ("b.txt", NEW)]:
        add(name, f"{text} " * 9, fields={"public": "yes"})
    public = store.where("public=yes")
    binolex.build_classes(public, word_classes=2)
    assert binolex.export(public, "one.db").models_left_out == []
    binolex.ingest(store, "a.txt", fields={"public": "no"})
    assert binolex.export(public, "two.db").models_left_out == ["classes"]


def test_text_from_standard_input_and_then_from_a_file_counts_once(add, store, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(OLD.encode())))
    binolex.ingest(store, "-")
    add("a.txt", OLD)
    add("a.txt", NEW)
    assert counts(store) == ONCE


def test_another_file_under_an_old_name_inherits_nothing(add, store, write):
    add("a.txt", OLD, fields={"author": "Ann"})
    Path("a.txt").rename("b.txt")
    binolex.ingest(store, ["b.txt", write("a.txt", "We all like salt and pepper.")])
    assert fields(store) == [("b.txt", "author", "Ann")]


def test_an_emptied_cell_brings_the_files_own_date_back(add, store, write):
    for year in ("1800", ""):
        sheet = write("sheet.csv", f"id,year\n1,{year}\n")
        add("a.csv", f"id,date,text\n1,1994-03-17,{OLD}\n", metadata=sheet)
    assert fields(store) == [("1", "date", "1994-03-17"), ("1", "year", 1994)]
