import csv
import io
import json
from pathlib import Path

import pytest

from binolex.cli.options import INPUT_FORMATS
from binolex.corpus.readers.formats import FORMATS
from tests.helpers import tagged


@pytest.fixture
def corpus(cli, write):
    cli("ingest", write("a.tagged", tagged(*["salt and pepper"] * 3, "pepper and salt")))


def test_order_has_the_designed_columns(corpus, cli):
    result = cli("order", "pepper", "salt", "--format", "json")
    assert list(result.rows[0]) == [
        *("a", "b", "preferred", "p_ab", "low", "high", "count_ab", "count_ba", "form_count_ab"),
        *("form_count_ba", "documents", "model", "evidence", "reversibility", "p_frozen", "note"),
        *("observed_p_ab", "observed_low", "observed_high", "ordered", "headline"),
        *("weight_ab", "weight_ba", "present_count_ab", "present_count_ba"),
        *("example", "example_from"),
    ]
    assert result.err == "From the corpus main.\n"


def test_a_sheet_keeps_its_rows_and_columns(corpus, cli, write):
    write("pairs.csv", "Item;Word 1;Word 2;count_ab\n01;pepper;salt;9\n02;tea;;\n03;salt;pepper;\n")
    result = cli("order", "--pairs", "pairs.csv", "--format", "json")
    assert [
        (r["Item"], r["preferred"], r["count_ab"], r["input_count_ab"]) for r in result.rows
    ] == [
        ("01", "salt", 1, "9"),
        ("02", None, None, ""),
        ("03", "salt", 3, ""),
    ]
    assert "line 3: no answer" in result.err


def test_the_store_comes_from_the_option_then_the_environment(cli, write, monkeypatch):
    monkeypatch.setenv("BINOLEX_DB", "env.db")
    path = write("a.tagged", tagged("salt and pepper"))
    cli("ingest", path, "--corpus", "one")
    cli("ingest", path, "--corpus", "two", "--db", "named.db")
    assert cli("info", "--format", "json").rows[0]["corpus"] == "one"
    assert cli("--db", "named.db", "info", "--format", "json").rows[0]["corpus"] == "two"


def test_a_failed_first_ingest_leaves_no_store(cli, write):
    result = cli("ingest", write("a.conllu", "1\tbroken\n"))
    assert (result.status, result.err.count("Error")) == (1, 1)
    assert not Path("binolex.db").exists()


def test_a_bad_file_in_a_folder_sets_the_exit_status(cli, write):
    write("in/a.conllu", "1\tbroken\n")
    write("in/b.tagged", tagged("salt and pepper"))
    assert cli("ingest", "in").status == 1
    assert cli("info", "--format", "json").rows[0]["binomials"] == 1


def test_a_table_is_cut_short_but_data_is_not(cli, write):
    cli("ingest", write("a.tagged", tagged(*["salt and pepper"] * 30)))
    table = cli("concord", "salt")
    assert (table.out.count("\n"), "--limit 0" in table.err) == (25, True)
    assert cli("concord", "salt", "--limit", "0").out.count("\n") == 30
    assert cli("concord", "salt", "--format", "tsv").out.count("\n") == 31


def test_corpus_text_stays_text(cli, write):
    record = {"id": "=cmd()", "note": "@x", "text": "-2+3 [bold]cups[/bold] :smile: \x1b[31m"}
    cli("ingest", write("a.jsonl", json.dumps(record)))
    table = cli("concord", "cups").out
    assert "[bold]cups[/bold] :smile:" in table
    assert "\x1b" not in table + cli("sql", "SELECT char(27) || '[31m'").out
    (row,) = csv.DictReader(io.StringIO(cli("concord", "cups", "--format", "csv").out))
    assert (row["left"], row["document"], row["note"]) == ("'-2+3 [bold]", "'=cmd()", "'@x")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("order salt", "two words"),
        ("order salt pepper --corpus mian", "Did you mean 'main'"),
        ("order salt pepper --model nope", "one of backoff, damped"),
        ("order --pairs missing.csv", "missing.csv"),
        ("binomials --band count=9..1", "lower end first"),
        ("compare main main --keyness", "needs them apart"),
        ("compare main main --side first", "leave out --side."),
        ("order --pairs a.csv --by genre --fit", "--by cannot go with --fit:"),
        ("concord salt --sort lft", "Did you mean 'left'"),
        ("irreversibility", "No pair has 50 uses"),
        ("binomials --pos nonsense", "Unknown part of speech"),
        ("freq salt --slot 2", "no slot 2"),
        ("freq salt --length 2", "Give it, or a pattern"),
        ("sql SELEKT", "syntax error"),
        ("remove nope", "no corpus named"),
        ("ingest a.tagged --input-format conlu", "Did you mean 'conllu'"),
        ("ingest a.tagged --encoding nope", "Unknown encoding"),
        ("evaluate order nope.csv", "neither a file nor a corpus"),
        ("evaluate extraction a.tagged", "no trees"),
    ],
)
def test_a_bad_request_gets_one_message(arguments, message, corpus, cli):
    result = cli(*arguments.split())
    assert (result.status, result.err.count("\n"), result.out) == (1, 1, "")
    assert message in result.err


def test_work_on_a_second_thread_leaves_no_side_files(cli, write):
    cli("ingest", write("a.tagged", tagged("salt and pepper")), "--jobs", "2")
    assert "salt and pepper" in cli("binomials").out
    assert [path.name for path in Path().glob("binolex.db*")] == ["binolex.db"]


def test_the_help_names_every_input_format(cli):
    assert sorted(INPUT_FORMATS) == sorted(FORMATS)
    assert "parlamint" in cli("ingest", "--help").out
