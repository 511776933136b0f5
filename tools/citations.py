"""Find the citations in source files. They are read as text, so nothing stale can hide."""

import ast
import re
from dataclasses import dataclass

from flowerrules import bella_bluemchen, kota_bunga
from tools import ROOT

_CITATION = re.compile(r"^:rule:`([^`]*)`(.*)((?:\n {4}.*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Citation:
    id: str
    function: str  # with its module or file
    quoted: str = ""  # what a docstring gives as the source and text
    source: str = ""  # the function's own


def _functions(folder, pattern):
    for path in sorted(folder.rglob(pattern)):
        text = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.FunctionDef):
                first = min(each.lineno for each in (node, *node.decorator_list))
                yield path, node, "\n".join(text.splitlines()[first - 1 : node.end_lineno])


def in_source(folder=ROOT / "src"):
    """The clauses that functions give in their docstrings."""
    return [
        Citation(
            found[1],
            ".".join([*path.relative_to(folder).with_suffix("").parts, function.name]),
            " ".join((found[2] + found[3]).split()),
            source,
        )
        for path, function, source in _functions(folder, "*.py")
        for found in _CITATION.finditer(ast.get_docstring(function) or "")
    ]


def deciding(folder=ROOT / "src"):
    """The clauses that a game's functions name in any way, or refuse by."""
    found = []
    for game in (kota_bunga, bella_bluemchen):
        for path, function, source in _functions(folder / game.__name__.replace(".", "/"), "*.py"):
            name = ".".join([*path.relative_to(folder).with_suffix("").parts, function.name])
            refused = re.findall(r"\brefusals\.([A-Z_]+)\b", source)
            ids = re.findall(r":rule:`([^`]*)`", source)
            ids += [getattr(game.refusals, each).clause.id for each in refused]
            found += [Citation(id, name, source=source) for id in dict.fromkeys(ids)]
    return found


def in_tests(folder=ROOT / "tests"):
    """The clauses and rulings that tests are marked with."""
    return [
        Citation(
            argument.value,
            f"{path.relative_to(folder.parent).as_posix()}::{function.name}",
            source=source,
        )
        for path, function, source in _functions(folder, "test_*.py")
        for mark in function.decorator_list
        if isinstance(mark, ast.Call)
        and ast.unparse(mark.func) in ("pytest.mark.clause", "pytest.mark.ruling")
        for argument in mark.args
    ]


def mentions(folder=ROOT / "src"):
    """Every id that a docstring or comment refers to, in a citation or in passing."""
    return [
        Citation(found, path.name)
        for path in sorted(folder.rglob("*.py"))
        for found in re.findall(r":(?:rule|ruling):`([^`]*)`", path.read_text(encoding="utf-8"))
    ]
