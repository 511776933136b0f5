"""All of the rules' modules that is not interpreted, as one digest for each file.

A file's outline is its syntax without docstrings and without the bodies of plain functions.
Imports, constants, classes and signatures stay, since they decide what those bodies mean. So does
the body of a function that has a summary, and of any that the outlines mention, since such a
function may run without the interpreter seeing it.
"""

import ast
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import flowerrules

_PACKAGE = Path(flowerrules.__file__).parent
_FILES = ("__init__.py", "core/**/*.py", "kota_bunga/**/*.py", "bella_bluemchen/**/*.py")
_PATHS = sorted(path for pattern in _FILES for path in _PACKAGE.glob(pattern))
_MODULES = {name for path in _PATHS for name in (path.stem, path.parent.name)}
_INTERPRETED_METHODS = ("check", "places")  # of a view


@cache
def digests(summarised: frozenset[str]) -> dict[str, str]:
    """Each file's digest. ``summarised`` has the names of the functions that have a summary."""
    trees = {path.relative_to(_PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in _PATHS}
    mentioned = set(summarised)
    unseen = None
    # ``_outline`` keeps the bodies of the ``unseen`` functions, and adds to ``mentioned``. A kept
    # body may mention further functions, so repeat until no name is added.
    while mentioned != unseen:
        unseen = set(mentioned)
        outlines = {name: _outline(tree, unseen, mentioned) for name, tree in trees.items()}
    return {name: digest(outline) for name, outline in outlines.items()}


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def strays() -> list[str]:
    """The modules of the rules that were loaded from any other file."""
    packages = tuple(f"flowerrules.{pattern.partition('/')[0]}" for pattern in _FILES[1:])
    loaded = [module for name, module in list(sys.modules.items()) if name.startswith(packages)]
    return [module.__name__ for module in loaded if Path(module.__file__ or "") not in _PATHS]


def _outline(
    node: object, unseen: set[str], mentioned: set[str], owner: ast.AST | None = None
) -> object:
    """As nested lists, which are the same on every Python.

    The functions named in ``unseen`` keep their bodies. Each name that is read joins ``mentioned``.
    """
    if isinstance(node, list):
        return [_outline(each, unseen, mentioned, owner) for each in node if not _is_prose(each)]
    if not isinstance(node, ast.AST):
        return node
    fields = {name: part for name, part in ast.iter_fields(node) if part not in (None, [])}
    match node:
        case ast.Name(name, ast.Load()):
            mentioned.add(name)
        case ast.Attribute(ast.Name(module) | ast.Attribute(_, module), name) if module in _MODULES:
            mentioned.add(name)
        case ast.FunctionDef() if _is_interpreted(node, owner, unseen):
            del fields["body"]
        case ast.Call(ast.Name("Refusal"), [*cited, ast.Constant(str())]):
            fields["args"] = cited  # the summary of a refusal reads its wording
    parts = ([name, _outline(part, unseen, mentioned, node)] for name, part in fields.items())
    return [type(node).__name__, *parts]


def _is_interpreted(function: ast.FunctionDef, owner: ast.AST | None, unseen: set[str]) -> bool:
    if isinstance(owner, ast.ClassDef):
        return owner.name == "View" and function.name in _INTERPRETED_METHODS
    return (
        isinstance(owner, ast.Module)
        and not function.decorator_list
        and function.name not in unseen
    )


def _is_prose(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
