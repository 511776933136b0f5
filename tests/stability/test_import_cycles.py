"""No module of the package imports itself by way of others.

import-linter compares only siblings, and so would miss a cycle through a package's ``__init__``.
"""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import flowerrules


def imports_that_run(node):
    """The import statements at any depth, except those for type checking alone."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from imports_that_run(child)


def imported_modules(source, package, modules):
    for statement in imports_that_run(ast.parse(source)):
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                yield alias.name
                continue
            origin = resolve_name("." * statement.level + (statement.module or ""), package)
            submodule = f"{origin}.{alias.name}"
            yield submodule if submodule in modules else origin


def import_order(folder):
    """The modules, each after those that it imports. A ``CycleError`` lists those of a cycle."""
    paths = {}
    for path in folder.rglob("*.py"):
        name = ".".join(path.relative_to(folder.parent).with_suffix("").parts)
        paths[name.removesuffix(".__init__")] = path
    sorter = TopologicalSorter()
    for name, path in paths.items():
        package = ".".join(path.parent.relative_to(folder.parent).parts)
        sorter.add(name, *imported_modules(path.read_bytes(), package, paths))
    return list(sorter.static_order())


def test_the_package_has_no_import_cycle():
    order = import_order(Path(flowerrules.__file__).parent)
    assert order.index("flowerrules.kota_bunga.turn") < order.index("flowerrules.match")


def small_package(tmp_path, last_module):
    """``pkg`` imports ``first``, which imports ``last``, whose source is given."""
    folder = tmp_path / "pkg"
    folder.mkdir()
    (folder / "__init__.py").write_text("from .first import thing")
    (folder / "first.py").write_text("from . import last")
    (folder / "last.py").write_text(last_module)
    return folder


@pytest.mark.parametrize(
    "source",
    ["import pkg.first", "from pkg import thing", "def late():\n from .first import thing"],
)
def test_a_cycle_is_caught(tmp_path, source):
    with pytest.raises(CycleError):
        import_order(small_package(tmp_path, source))


def test_an_import_for_type_checking_is_no_cycle(tmp_path):
    folder = small_package(tmp_path, "if TYPE_CHECKING:\n import pkg.first")
    assert import_order(folder) == ["pkg.last", "pkg.first", "pkg"]
