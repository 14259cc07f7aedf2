"""The manual's commands, queries and code run, and print what it says."""

import json
import re
import shutil
import sqlite3
from inspect import isfunction
from pathlib import Path

import pytest

import binolex
from binolex.cli.app import command_tree
from binolex.cli.command_line import split_arguments
from tests.helpers import ROOT, commands


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


@pytest.fixture(autouse=True)
def _examples():
    shutil.copytree(ROOT / "examples", "examples")


def run_as_shown(page, cli):
    blocks_shown = blocks(page, "console")
    steps = [step for block in blocks_shown for step in block.split("$ binolex ")[1:]]
    assert len(steps) > 4
    for step in steps:
        line, _, shown = step.partition("\n")
        command, _, file = line.partition(" > ")
        result = cli(*split_arguments(command, command_tree()))
        assert result.out.count("\n") > 10 if file else result.out.split() == shown.split(), line


@pytest.mark.parametrize("page", ["README.md", "docs/patterns.md"])
def test_a_page_prints_what_it_shows(page, cli):
    run_as_shown(page, cli)


def test_the_tutorial_prints_what_it_shows(cli, write):
    write("gender.csv", *blocks("docs/tutorial.md", "csv"))
    run_as_shown("docs/tutorial.md", cli)
    assert {path.name for path in Path().glob("*.png")} == {"gender.png", "legal.png"}


def test_the_example_of_choosing_stimuli(cli):
    (command,) = blocks("docs/statistics.md", "sh")
    _, *arguments = split_arguments(command.replace("\\\n", "").partition(" > ")[0], command_tree())
    assert cli(*arguments).out.count("\n") == 41


@pytest.mark.parametrize("name", dict(commands()))
def test_every_command_has_a_place_in_the_manual(name):
    assert f"`{name}" in (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


def test_every_function_has_one():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").partition("| Job |")[2]
    functions = {name for name in binolex.__all__ if isfunction(getattr(binolex, name))}
    assert set(re.findall(r"`(\w+)`", page)) == functions


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples(page):
    code = "\n".join(blocks(page, "python"))
    assert "assert" in code
    exec(code, {})


def test_every_link_leads_to_a_page_and_a_heading():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]:
        links = re.findall(r"\]\(([\w/]+\.md)?(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
        for file, anchor in links:
            text = (page.parent / file if file else page).read_text(encoding="utf-8").lower()
            headings = [re.sub(r"[^\w -]", "", own) for own in re.findall(r"(?m)^#+ (.*)", text)]
            assert not anchor or anchor in [own.replace(" ", "-") for own in headings], (
                page,
                anchor,
            )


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
