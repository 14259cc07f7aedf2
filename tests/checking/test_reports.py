"""The findings of `check` in the formats that other programs read."""

import json
from importlib.metadata import version
from pathlib import Path

SLIP = "We list the cons and pros here."


def test_annotations_for_github_escape_the_files_name(cli, write):
    result = cli("check", write("a,b%.md", SLIP).name, "--format", "github")
    assert result.out.startswith(
        '::warning file=a%2Cb%25.md,line=1,endLine=1,col=13,endColumn=25,title=binolex::"cons and'
    )


def test_sarif_has_each_finding_with_its_rule_and_its_place(cli, write):
    path = write("my docs/é#.md", f"😀 {SLIP}\nIt is a wooden old chair.")
    result = cli("check", path, "gone.md", "--format", "sarif")
    (run,) = result.rows["runs"]
    assert (result.status, result.rows["version"]) == (2, "2.1.0")
    assert run["tool"]["driver"]["version"] == version("binolex")
    rules = [found["ruleId"] for found in run["results"]]
    assert rules == ["usage", "adjective-order"]
    assert set(rules) < {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert run["columnKind"] == "unicodeCodePoints"
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20docs/%C3%A9%23.md"},
        "region": {"startLine": 1, "startColumn": 15, "endLine": 1, "endColumn": 28},
    }
    (invocation,) = run["invocations"]
    assert not invocation["executionSuccessful"]
    assert "gone.md" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_only_check_writes_a_sarif_file(cli, write):
    assert cli("check", write("a.md", "Hello."), "--output", "a.sarif").status == 0
    assert json.loads(Path("a.sarif").read_text())["runs"][0]["results"] == []
    assert cli("check", "a.md", "--output", "a.sarif").status == 2  # which is no finding
    assert "must end in" in cli("binomials", "--output", "b.sarif").err


def test_exit_zero_warns_of_findings_but_still_fails_on_an_error(cli, write):
    result = cli("check", write("a.md", SLIP), "--exit-zero")
    assert (result.status, "pros and cons" in result.out) == (0, True)
    assert cli("check", "a.md", "gone.md", "--exit-zero").status == 2
