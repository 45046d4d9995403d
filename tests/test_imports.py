"""Imports run one way, as docs/code-map.md says."""

import ast
from graphlib import TopologicalSorter

from conftest import ROOT
from promoterkit.api import TOOLS

PACKAGE = ROOT / "tools" / "promoterkit"
TREES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}
TOOL_FILES = {function.__module__.removeprefix("promoterkit.") for function in TOOLS.values()}
# A part may import itself and what is on an earlier line.
LAYERS = [
    {"errors", "__version__"},
    {"formats", "options", "resources"},
    {"sequence"},
    {"stats"},
    {"inference", "download"},
    {"anngga", "cnnlstm"},
    {"report"},
    {"staging", "signal_options"},
    {"tool"},
    TOOL_FILES,
    {"api"},
    {"cli"},
    {"__main__", "__init__"},
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}
ONLY_IN = {"keras": "cnnlstm", "tensorflow": "cnnlstm", "onnxruntime": "inference.runtime", "requests": "download"}


def imported_by(module):
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                is_module = name.removeprefix("promoterkit.") in TREES or node.module == "promoterkit"
                yield name if is_module else node.module


def own_imports(module):
    return {name.removeprefix("promoterkit.") for name in imported_by(module) if name.startswith("promoterkit.")}


def part_of(module):
    return module.split(".")[0]


def test_imports_run_from_tools_to_rooms_to_formats():
    assert not [
        (module, name)
        for module in TREES
        for name in own_imports(module)
        if part_of(name) != part_of(module) and HEIGHT[part_of(name)] >= HEIGHT[part_of(module)]
    ]


def test_no_modules_import_each_other():
    order = list(TopologicalSorter({module: own_imports(module) for module in TREES}).static_order())
    assert set(order) >= set(TREES)


def test_heavy_and_networking_libraries_stay_in_their_rooms():
    uses = {(module, name.split(".")[0]) for module in TREES for name in imported_by(module)}
    assert not [(module, library) for module, library in uses if not module.startswith(ONLY_IN.get(library, ""))]


def test_only_the_command_line_prints_or_exits():
    calls = {
        (module, ast.unparse(node.func))
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
    }
    assert {module for module, name in calls if name in ("print", "exit", "sys.exit")} <= {"cli", "__main__"}
