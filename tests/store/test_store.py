import itertools
import sqlite3
from pathlib import Path

import pytest

import binolex
from binolex.store.file import connection
from binolex.store.file.migrations import FORMAT_VERSION, scripts
from tests.helpers import counts, tagged


def test_a_missing_store_is_not_created_by_a_query(tmp_path):
    with pytest.raises(binolex.StoreError, match="There is no store"):
        binolex.open_store("typo.db")
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_is_not_a_store_is_left_alone(write):
    path = write("notes.txt", "Not a database, but long enough to have a header. " * 9)
    with pytest.raises(binolex.StoreError, match="nor any SQLite file"):
        binolex.open_store(path, create=True)
    other = sqlite3.connect("other.db")
    other.execute("CREATE TABLE mine (x)")
    with pytest.raises(binolex.StoreError, match="another program's"):
        binolex.open_store("other.db", create=True)
    assert other.execute("SELECT name FROM sqlite_master").fetchall() == [("mine",)]


def test_a_newer_store_asks_for_an_upgrade(store):
    store.connection.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(binolex.StoreError, match="newer binolex"):
        binolex.open_store(store.path)


def test_a_truncated_store_is_called_damaged(add, store):
    add("a.tagged", tagged("salt and pepper"))
    store.close()
    store.path.write_bytes(store.path.read_bytes()[:10_000])
    with pytest.raises(binolex.StoreError, match="damaged"):
        binolex.open_store(store.path)


def test_a_second_writer_is_told_and_readers_go_on(add, store, write, monkeypatch):
    monkeypatch.setattr(connection, "LOCK_WAIT_SECONDS", 0.01)
    add("a.tagged", tagged("salt and pepper"))
    with store.writing() as writer, binolex.open_store(store.path) as second:
        writer.execute("DELETE FROM uses")
        assert counts(second) == {"salt and pepper": 1}
        with pytest.raises(binolex.StoreError, match="locked"):
            binolex.ingest(second, write("b.tagged", tagged("tea and cake")))


def test_at_rest_the_store_is_one_file(add, store, tmp_path):
    add("a.tagged", tagged("salt and pepper"))
    store.close()
    with binolex.open_store(store.path) as again:
        binolex.order(again, "salt", "pepper")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tagged", "binolex.db"]


def test_the_format_version_counts_the_migrations():
    assert len(scripts()) == FORMAT_VERSION


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM sentences",
        "WITH x AS (SELECT 1) DELETE FROM corpora",
        "DROP VIEW word_counts",
        "PRAGMA user_version = 9",
        "UPDATE sqlite_master SET sql = ''",
        "ATTACH 'new.db' AS new",
        "VACUUM INTO 'new.db'",
        "BEGIN",
        "SELECT 1; DELETE FROM sentences",
    ],
)
def test_sql_changes_nothing(statement, add, store, tmp_path):
    add("a.tagged", tagged("salt and pepper"))
    before = list(store.connection.iterdump())
    with pytest.raises(binolex.RequestError):
        list(binolex.sql(store, statement).rows)
    assert list(store.connection.iterdump()) == before
    assert not (tmp_path / "new.db").exists()


def test_sql_reads_every_view_on_a_fresh_connection(add, store):
    add("a.tagged", tagged("salt and pepper"))
    with binolex.open_store(store.path) as fresh:
        result = binolex.sql(fresh, "SELECT left_context FROM contexts WHERE word = 'pepper'")
        assert (result.columns, list(result.rows)) == (["left_context"], [("the salt and",)])
        assert list(binolex.sql(fresh, "SELECT name FROM pragma_table_info('word_counts')").rows)


def test_the_work_of_adding_a_file_does_not_grow_with_the_store(add, store):
    def steps(name):
        counter = itertools.count()
        store.connection.set_progress_handler(lambda: next(counter) < 0, 100)
        add(name, tagged(f"{name[0]}cups and jugs"))
        add(name, tagged(f"{name[0]}pots and pans"))
        store.connection.set_progress_handler(None, 0)
        return next(counter)

    add("first.tagged", tagged("tea and cake"))
    before = steps("a.tagged")
    words = map("".join, itertools.product("bcdfghjklmnpq", repeat=3))
    add("many.tagged", tagged(*(f"{word} and x{word}" for word in words)))
    assert steps("b.tagged") < 2 * before


@pytest.mark.parametrize("lost", [1, 100, 8192, 9000])
def test_a_store_that_lacks_its_last_bytes_is_refused(lost, add, store, cli, write):
    add("a.txt", "We had tea and cake.")
    binolex.export(store, "sent.db")
    store.close()
    for name in ("binolex.db", "sent.db"):
        result = cli("--db", write("cut.db", Path(name).read_bytes()[:-lost]), "info")
        assert (result.status, "cut short" in result.err) == (1, True)


def test_a_sqlite_that_lacks_a_part_is_named_as_the_cause(store):
    with pytest.raises(binolex.StoreError, match="without FTS5"), store.explaining_failures():
        store.connection.execute("CREATE VIRTUAL TABLE absent USING fts5_is_missing (a)")


def test_a_sqlite_that_is_too_old_is_named_as_the_cause(cli, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 7, 17))
    assert "SQLite" in (error := cli("order", "gin", "tonic").err)
    assert "damaged" not in error


def test_an_export_removes_what_a_killed_one_left(add, store, write):
    add("a.txt", "We had tea and cake.")
    for name in ("sent.db.77.partial", "sent.db.77.partial-wal", "sent.db.my.partial"):
        write(f"out/{name}", "half")
    binolex.export(store, "out/sent.db")
    assert {path.name for path in Path("out").iterdir()} == {"sent.db", "sent.db.my.partial"}


def test_every_path_may_start_at_the_home_folder(store, write, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    write("home/a.txt", "We had salt and pepper.")
    write("home/sheet.csv", "file,genre\na.txt,diary\n")
    binolex.ingest(store, "~/a.txt", metadata="~/sheet.csv")
    binolex.export(store.where("genre=diary"), "~/copy.db")
    assert (tmp_path / "home" / "copy.db").exists()
    binolex.remove_sources(store, "main", "~/a.txt")
    assert binolex.sources(store) == []
