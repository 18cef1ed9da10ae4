"""The shape of the package: small folders, and no large import circle."""

import ast
from collections import Counter
from pathlib import Path

import game

ROOT = Path(game.__file__).parent
LARGEST_CIRCLE, LARGEST_FOLDER = 5, 20


def import_graph(root):
    """Each module's imports from its own package, those in functions and for types included."""
    files = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in root.rglob("*.py")
    }
    graph = {}
    for module, path in files.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{module} has a relative import"
                members = (f"{node.module}.{alias.name}" for alias in node.names)
                named |= {member if member in files else node.module for member in members}
        graph[module] = named & files.keys()
    return graph


def circles(graph):
    """The sets of modules in which each leads to every other."""
    reach = {}
    for start in graph:
        reach[start], edge = set(), {start}
        while edge := {module for source in edge for module in graph[source]} - reach[start]:
            reach[start] |= edge
    return {frozenset(m for m in reach[start] if start in reach[m]) for start in graph} - {
        frozenset()
    }


def test_a_circle_through_a_type_only_import_is_found(tmp_path):
    (root := tmp_path / "toy").mkdir()
    (root / "a.py").write_text("from toy import b")
    (root / "b.py").write_text("if TYPE_CHECKING:\n    from toy.a import A\nimport toy.c")
    (root / "c.py").write_text("import math")
    assert circles(import_graph(root)) == {frozenset({"toy.a", "toy.b"})}


def test_no_import_circle_has_more_than_five_files():
    assert not [sorted(c) for c in circles(import_graph(ROOT)) if len(c) > LARGEST_CIRCLE]


def test_no_folder_has_more_than_twenty_files():
    sizes = Counter(path.parent for path in ROOT.rglob("*.py"))
    assert not {folder: size for folder, size in sizes.items() if size > LARGEST_FOLDER}
