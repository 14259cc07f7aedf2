"""The findings of `check` as lines, as a diff, and in the formats that CI services read."""

import json
import sys
from pathlib import Path
from urllib.parse import quote

import binolex
from binolex.cli.terminal import printable, warn


def line(found: "binolex.Finding") -> str:
    fixed = " [fixed]" if found.fixed else ""
    return printable(f"{found.file}:{found.line}:{found.column}: {found.message}{fixed}")


def print_diff(result: "binolex.Checked") -> None:
    """A pipe gets it exactly, so that `patch` can apply it."""
    is_exact = not sys.stdout.isatty()
    for own in result.diff.split("\n")[:-1]:
        print(own if is_exact else printable(own))
    for found in result.findings:
        if not found.fixable:
            warn(f"{line(found)} [left to you]")


def annotation(found: "binolex.Finding") -> str:
    """A workflow command of GitHub Actions, which takes columns only for a finding on one line."""
    file = _escaped(Path(found.file).as_posix()).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={found.line},endLine={found.end_line}"
    if found.line == found.end_line:
        place += f",col={found.column},endColumn={found.end_column}"
    return printable(f"::warning {place},title=binolex::{_escaped(found.message)}")


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def print_sarif(findings: list["binolex.Finding"], skipped: list["binolex.Skipped"]) -> None:
    """SARIF 2.1.0. A finding that has been fixed is left out, since it is no longer in the file."""
    from importlib.metadata import version

    from binolex.checking.verdict import RULES

    rules = [
        {"id": _rule_id(rule), "shortDescription": {"text": description}}
        for rule, description in RULES.items()
    ]
    notifications = [
        {
            "level": "error" if file.is_error else "note",
            "message": {"text": f"{file.file}: {file.reason}"},
        }
        for file in skipped
    ]
    invocation = {
        "executionSuccessful": not any(file.is_error for file in skipped),
        "toolExecutionNotifications": notifications,
    }
    run = {
        "tool": {"driver": {"name": "binolex", "version": version("binolex"), "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(found) for found in findings if not found.fixed],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    print(json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2))


def _sarif_result(found: "binolex.Finding") -> dict[str, object]:
    region = {
        "startLine": found.line,
        "startColumn": found.column,
        "endLine": found.end_line,
        "endColumn": found.end_column + 1,  # SARIF's is the one after the last character
    }
    location = {"artifactLocation": {"uri": _uri(Path(found.file))}, "region": region}
    return {
        "ruleId": _rule_id(found.rule),
        "level": "warning",
        "message": {"text": found.message},
        "locations": [{"physicalLocation": location}],
    }


def _rule_id(rule: str) -> str:
    return rule.replace(" ", "-")


def _uri(path: Path) -> str:
    """Relative where it can be, since code scanning looks for the file in the repository."""
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
