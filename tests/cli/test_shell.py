import io
import json
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import binolex
from binolex.cli.app import command_tree
from binolex.cli.command_line import split_arguments
from binolex.cli.completion import ShellCompleter
from binolex.cli.session import Session
from tests.helpers import tagged


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("concord cook's hat", ["concord", "cook's", "hat"]),
        (
            'freq "of"%c [pos="ADJ" | pos="X"] --slot 2',
            ["freq", '"of"%c [pos="ADJ" | pos="X"]', "--slot", "2"],
        ),
        ("""freq "[pos='ADJ']" -q""", ["freq", "[pos='ADJ']", "-q"]),
        ('freq --total "The" "bi."', ["freq", "--total", '"The" "bi."']),
        ('freq "the" "r.*" []', ["freq", '"the" "r.*" []']),
        ('--db "a.db" freq "be.*";', ["--db", "a.db", "freq", '"be.*";']),
        ('freq --where "a=b" [pos="X"]', ["freq", "--where", "a=b", '[pos="X"]']),
        ('compare "a" "b" --pattern "a"+ []', ["compare", "a", "b", "--pattern", '"a"+ []']),
        ('concord "pepp*" "salt"', ["concord", "pepp*", "salt"]),
        ('concord "Mr."', ["concord", "Mr."]),
        ('ingest "a.txt" "b.txt"', ["ingest", "a.txt", "b.txt"]),
        ('freq "' + r"\"a" * 99 + '"', ["freq", '"a' * 99]),
        ("concord 'tis", ["concord", "'tis"]),
        ("concord 'the cook's *' --seed 1", ["concord", "the cook's *", "--seed", "1"]),
        ("sql \"SELECT 'a b'\"", ["sql", "SELECT 'a b'"]),
        (r'ingest "C:\my texts\" --corpus="a b"', ["ingest", "C:\\my texts\\", "--corpus=a b"]),
        (r'concord "said \"no\""', ["concord", 'said "no"']),
    ],
)
def test_arguments(line, arguments):
    assert split_arguments(line, command_tree()) == arguments


def test_piped_commands_go_on_after_an_error(cli, write, monkeypatch):
    write("a.tagged", tagged("salt and pepper"))
    lines = (
        'ingest a.tagged\n\n# a comment\nnope\norder "\norder salt\norder pepper salt\nexit\ninfo\n'
    )
    monkeypatch.setattr("sys.stdin", io.StringIO(lines))
    result = cli("shell")
    assert result.out.startswith("salt and pepper")
    assert "sentences" not in result.out
    assert (result.status, result.err.count("Error")) == (1, 3)


def test_ctrl_c_stops_the_command_and_not_the_shell(add, cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    add("a.tagged", tagged("salt and pepper"))
    monkeypatch.setattr(binolex, "binomials", interrupt)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True, raising=False)
    monkeypatch.setattr(
        "binolex.cli.shell._typed_lines", lambda *_: ["binomials", "order salt pepper"]
    )
    result = cli("shell")
    assert (result.status, "Interrupted" in result.err, "observed" in result.out) == (0, True, True)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("bino", ["binomials"]),
        ("evaluate ext", ["extraction"]),
        ("binomials --fro", ["--frozen"]),
        ("binomials --format j", ["json"]),
        ("order salt --corpus ", ["main"]),
        ("order salt pe", ["pepper", "pears"]),
        ("ingest a.", ["a.tagged"]),
        ("freq --where ge", ["genre="]),
        ("where genre=", ['"genre=old talk"']),
        ("freq salt --by s", ["source"]),
        ("freq light_NO", ["light_NOUN"]),
        ('freq [xpos="N', ['[xpos="NN']),
        ("collocates salt --pos ve", ["verb"]),
    ],
)
def test_completion(typed, expected, add):
    add("a.tagged", tagged("salt and pepper", "pepper and pears"), fields={"genre": "old talk"})
    session = Session()
    found = ShellCompleter(command_tree(), session).get_completions(
        Document(typed), CompleteEvent()
    )
    assert [completion.text for completion in found] == expected
    session.close()


@pytest.mark.parametrize("end", ["> x.csv", ">>x.csv", "| head", "2>errors"])
def test_redirection_is_refused(end, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"order gin tonic {end}\n"))
    result = cli("shell")
    assert (result.status, result.out, "no pipes or redirection" in result.err) == (1, "", True)


def test_a_where_is_kept_until_it_is_changed(add, cli, monkeypatch):
    add("a.tagged", tagged("salt and pepper"), fields={"genre": "a"})
    add("b.tagged", tagged(*["salt and oil"] * 2), fields={"genre": "b"})
    count = "freq salt --total --output {}.json"
    lines = [
        count.format(0) + " --where genre=a",
        "freq salt --where genre=nope",
        count.format(1),
        "where genre=b",
        count.format(2),
        "where all",
        'freq [word="salt"] "and" --total --output 3.json',
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    assert "Still --where genre=a" in cli("shell").err
    totals = [json.loads(Path(f"{n}.json").read_text())[0]["count"] for n in range(4)]
    assert totals == [1, 1, 2, 3]


def test_an_export_never_rests_on_a_kept_where(add, cli, monkeypatch):
    add("a.tagged", tagged("salt and pepper"), fields={"genre": "a"})
    lines = ["where genre=a", "-q export kept.db", "export said.db --where all"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    assert "add --where genre=a, or --where all" in cli("shell").err
    assert (Path("kept.db").exists(), Path("said.db").exists()) == (False, True)
