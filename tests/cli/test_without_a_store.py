"""Straight after install, every question about words has an answer, and says what it rests on."""

import lzma
import subprocess
import sys
from pathlib import Path

import pytest

import binolex
from binolex.analysis.sketch_dictionary import _unpacked, packed
from binolex.corpus import sample
from binolex.counts.relations import Headword


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        (["concord", "salt", "pepper"], "salt and pepper"),
        (["concord", "{make} a _ADJ decision"], "decision"),
        (["freq", "cup of _NOUN"], "cup of tea"),
        (["binomials", "between * and *"], "men and women"),
        (["collocates", "coffee"], "cup"),
        (["contexts", "the _ of"], "end"),
        (["modes", "bank"], "river"),
        (["fill", "a cup of _ ."], "tea"),
        (["similar", "the _ barked"], "dog"),
        (["sketch", "big", "large"], "large"),
        (["sketch", "tea", "--where", "period=older"], "drink"),
        (["trend", "upon"], "1800"),
        (["compare", "genre=recipe", "genre=book", "--keyness", "--words"], "minutes"),
    ],
)
def test_a_count_in_the_sample_says_so(command, wanted, cli, tmp_path):
    result = cli(*command)
    assert wanted in result.out
    assert "in the bundled sample alone" in cli(*command, "--quiet").out
    assert cli(*command, "--format", "json").rows[0]["counted_in"] == "sample"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "command",
    [["classes", "bank"], ["judge", "The cat sat."], ["classes", "--of", "the _ of"], ["classes"]],
)
def test_the_classes_are_of_all_the_text(command, cli):
    result = cli(*command, "--format", "json")
    assert "counted_in" not in result.rows[0]
    assert "all of the starter's text" in result.err


@pytest.mark.parametrize("pattern", ["_ADJ and _ADJ", "* and pepper", "ice * and *"])
def test_a_pattern_that_counts_can_answer_is_of_all_the_text(pattern, cli):
    assert "bundled starter" in cli("binomials", pattern, "--limit", "1").err


def test_sql_says_that_the_starter_has_no_text_and_where_the_sample_is(cli):
    query = "SELECT count(*) AS n FROM sentences"
    assert "no text. --sample" in cli("sql", query).err
    result = cli("sql", query, "--sample", "--format", "json")
    assert result.rows[0]["n"] > 100_000
    with binolex.open_sample() as store:
        assert str(store.path) in result.err


def test_a_measure_that_the_shrunk_classes_would_spoil_is_refused(cli):
    assert "Compare by cosine" in cli("similar", "tea", "--measure", "js").err
    assert "coffee" in cli("similar", "tea").out


def test_a_word_that_the_sample_lacks_is_not_said_to_be_in_no_text(cli):
    assert "Only the bundled sample" in cli("collocates", "armagnac").err
    assert "No dated text" in cli("trend", "website").err


def test_a_word_has_its_count_in_all_the_text_beside_that_in_the_sample(cli):
    with binolex.open_starter() as starter:
        whole = binolex.total(starter, "bread").count
    assert f"'bread' {whole:,} times" in cli("freq", "bread").err


def test_a_sketch_is_of_all_the_text_and_needs_no_sample(cli, monkeypatch):
    monkeypatch.setenv("BINOLEX_CACHE", "cache")
    result = cli("sketch", "teas", "--limit", "3", "--format", "json")
    drink = next(row for row in result.rows if row["relation"] == "object_of")
    assert (drink["word"], drink["headword"], drink["count"] > 300) == ("drink", "tea", True)
    assert "bundled starter" in result.err
    assert cli("sketch", "light_VERB", "--format", "json").rows[0]["pos"] == "VERB"
    assert not Path("cache").exists()


def test_a_ready_made_sketch_is_the_one_that_was_packed():
    with binolex.open_sample() as store:
        rows = binolex.sketch(store, "tea")
    found = _unpacked(packed(rows), Headword("tea", "NOUN"), None)
    assert [(r.relation, r.word, r.count, r.wording) for r in found] == [
        (r.relation, r.word, r.count, r.wording) for r in rows
    ]
    assert [r.log_dice for r in found] == pytest.approx([r.log_dice for r in rows], abs=0.005)


def test_every_document_has_its_credit_and_nothing_can_change_it():
    with binolex.open_sample() as store:
        sql = "SELECT count(*) FROM document_fields WHERE key IN ('credit', 'terms')"
        assert store.value(sql) == 2 * store.value("SELECT count(*) FROM documents") > 2000
        with pytest.raises(binolex.StoreError, match="read-only"):
            binolex.remove_corpus(store, "sample")


def test_a_store_of_ones_own_is_never_answered_from_the_sample(add, cli):
    add("a.txt", "We had tea.")
    assert "sample" not in cli("concord", "bread").err
    assert "build classes" in cli("fill", "a _ of").err


@pytest.fixture
def cache(write, monkeypatch):
    """An empty folder, and a sample of one sentence."""
    monkeypatch.setenv("BINOLEX_CACHE", "cache")
    text = lzma.compress(b'{"text": "We had bread and butter for tea."}\n')
    monkeypatch.setattr(sample, "TEXT", write("tiny.jsonl.xz", text))
    return Path("cache")


def test_an_interrupted_first_use_leaves_no_store(cache):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        binolex.open_sample(progress=interrupt)
    assert list(cache.glob("*.db*")) == []
    with binolex.open_sample() as store:
        assert binolex.total(store, "bread").count == 1


def test_a_damaged_copy_is_made_again(cache, cli):
    cli("concord", "bread")
    (path,) = cache.glob("*.db")
    path.chmod(0o600)
    path.write_bytes(path.read_bytes()[:50_000])
    (cache / "sample-2-0123abcd.db").touch()
    assert "bread" in cli("concord", "bread").out
    assert list(cache.glob("*.db")) == [path]


def test_of_two_processes_one_makes_it_and_both_answer(cache):
    code = """import pathlib, binolex.corpus.sample as sample
sample.TEXT = pathlib.Path("tiny.jsonl.xz")
print(sample.open_sample().value("SELECT count(*) FROM sentences"))"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    both = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(2)]
    answers, notes = zip(*(process.communicate() for process in both), strict=True)
    assert answers == ("1\n", "1\n")
    assert "".join(notes).count("Preparing") == 1


def test_a_folder_that_cannot_be_written_is_named(cache, cli, write):
    write("cache", "a file is in the way")
    assert "Set BINOLEX_CACHE" in cli("concord", "bread").err
