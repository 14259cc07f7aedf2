"""The manual's commands, queries and code run, and print what it says."""

import json
import re
import shutil
import sqlite3

import pytest

from binolex.cli.app import command_tree
from binolex.cli.shell import split_arguments
from tests.helpers import ROOT, commands


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def parse(arguments):
    """Raises if the command line does not accept them."""
    command = command_tree()
    while hasattr(command, "commands") and arguments:
        command, arguments = command.commands[arguments[0]], arguments[1:]
    command.make_context("binolex", arguments)


@pytest.fixture(autouse=True)
def _examples():
    shutil.copytree(ROOT / "examples", "examples")


def test_the_readme_prints_what_it_shows(cli):
    steps = [
        step for block in blocks("README.md", "console") for step in block.split("$ binolex ")[1:]
    ]
    assert len(steps) > 4
    for step in steps:
        line, _, shown = step.partition("\n")
        assert cli(*split_arguments(line)).out.split() == shown.split(), line


def test_the_tutorials_commands_are_accepted():
    text = "\n".join(blocks("docs/tutorial.md", "console")).replace("\\\n", "")
    lines = re.findall(r"(?m)^\$ binolex (?:--db \S+ )?([^>\n]*)", text)
    assert len(lines) > 10
    for line in lines:
        parse(split_arguments(line))


@pytest.mark.parametrize(("name", "command"), dict(commands()).items())
def test_every_command_has_a_working_example_and_a_place_in_the_manual(name, command):
    example = re.search(r"Example: binolex (.*)", command.help)[1]
    assert example.startswith(name)
    parse(split_arguments(example))
    assert f"`{name}" in (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README", "docs/commands", "docs/phrases", "docs/checking"])
def test_the_python_example(page):
    (code,) = blocks(f"{page}.md", "python")
    exec(code)


def test_the_worked_and_the_canned_queries_find_rows(cli):
    cli("ingest", "examples/harbour.txt", "--set", "genre=story")
    cli("build", "classes")
    connection = sqlite3.connect("binolex.db")
    worked = blocks("docs/store.md", "sql")
    assert connection.execute(worked[0]).fetchall() == [(1, 3, "salt")]
    canned = json.loads((ROOT / "examples" / "datasette.json").read_text())["databases"]["study"]
    for query in [*worked, *(query["sql"] for query in canned["queries"].values())]:
        assert connection.execute(
            query, {"one": "Salt", "other": "pepper", "word": "bread"}
        ).fetchall()
    connection.close()
