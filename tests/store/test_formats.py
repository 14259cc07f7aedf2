"""Every store that a release wrote must open whole.

Those in fixtures/ were made by the release from examples/harbour.txt, with n-grams, a rejection, a
mark and the models.
"""

import lzma
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

import binolex
from binolex.bundled import STARTER
from binolex.records import Coverage
from binolex.store.file import migrations, upgrades
from tests.helpers import ROOT, contents, counts, schema_of

FIXTURES = ROOT / "tests" / "store" / "fixtures"
WORKING, EXPORT, COUNTS = "format-1-working", "format-1", "format-1-counts"


@pytest.fixture
def old(write, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    return lambda name: write("old.db", lzma.decompress((FIXTURES / f"{name}.db.xz").read_bytes()))


def format_of(path):
    with closing(sqlite3.connect(path)) as plain:
        return plain.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("name", [WORKING, EXPORT, COUNTS])
def test_a_released_store_opens_whole(name, old, write):
    with binolex.open_store(old(name)) as store:
        harbour, reference = binolex.info(store)
        assert (harbour.words, harbour.licence, reference.kind) == (356, "MIT", "ngrams")
        assert counts(store)["knife and fork"] == 2
        assert "tired and happy" not in counts(store)
        judged = [(found.verdict, found.active) for found in binolex.corrections(store)]
        assert judged == [("rejected", True), ("lexicalised", True)][name == COUNTS :]
        found = binolex.order(store, "pepper", "salt")
        assert (found.model, found.preferred, found.count_ba) == ("combined", "salt", 3)
        assert binolex.order(store.select("reference"), "gin", "tonic").count_ab == 90
        assert binolex.similar_words(store, "salt")
        assert binolex.binomials(store)[0].sentences == (None if name == COUNTS else 4)
        if name != COUNTS:
            assert [line.metadata for line in binolex.concord(store, "gin", "tonic")] == [
                {"year": 2026}
            ]
            assert binolex.fill(store, "salt _ pepper")[0].word == "and"
        binolex.ingest(store, write("more.txt", "She laid the knives and forks."), corpus="harbour")
    with binolex.open_store("old.db") as store:
        assert counts(store)["knife and fork"] == 3


def test_a_migrated_store_equals_a_new_one(old):
    with (
        binolex.open_store(old(WORKING)) as store,
        binolex.open_store("new.db", create=True) as new,
    ):
        binolex.ingest(new, ROOT / "examples" / "harbour.txt", corpus="harbour")
        binolex.undo_judgements(store, [binolex.corrections(store)[0].id])
        known_then = ~(Coverage.PHRASES | Coverage.ADJECTIVE_PAIRS)
        for query in (
            f"SELECT holds & {known_then:d}, is_partial FROM sources WHERE coverage IS NULL",
            """SELECT first_word, second_word, count, fingerprint, in_list, score
            FROM spelled_types JOIN uses USING (type_id)
            WHERE is_of_text AND shape < 2 AND role != 'adjectives' ORDER BY 1, 2, 4""",
        ):
            assert list(store.rows(query)) == list(new.rows(query))


@pytest.mark.parametrize("name", [WORKING, "format-2-working"])
def test_the_picture_of_the_schema_is_what_the_migrations_lead_to(name, old, store):
    with binolex.open_store(old(name)) as migrated:
        assert schema_of(migrated) == schema_of(store)


@pytest.mark.parametrize("name", ["format-2-working", "format-2", "format-2-counts"])
def test_a_store_of_format_2_opens_whole(name, old):
    with binolex.open_store(old(name)) as store:
        assert [corpus.corpus for corpus in binolex.info(store)] == ["harbour", "more", "reference"]
        assert ("tired and happy" in counts(store), counts(store)["hen and so"]) == (False, 1)
        assert [(found.verdict, found.active) for found in binolex.corrections(store)] == [
            *[("rejected", True)] * 2,
            *[("added", True), ("lexicalised", True)],
        ]
        assert binolex.order(store.select("reference"), "gin", "tonic").count_ab == 90
        assert binolex.order(store, "pepper", "salt").model == "combined"
        assert binolex.similar_words(store, "salt")
        binolex.undo_judgements(store, [1, 3])
        assert (counts(store)["tired and happy"], "hen and so" in counts(store)) == (1, False)


@pytest.mark.parametrize("order", [1, -1])
def test_text_and_counts_of_format_2_merge_into_the_text(order, old, store):
    for name in ["format-2", "format-2-counts"][::order]:
        with binolex.open_store(old(name)) as sent:
            binolex.merge(store, sent)
    with binolex.open_store(old("format-2")) as text:
        assert contents(store) == contents(text)
        assert binolex.corrections(store) == binolex.corrections(text)


def test_a_working_store_migrates_once_and_says_so(old, cli):
    old(WORKING)
    first, second = (cli("--db", "old.db", "info") for _ in range(2))
    assert ("Migrating old.db to format 3" in first.err, "Migrating" in second.err) == (True, False)
    assert format_of("old.db") == migrations.FORMAT_VERSION


def test_a_migration_that_fails_changes_nothing(old, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = old(WORKING).read_bytes()
    monkeypatch.setattr(upgrades, "finish", interrupt)
    with pytest.raises(KeyboardInterrupt):
        binolex.open_store("old.db")
    assert Path("old.db").read_bytes() == before


@pytest.mark.parametrize(("name", "mode"), [(EXPORT, 0o644), (COUNTS, 0o644), (WORKING, 0o444)])
def test_a_query_never_rewrites_an_export_or_a_read_only_file(name, mode, old, cli, tmp_path):
    before = old(name).read_bytes()
    Path("old.db").chmod(mode)
    for query in ("order salt pepper", "binomials", "info", "correct list"):
        result = cli("--db", "old.db", *query.split())
        assert (result.status, "left as it is" in result.err) == (0, True)
    assert Path("old.db").read_bytes() == before
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["old.db", "temporary"]
    assert cli("--db", "old.db", "export", "new.db").status == 0
    assert format_of("new.db") == migrations.FORMAT_VERSION


def test_a_read_only_store_refuses_a_write_and_still_answers(old):
    old(WORKING).chmod(0o444)
    with binolex.open_store("old.db") as store:
        with pytest.raises(binolex.StoreError, match="read-only"):
            binolex.mark_pairs(store, {("gin", "tonic"): "both"})
        assert binolex.order(store, "salt", "pepper").count_ab == 3


def test_the_starter_is_never_written_to():
    before = STARTER.stat().st_mtime_ns
    with binolex.open_starter() as starter, pytest.raises(binolex.StoreError, match="read-only"):
        binolex.mark_pairs(starter, {("gin", "tonic"): "both"})
    assert STARTER.stat().st_mtime_ns == before


def test_the_starter_is_known_however_its_path_is_written(store, cli):
    relative = os.path.relpath(STARTER)
    with binolex.open_store(relative) as starter:
        assert starter.is_starter and not store.is_starter
    question = ("sketch", "bread")
    assert cli("--db", relative, *question) == cli("--db", STARTER, *question)


def test_arrays_of_an_unknown_version_are_not_read(learned):
    learned.connection.execute("UPDATE models SET version = 99")
    for ask in (
        lambda: binolex.order(learned, "salt", "rice"),
        lambda: binolex.modes(learned, "cat"),
    ):
        with pytest.raises(binolex.StoreError, match="version 99"):
            ask()


def test_a_new_column_in_any_table_breaks_nothing(learned, write):
    tables = "SELECT name FROM sqlite_master WHERE sql GLOB 'CREATE TABLE [a-z]*'"
    for table in set(learned.column(tables)) - {"sqlite_sequence", "sqlite_stat1"}:
        learned.connection.execute(f"ALTER TABLE {table} ADD COLUMN later")
    binolex.ingest(
        learned, write("a.txt", "Cups and jugs fell. So."), fields={"a": "b"}, only_binomials=True
    )
    binolex.import_ngrams(learned, write("n.tsv", "cups and jugs\t50\n"), corpus="ref")
    binolex.judge_tokens(
        learned, "rejected", [f"{next(binolex.concord(learned, 'cups')).sentence_id}@0"]
    )
    binolex.mark_pairs(learned, {("cups", "jugs"): "both"})
    binolex.build_classes(learned, word_classes=5, rounds=1)
    binolex.export(learned, "sent.db")
    with binolex.open_store("sent.db") as sent:
        assert binolex.info(sent) == binolex.info(learned)
        assert binolex.class_tree(sent) == binolex.class_tree(learned)


def test_a_migration_reads_dates_and_retires_old_lots(old):
    with closing(sqlite3.connect(old(WORKING))) as plain, plain:
        plain.execute("UPDATE document_fields SET key = 'date', value = '17/03/1994'")
        plain.execute(
            """UPDATE models SET settings = json_set(settings, '$.where', json('["lot<999"]'))"""
        )
    with binolex.open_store("old.db") as store:
        assert binolex.info(store.where("date=1994-03", "decade=1990"))[0].words == 356
        assert binolex.order(store.where("lot<999"), "salt", "pepper").model == "damped"


def test_the_next_ingest_reads_an_old_source_again_with_all_that_it_was_given(old):
    harbour = ROOT / "examples" / "harbour.txt"
    with binolex.open_store(old(WORKING)) as store:
        before = counts(store), binolex.corrections(store)
        statuses = [binolex.ingest(store, harbour, corpus="harbour")[0].status for _ in range(2)]
        assert statuses == ["replaced", "skipped"]
        assert (counts(store), binolex.corrections(store)) == before
        assert binolex.info(store.where("year=2026"))[0].words == 356


def test_an_old_source_that_a_parser_read_is_not_read_again_without_it(add, store):
    add("a.txt", "She washed the cups and plates.")
    store.connection.execute(
        """UPDATE sources SET reader_version = 1, settings = '{"spacy": true}'"""
    )
    assert binolex.ingest(store, "a.txt")[0].status == "skipped"


def test_a_store_of_format_1_says_what_to_run_for_phrases(old, cli):
    old(WORKING)

    def ask(*arguments):
        return cli("--db", "old.db", *arguments, "--corpus", "harbour")

    assert ask("order", "salt", "pepper", "--format", "json").rows[0]["count_ab"] > 0
    guess = ask("order", "ice cream", "cake", "--format", "json")
    assert (guess.rows[0]["count_ab"], guess.rows[0]["evidence"]) == (None, "parts")
    listed = ask("order", "cups", "jugs", "pots", "--format", "json")
    assert {row["count"] for row in listed.rows} == {None}
    refused = [ask("binomials", "--lists"), ask("order", "big", "red", "--adjectives")]
    assert [result.status for result in refused] == [1, 1]
    for result in (guess, listed, *refused, ask("concord", "ice cream", "cake")):
        assert "ingested again" in result.err
        assert "`binolex ingest`" in result.err
