"""The text of the rules' modules that the proofs trust, because they don't interpret it.

The rules' modules are ``flowerrules/__init__.py``, ``core`` and the two games' packages.

A file's outline has its top-level statements, by name, without docstrings and without the
annotations of functions and variables. It leaves out the *plain* statements, whose effect the
interpreter sees for itself:

- a constant that is set to a plain expression: one built only from literals, names, operators and a
  few built-ins;
- a function without a decorator, whose defaults are plain expressions;
- an import from another module of the rules, or from ``collections``, ``collections.abc`` or
  ``typing``.

Even a plain statement is kept in these cases:

- What trusted text refers to is trusted too, since it may run without the interpreter seeing it.
  The references are followed from every statement that is not plain, such as a class, and from
  every function that has a summary.
- What a package exports is kept, since no goal states its name or its defaults. Of such a function,
  the outline has only the signature.
- The constants of ``core.actors`` and ``core.limits`` are kept, since the goals are built on them.
"""

import ast
import builtins
import sys
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import flowerrules

Outline = dict[str, list[str]]  # the lines of each statement, by its name

_PACKAGE = Path(flowerrules.__file__).parent
_SUBPACKAGES = ("core", "kota_bunga", "bella_bluemchen")
_FILES = ("__init__.py", *(f"{name}/**/*.py" for name in _SUBPACKAGES))
_PATHS = sorted(path for pattern in _FILES for path in _PACKAGE.glob(pattern))
_INTERPRETED_METHODS = ("check", "places")  # of a view
_READ_BY_GOALS = ("flowerrules.core.actors", "flowerrules.core.limits")  # for their constants
_PLAIN_MODULES = ("collections", "collections.abc", "typing")  # importing from these is plain
# Evaluating these changes nothing, and gives the same in every process.
_PLAIN_SYNTAX = (ast.Constant, ast.Name, ast.Tuple, ast.List, ast.Set, ast.BinOp, ast.UnaryOp)
_PLAIN_CALLS = ("frozenset", "len", "range")


class Global(NamedTuple):
    """A name at the top level of a module."""

    module: str
    name: str


class _Statement(NamedTuple):
    """A top-level statement. An import of several names counts as one for each."""

    path: Path
    name: str  # what it binds, or else its first line
    node: ast.stmt

    @property
    def global_name(self) -> Global:
        return Global(_module_name(self.path), self.name)


@cache
def outlines(summarised: frozenset[Global]) -> dict[str, Outline]:
    """Each file's outline. ``summarised`` has the functions that have a summary."""
    statements = [statement for path in _PATHS for statement in _statements(path)]
    package_names = {each.global_name for each in statements if each.path.name == "__init__.py"}
    exported = _reached(statements, package_names, into_definitions=False)
    roots = {
        each.global_name
        for each in statements
        if _is_always_trusted(each, is_exported=each.global_name in exported)
    }
    trusted = _reached(statements, roots | summarised, into_definitions=True)

    files: dict[str, Outline] = {}
    for statement in sorted(statements, key=_sort_key):
        if statement.global_name in trusted:
            node = statement.node
        elif statement.global_name in exported:
            node = _without_body(statement.node)
        else:
            continue
        outline = files.setdefault(statement.path.relative_to(_PACKAGE).as_posix(), {})
        outline.setdefault(statement.name, []).extend(ast.unparse(node).splitlines())
    return files


def unread_modules() -> list[str]:
    """The modules of the rules that were loaded from a file that ``outlines`` does not read."""
    packages = tuple(f"flowerrules.{name}" for name in _SUBPACKAGES)
    loaded = [module for name, module in list(sys.modules.items()) if name.startswith(packages)]
    return [module.__name__ for module in loaded if Path(module.__file__ or "") not in _PATHS]


