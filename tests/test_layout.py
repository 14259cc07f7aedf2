"""Imports point down the layers, and SQL stays in the store."""

import ast
import re
from graphlib import TopologicalSorter

from binolex.cli.hints import with_hint
from tests.helpers import ROOT, commands

LAYERS = [
    "errors",
    "limits",
    "paths",
    "bundled",
    "arrays",
    "optimiser",
    "records",
    "text",
    "store",
    "corpus",
    "index",
    "sheets",
    "counts",
    "usage",
    "ordering",
    "analysis",
    "checking",
    "evaluation",
    "",
    "cli",
    "__main__",
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "binolex").rglob("*.py")
}


def imports(module):
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            inner = {f"{node.module}.{alias.name}" for alias in node.names} & set(MODULES)
            found |= inner or {node.module}
    return found & set(MODULES)


def layer(module):
    return LAYERS.index([*module.split("."), ""][1])


def test_imports_never_point_up():
    assert [(m, other) for m in MODULES for other in imports(m) if layer(other) > layer(m)] == []


def test_imports_make_no_circle():
    graph = {module: imports(module) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_sql_is_only_in_the_store():
    sql = re.compile(r"[\"'](?:SELECT \w+|INSERT INTO|DELETE FROM|UPDATE \w+ SET)\b[^\"]")
    outside = [path for name, path in MODULES.items() if not name.startswith("binolex.store")]
    assert [path for path in outside if sql.search(path.read_text(encoding="utf-8"))] == []


def library_nodes():
    for name, path in MODULES.items():
        if not name.startswith("binolex.cli"):
            yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_the_library_names_no_option_or_command():
    texts = [node.value for node in library_nodes() if isinstance(node, ast.Constant)]
    named = re.compile(r"(?<![\w<!-])--[a-z]{2}|`binolex [a-z]")
    assert [text for text in texts if isinstance(text, str) and named.search(text)] == []


def test_every_next_step_is_a_real_option_or_command():
    steps = {
        node.value.value
        for node in library_nodes()
        if isinstance(node, ast.keyword) and node.arg == "see"
        if isinstance(node.value, ast.Constant)
    }
    known = dict(commands())
    options = {name for command in known.values() for p in command.params for name in p.opts}
    assert len(steps) > 15
    for step in steps:
        hint = with_hint("", step)
        assert set(re.findall(r"--[a-z-]+", hint)) <= options, hint
        for command in re.findall(r"`binolex ([a-z ]*[a-z])", hint):
            assert command in [*known, "build"], hint
        assert "(" not in hint
