"""Merge and export, and that counts do not depend on how the work was divided."""

import io
import sqlite3
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import binolex
from tests.helpers import contents, counts, tagged

PHRASES = st.sampled_from(
    ["salt and pepper", "pepper and salt", "Cups and jugs", "tea or cake", "more and more"]
)
FILES = st.lists(
    st.lists(PHRASES, max_size=4).map(lambda found: tagged(*found)),
    min_size=1,
    max_size=5,
    unique=True,
)


@settings(max_examples=15)
@given(FILES, st.data())
def test_order_sharding_and_export_change_no_count(texts, data):
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)

        def store_of(label, chosen):
            store = stack.enter_context(binolex.open_store(folder / f"{label}.db", create=True))
            for path in chosen:
                binolex.ingest(store, path)
            return store

        paths = [folder / f"{number}.tagged" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        whole, shuffled = store_of("whole", paths), data.draw(st.permutations(paths))
        cut = data.draw(st.integers(0, len(paths) - 1))
        one, two = store_of("one", shuffled[: cut + 1]), store_of("two", shuffled[cut:])
        binolex.export(two, folder / "sent.db")
        binolex.merge(one, stack.enter_context(binolex.open_store(folder / "sent.db")))
        assert contents(one) == contents(whole)
        assert binolex.info(one) == binolex.info(whole)


def test_an_export_has_its_models_and_terms_but_no_paths(learned, write, tmp_path):
    binolex.ingest(learned, write("private-folder/a.tagged", tagged("tea and cake")), licence="CC0")
    binolex.export(learned, "sent.db")
    data = Path("sent.db").read_bytes()
    assert b"private-folder" not in data
    assert tmp_path.name.encode() not in data
    assert data[18:20] == b"\1\1"  # no write-ahead log, which a read-only folder would not allow
    with binolex.open_store("sent.db") as sent:
        assert binolex.info(sent)[0].licence == "CC0"
        assert binolex.fill(sent, "the _ will") == binolex.fill(learned, "the _ will")
    with pytest.raises(binolex.RequestError, match="exists"):
        binolex.export(learned, "sent.db")


def test_counts_only_holds_nothing_that_could_rebuild_a_sentence(add, store):
    secret = "zebras yawn while xylophones vibrate under tired and sleepy rabbits"
    add(
        "a.csv",
        f"id,summary,year,text\n1,{secret},1850,{secret}. " + "The cat sat on the mat. " * 9,
    )
    binolex.build_order(store)
    binolex.export(store, "sent.db", counts_only=True)
    assert b"zebras yawn" not in Path("sent.db").read_bytes()
    assert b"cat sat on" not in Path("sent.db").read_bytes()
    with binolex.open_store("sent.db") as sent:
        assert contents(sent)[1:3] == contents(store)[1:3]
        total = "SELECT sum(count) FROM word_counts"
        assert sent.value(total) == store.value(total)
        rare = [
            word
            for (word,) in sent.rows("SELECT word FROM types ORDER BY id")
            if word in secret.split()
        ]
        assert rare == sorted(rare)
        assert not sent.value(
            "SELECT count(*) FROM model_arrays WHERE name IN ('text', 'exemplars')"
        )
        assert binolex.order(sent.where("year=1850"), "sleepy", "tired").preferred == "tired"


def test_text_takes_the_place_of_its_counts(add, store):
    add("a.tagged", tagged("salt and pepper"))
    binolex.export(store, "counts.db", counts_only=True)
    for number, fill in enumerate(
        [lambda s: binolex.merge(s, store), lambda s: binolex.ingest(s, "a.tagged")]
    ):
        with (
            binolex.open_store(f"{number}.db", create=True) as joined,
            binolex.open_store("counts.db") as counted,
        ):
            binolex.merge(joined, counted)
            fill(joined)
            binolex.merge(joined, counted)
            assert contents(joined) == contents(store)


def test_ngrams_are_merged_with_their_coverage(store, write):
    binolex.import_ngrams(
        store, write("3-00001-of-00003", "salt and pepper\t1990,900,9\n"), corpus="ref"
    )
    with binolex.open_store("other.db", create=True) as other:
        binolex.merge(other, store)
        assert binolex.order(other.select("ref"), "salt", "pepper") == binolex.order(
            store.select("ref"), "salt", "pepper"
        )


def test_a_newer_store_among_several_stops_the_whole_merge(add, store, cli):
    add("a.tagged", tagged("salt and pepper"))
    for name in ("good.db", "newer.db"):
        binolex.export(store, name)
    sqlite3.connect("newer.db").execute("PRAGMA user_version = 99").connection.close()
    assert "newer binolex" in cli("--db", "mine.db", "merge", "good.db", "newer.db").err
    assert not Path("mine.db").exists()
    assert counts(store) == {"salt and pepper": 1}


def test_a_strangers_model_is_never_unpickled(learned):

    np.save(data := io.BytesIO(), np.array([{}], dtype=object))
    learned.connection.execute("UPDATE model_arrays SET data = ?", [data.getvalue()])
    with pytest.raises(binolex.StoreError, match="damaged"):
        binolex.order(learned, "salt", "rice")


def test_a_merge_brings_the_fuller_copy_and_its_metadata(add, store):
    add(
        "a.tagged",
        tagged("salt and pepper") + "a/DT zebra/NN\n",
        only_binomials=True,
        fields={"year": "1850"},
    )
    with binolex.open_store("other.db", create=True) as other:
        binolex.ingest(other, "a.tagged", fields={"genre": "menu"})
        binolex.merge(store, other)
        binolex.merge(other, store)
        assert contents(store) == contents(other)
    assert next(binolex.concord(store, "zebra")).metadata == {"genre": "menu", "year": 1850}


def test_two_versions_of_one_file_are_not_both_counted(add, store, write):
    add("a.tagged", tagged("salt and pepper"))
    with binolex.open_store("other.db", create=True) as other:
        binolex.ingest(other, write("a.tagged", tagged("salt and pepper", "tea and cake")))
        with pytest.raises(binolex.RequestError, match="different versions"):
            binolex.merge(store, other)
    assert counts(store) == {"salt and pepper": 1}


def test_a_condition_finds_the_copy_of_a_source_that_meets_it(add, store):
    add("a.tagged", tagged("salt and pepper"), corpus="all")
    add("a.tagged", tagged("salt and pepper"), corpus="part", fields={"genre": "menu"})
    for condition in ("genre=menu", "genre!=song"):
        assert binolex.order(store.where(condition), "salt", "pepper").count_ab == 1