@cache
def _module_name(path: Path) -> str:
    parts = path.relative_to(_PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


def _sort_key(statement: _Statement) -> tuple[Path, str]:
    """Sorts imports and public functions by name, since their order changes nothing.

    A file's other statements share one key, so they stay in the order of the source.
    """
    is_public_function = _is_plain_function(statement.node) and not statement.name.startswith("_")
    is_sorted_by_name = is_public_function or isinstance(statement.node, ast.ImportFrom)
    return statement.path, statement.name if is_sorted_by_name else ""


# Reading a file


def _statements(path: Path) -> Iterator[_Statement]:
    for node in _Trimmer().visit(ast.parse(path.read_bytes())).body:
        match node:
            case ast.ImportFrom(module, aliases, level):
                for alias in aliases:
                    one_import = ast.ImportFrom(module, [alias], level)
                    yield _Statement(path, alias.asname or alias.name, one_import)
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                yield _Statement(path, name, node)
            case _:
                yield _Statement(path, ast.unparse(node).splitlines()[0], node)


class _Trimmer(ast.NodeTransformer):
    """Removes what can't change a result, and what the interpreter reads for itself."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        self.generic_visit(node)
        if node.value and _is_type(node.annotation):
            return ast.copy_location(ast.Assign([node.target], node.value), node)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if not node.decorator_list:  # a decorator may read the annotations
            for parameter in ast.walk(node.args):
                if isinstance(parameter, ast.arg) and _is_type(parameter.annotation):
                    parameter.annotation = None
            if _is_type(node.returns):
                node.returns = None
        self.generic_visit(node)
        node.body = node.body or [ast.Pass()]
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        members = []
        for member in node.body:
            is_method = isinstance(member, ast.FunctionDef)
            if is_method and node.name == "View" and member.name in _INTERPRETED_METHODS:
                members.append(_without_body(self.visit(member)))
            elif isinstance(member, ast.AnnAssign):  # attrs reads a field's annotation
                members.append(member)
            elif trimmed := self.visit(member):
                members.append(trimmed)
        node.body = members or [ast.Pass()]
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("Refusal"), [*cited, ast.Constant(str())]):
                # The summary of a refusal reads the template itself, so rewording needs no review.
                node.args = [*cited, ast.Constant(...)]
        return self.generic_visit(node)


def _without_body(node: ast.stmt) -> ast.stmt:
    """A function's signature. Any other statement stays as it is."""
    if not isinstance(node, ast.FunctionDef):
        return node
    signature = deepcopy(node)
    signature.body = [ast.Expr(ast.Constant(...))]
    return signature


# What is plain


def _is_always_trusted(statement: _Statement, is_exported: bool) -> bool:
    """Whether a statement is trusted even if no trusted text refers to it."""
    name = statement.name
    is_special = name.startswith("__")  # Python itself reads such names
    may_hide_a_name = name == "*" or hasattr(builtins, name)  # a star import, or a built-in's name
    if is_special or may_hide_a_name:
        return True
    match statement.node:
        case ast.ImportFrom() as node:
            module = _imported_module(statement.path, node)
            return module not in _PLAIN_MODULES and module not in map(_module_name, _PATHS)
        case ast.Assign([ast.Name()], value):
            is_always_kept = is_exported or statement.global_name.module in _READ_BY_GOALS
            return is_always_kept or not _is_plain_expression(value)
    return not _is_plain_function(statement.node)


def _is_plain_function(node: ast.stmt) -> bool:
    """Whether this defines a function, and runs nothing in doing so.

    ``_Trimmer`` has removed the annotations that only name a type. Any that is left may run code.
    """
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or node.returns:
        return False
    has_annotation = any(getattr(part, "annotation", None) for part in ast.walk(node.args))
    defaults = filter(None, node.args.defaults + node.args.kw_defaults)
    return not has_annotation and all(map(_is_plain_expression, defaults))


def _is_plain_expression(value: ast.expr) -> bool:
    def is_plain(node: ast.expr) -> bool:
        match node:
            case ast.Call(ast.Name(function)):
                return function in _PLAIN_CALLS
            case ast.Attribute(attr=name):  # another constant, or an enum's member
                return name.isupper()
        return isinstance(node, (*_PLAIN_SYNTAX, ast.Subscript))

    return all(map(is_plain, _expressions(value)))


def _is_type(annotation: ast.expr | None) -> bool:
    """Whether an annotation only names a type, or is absent.

    Python evaluates annotations, so one that contains a call, for example, could have side effects.
    """
    syntax = (*_PLAIN_SYNTAX, ast.Attribute, ast.Subscript)
    return not annotation or all(isinstance(node, syntax) for node in _expressions(annotation))


def _expressions(tree: ast.AST) -> Iterator[ast.expr]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.expr))


# What refers to what


def _reached(
    statements: list[_Statement], roots: set[Global], *, into_definitions: bool
) -> set[Global]:
    """The roots, and all that the statements which bind them refer to, directly or not.

    References within functions and classes are followed only if ``into_definitions`` is true.
    """
    bindings: dict[Global, list[_Statement]] = {}
    for statement in statements:
        if into_definitions or not isinstance(statement.node, ast.FunctionDef | ast.ClassDef):
            bindings.setdefault(statement.global_name, []).append(statement)
    reached = set()
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name not in reached:
            reached.add(name)
            for statement in bindings.get(name, ()):
                waiting += _references(statement)
    return reached


def _references(statement: _Statement) -> Iterator[Global]:
    module = statement.global_name.module
    for node in ast.walk(statement.node):
        match node:
            case ast.Name(name):
                yield Global(module, name)
            case ast.Attribute(owner, name) if other := _as_module(module, owner):
                yield Global(other.__name__, name)
            case ast.ImportFrom(names=aliases):
                yield from (
                    Global(_imported_module(statement.path, node), each.name) for each in aliases
                )


def _as_module(module: str, node: ast.expr) -> ModuleType | None:
    """The module that a name in ``module``, perhaps a dotted one, stands for."""
    match node:
        case ast.Name(name):
            owner = sys.modules.get(module)
        case ast.Attribute(outer, name):
            owner = _as_module(module, outer)
        case _:
            return None
    value = vars(owner).get(name) if owner else None
    return value if isinstance(value, ModuleType) else None


def _imported_module(path: Path, node: ast.ImportFrom) -> str:
    """The full name of the module from which a file imports."""
    package = _module_name(path.with_name("__init__.py"))
    return resolve_name("." * node.level + (node.module or ""), package)
