"""Imports point down the layers, and SQL stays in the store."""

import ast
import re
from graphlib import TopologicalSorter

from tests.helpers import ROOT

LAYERS = [
    "errors",
    "limits",
    "arrays",
    "records",
    "text",
    "store",
    "corpus",
    "sheets",
    "counts",
    "usage",
    "ordering",
    "analysis",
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
