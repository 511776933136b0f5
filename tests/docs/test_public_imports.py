"""The examples, and the site's boards and scoresheet, use only names that api.rst documents."""

import ast
import re
from functools import cache
from importlib import import_module

import pytest

from tools import ROOT

CLIENTS = [
    ROOT / "docs/_ext/ruledocs/browser.py",
    ROOT / "docs/_ext/ruledocs/sheet.py",
    *sorted(ROOT.glob("examples/*/*.py")),
    *sorted(ROOT.glob("examples/*/*/*.py")),
]
DIRECTIVE = re.compile(r"^\.\. (\w+):: (.*(?:\n +\S.*)*)", re.MULTILINE)  # with its options
OBJECTS = ("autoclass", "autoexception", "autofunction", "function", "data")


@cache
def documented():
    """The full names of the modules, and of what is documented in them."""
    names = set()
    module = None
    for directive, body in DIRECTIVE.findall((ROOT / "docs/api.rst").read_text(encoding="utf-8")):
        if directive in ("module", "automodule"):
            module = body.split()[0]
            names.add(module)
        if directive == "automodule":
            listed = re.findall(r"\w+", re.search(r":members:([^:]*)", body)[1])
            names.update(f"{module}.{name}" for name in listed or import_module(module).__all__)
        if directive in OBJECTS:
            lines = body.splitlines() if directive == "data" else [body]
            names.update(f"{module}.{line.partition('(')[0].split()[0]}" for line in lines)
    return names


@cache
def documented_modules():
    return {name.rpartition(".")[0] for name in documented()} - {""}


def imports(tree):
    """Pairs of a local name and the full name that it stands for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, f"{node.module}.{alias.name}"
        elif isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.asname or alias.name, alias.name


def undocumented_names(source):
    tree = ast.parse(source)
    ours = [pair for pair in imports(tree) if pair[1].split(".")[0] == "flowerrules"]
    used = {full_name for _, full_name in ours}
    faults = set()
    for node in ast.walk(tree):
        if not isinstance(node, ast.Attribute):
            continue
        expression = ast.unparse(node)
        if re.match("_[a-z]", node.attr) and not is_pythons_or_own(node):
            faults.add(expression)
        for local_name, full_name in ours:
            if expression.startswith(f"{local_name}."):
                name = full_name + expression.removeprefix(local_name)
                if name.rpartition(".")[0] in documented_modules():
                    used.add(name)
    return faults | (used - documented() - documented_modules())


def is_pythons_or_own(attribute):
    """A named tuple's methods begin with an underscore, and so do a client's own private ones."""
    return attribute.attr in ("_replace", "_asdict") or ast.unparse(attribute.value) == "self"


@pytest.mark.parametrize("path", CLIENTS, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_a_client_uses_only_documented_names(path):
    assert undocumented_names(path.read_text(encoding="utf-8")) == set()


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("from flowerrules.render.words import Words", "flowerrules.render.words.Words"),
        ("from flowerrules.render import Words", "flowerrules.render.Words"),
        ("import flowerrules.core.text", "flowerrules.core.text"),
        ("from flowerrules import kota_bunga as k; k.RULEBOOK", "flowerrules.kota_bunga.RULEBOOK"),
        ("import flowerrules; flowerrules.render.by_game.table", "flowerrules.render.by_game"),
        ("from flowerrules.analysis import rate; rate(v, r)[0]._reason", "rate(v, r)[0]._reason"),
    ],
)
def test_a_private_name_is_caught(source, fault):
    assert undocumented_names(source) == {fault}
