import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest

from tests.helpers import commands


@pytest.fixture(autouse=True)
def _corpus(add):
    add("a.txt", "=1+1 was in the café, with cups and plates.", fields={"genre": "talk"})


def test_csv_opens_right_in_excel(cli):
    result = cli("concord", "café", "--output", "lines.csv")
    data = Path("lines.csv").read_bytes()
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (result.out, data[:3], row["match"], row["left"][:3]) == (
        "",
        b"\xef\xbb\xbf",
        "café",
        "'=1",
    )


def test_a_workbook_has_numbers_as_numbers_and_text_as_text(cli):
    cli("concord", "café", "--output", "lines.XLSX")
    Path("lines.XLSX").rename("lines.xlsx")
    names, cells = openpyxl.load_workbook("lines.xlsx").active.rows
    row = {
        name.value: (cell.value, cell.data_type) for name, cell in zip(names, cells, strict=True)
    }
    assert (row["left"], row["sentence_id"]) == (("=1+1 was in the ", "s"), (1, "n"))


def test_a_file_is_replaced_only_by_force_and_only_whole(cli, write):
    path = write("rows.json", "mine")
    assert "--force" in cli("freq", "-o", path).err
    assert cli("freq", "[ADJ]", "-o", path, "--force").status == 1
    assert (path.read_text(), len(list(Path().glob("rows*")))) == ("mine", 1)
    cli("order", "plates", "cups", "-o", path, "--force")
    assert json.loads(path.read_text())[0]["preferred"] == "cups"


def test_findings_are_saved_with_their_exit_status(cli, write):
    result = cli("check", write("a.md", "We weighed the cons and pros."), "--output", "found.txt")
    assert (result.status, "pros and cons" in Path("found.txt").read_text()) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.doc", "must end in"),
        ("a.csv --format json", "Leave out --format"),
        ("no/a.csv", "folder"),
    ],
)
def test_a_bad_name(arguments, message, cli):
    assert message in cli("freq", "--output", *arguments.split()).err


def test_every_command_with_rows_has_the_option():
    for name, command in commands():
        options = {option for parameter in command.params for option in parameter.opts}
        assert ("--format" in options) == ("--output" in options), name


def test_a_command_never_writes_over_what_it_reads(cli, write):
    draft = write("draft.txt", "Pepper and salt.")
    result = cli("check", "draft.txt", "--output", "./draft.txt", "--force")
    assert ("would be lost" in result.err, draft.read_text()) == (True, "Pepper and salt.")


def test_a_name_may_start_with_a_tilde(cli):
    assert cli("freq", "--output", "~words.csv").status == 0
    assert Path("~words.csv").exists()
