"""A few interruptions at set points. benchmarks/faults.py tries hundreds at random moments."""

import subprocess
import sys

import pytest

import binolex
from tests import grammar
from tests.helpers import ROOT, contents, tagged

DIE_WHILE_WRITING = """
import os, binolex
from binolex.store.write.writer import Writer
write = Writer.write
Writer.write = lambda *arguments: (write(*arguments), os._exit(9))
store = binolex.open_store("binolex.db")
store.connection.execute("PRAGMA cache_size = 1")  # so that the unfinished pages reach the disk
binolex.ingest(store, "a.tagged")
"""


@pytest.fixture
def before(add, store, write):
    """The contents of a store whose one file has since changed."""
    add("a.tagged", tagged("salt and pepper"))
    write("a.tagged", grammar.as_tagged(1500))
    return contents(store)


def test_a_process_that_dies_leaves_the_earlier_content(before, store, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    assert subprocess.run([sys.executable, "-c", DIE_WHILE_WRITING], check=False).returncode == 9
    assert store.value("PRAGMA integrity_check") == "ok"
    assert contents(store) == before


def test_a_full_disk_is_named_and_loses_nothing(before, store):
    store.connection.execute(f"PRAGMA max_page_count = {store.value('PRAGMA page_count') + 2}")
    with pytest.raises(binolex.StoreError, match="disk is full"):
        binolex.ingest(store, "a.tagged")
    assert contents(store) == before
    store.connection.execute("PRAGMA max_page_count = 100000")
    assert binolex.ingest(store, "a.tagged")[0].status == "replaced"


def test_a_closed_pipe_ends_quietly(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    command = [
        sys.executable,
        "-m",
        "binolex",
        "sql",
        "SELECT * FROM word_counts",
        "--format",
        "csv",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
