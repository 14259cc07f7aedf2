"""The manual's commands, queries and code run, and print what it says.

A page is tried from top to bottom, in a fresh folder that has a copy of examples/.

    ```console    Each `$ binolex ...` line runs as in a terminal, and prints what follows it, apart
                  from white space. A line `...` stands for any lines, `> FILE` redirects, and a
                  backslash continues a command. Notes (stderr) are not shown, but an error is.
    ```csv title="gender.csv"    The file is written first. Any language may have a title.
    ```python     It runs, with the names that the page's earlier code has made.
    ```pycon      The same, as a doctest.
    ```sql        It finds rows in the binolex.db that the page has made.
"""

import doctest
import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from inspect import isfunction
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

import binolex
from tests.helpers import ROOT, commands

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
CONFIGURATION = {"elisp", "ini", "json", "lua", "toml", "vim", "yaml"}  # for other programs
INSTALL_LINE = "python -m pip install . && binolex "  # .ci/run tries the installed wheel


class Block(NamedTuple):
    language: str
    title: str | None
    text: str


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    fence = r'(?m)^ *(`{3,})(\w*)(?: title="(.+?)")?.*\n((?:.*\n)*?) *\1$'
    return [Block(own[2], own[3], dedent(own[4])) for own in re.finditer(fence, read(page))]


def is_as_shown(printed, shown):
    def lines(text):
        return [" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip()]

    pattern = "".join(r"(?:.*\n)*" if own == "...\n" else re.escape(own) for own in lines(shown))
    return printed.split() == shown.split() or bool(re.fullmatch(pattern, "".join(lines(printed))))


def run_command(line, shown, cli):
    program, *arguments = shlex.split(line)
    assert program == "binolex", f"Only binolex can be run in a console block: {line}"
    redirected = arguments[-1] if arguments[-2:-1] == [">"] else None
    result = cli(*(arguments[:-2] if redirected else arguments))
    printed = result.out
    if redirected:
        assert printed, line
        Path(redirected).write_text(printed, encoding="utf-8")
        printed = ""

    has_findings = result.status == 1 and "check" in arguments and "Error:" not in result.err
    if result.status and not has_findings:
        assert "Error:" in shown, f"$ {line}\n{result.err}"
        printed += result.err[result.err.index("Error:") :]
    else:
        for option, file in pairwise(arguments):
            assert option not in ("--plot", "--output", "-o") or Path(file).exists(), line
    assert is_as_shown(printed, shown), f"$ {line}\n{printed}"


def run_console(text, cli):
    before, *steps = re.split(r"(?m)^\$ ", text)
    assert steps, text
    assert not before.strip(), text
    for step in steps:
        line, shown = re.split(r"(?<!\\)\n", step, maxsplit=1)
        run_command(line.replace("\\\n", ""), shown, cli)


def run_doctest(text, names):
    test = doctest.DocTestParser().get_doctest(text, names, "the manual", None, 0)
    runner = doctest.DocTestRunner(False, False, doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    report = []
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(test.globs)


def rows(query, parameters=()):
    with closing(sqlite3.connect("file:binolex.db?mode=ro", uri=True)) as connection:
        return connection.execute(query, parameters).fetchall()


@pytest.fixture(autouse=True)
def _examples():
    shutil.copytree(ROOT / "examples", "examples")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_prints_what_it_shows(page, cli, write, capsys):
    for block in blocks(page):
        if block.title:
            write(block.title, block.text)
    names = {}
    for language, _, text in blocks(page):
        if language == "console":
            run_console(text, cli)
        elif language == "python":
            exec(text, names)
            capsys.readouterr()  # or the next command would seem to have printed it
        elif language == "pycon":
            run_doctest(text, names)
        elif language == "sql":
            assert rows(text), text


@pytest.mark.parametrize("page", PAGES)
def test_no_command_stands_in_a_block_that_is_not_run(page):
    for block in blocks(page):
        if block.language not in {"console", *CONFIGURATION}:
            for line in block.text.splitlines():
                is_command = re.search(r"(^\s*|[$|;&] )binolex ", line)
                assert not is_command or (page == "README.md" and line.startswith(INSTALL_LINE))


@pytest.mark.parametrize("page", PAGES)
def test_the_scripts_that_a_page_names_exist(page):
    for script in re.findall(r"\b(?:training|benchmarks)/[\w/]+\.(?:py|sh)\b", read(page)):
        assert (ROOT / script).exists()


def test_three_dots_stand_for_any_lines_and_for_nothing_else():
    assert is_as_shown("a  1\nb  2\n\nc  3\n", "a 1\n...\nc 3\n")
    assert is_as_shown("a  1\nb  2\n", "a 1\n...\n")
    assert not is_as_shown("a  1\nb  2\n", "a 1\n")
    assert not is_as_shown("a  12\nb  2\n", "a 1\n...\n")
    assert not is_as_shown("a  1\nb  2\n", "a ...\nb 2\n")


@pytest.mark.parametrize(
    "text",
    [
        "$ binolex order salt pepper\npepper and salt\n...\n",
        "$ binolex ingest nowhere.txt\n",
        "$ binolex check nowhere.md\n...\n",
        "binolex order salt pepper\n",
    ],
)
def test_wrong_output_and_an_error_that_is_not_shown_fail(text, cli):
    with pytest.raises(AssertionError):
        run_console(text, cli)


@pytest.mark.parametrize("name", dict(commands()))
def test_every_command_has_a_place_in_the_manual(name):
    assert f"`{name}" in read("docs/commands.md")


def test_every_function_has_one():
    page = read("docs/python.md").partition("| Job |")[2]
    functions = {name for name in binolex.__all__ if isfunction(getattr(binolex, name))}
    assert set(re.findall(r"`(\w+)`", page)) == functions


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
    first = next(block.text for block in blocks("docs/store.md") if block.language == "sql")
    assert rows(first) == [(1, 3, "salt")]
    canned = json.loads(read("examples/datasette.json"))["databases"]["study"]
    for query in canned["queries"].values():
        assert rows(query["sql"], {"one": "Salt", "other": "pepper", "word": "bread"})
