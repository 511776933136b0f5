"""Finding a function's syntax tree, and checking that it is within the interpreter's subset.

One check is that a list which the function changes has no alias. The interpreter treats a list as a
value, and a change as a new binding of its name. That is right only if nothing else refers to it.
"""

import ast
import linecache
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from types import CodeType

from proofs.prover.interpreter.values import Unsupported

Parents = Mapping[ast.AST, ast.AST]  # each node's parent

# The built-ins that take a list and keep no reference to it.
_KEEP_NO_REFERENCE = ("tuple", "len", "set", "frozenset")
# The check for aliases knows these built-ins by name alone, so no variable may have such a name.
UNSHADOWED_BUILTINS = frozenset({"list", *_KEEP_NO_REFERENCE})
# Any other syntax is refused even if it is never run, since it can still change a function's
# meaning, as ``yield`` does.
_MODELLED_SYNTAX = (
    *(ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Pass, ast.Return, ast.Raise),
    *(ast.If, ast.For, ast.While, ast.Continue),
    *(ast.Constant, ast.Name, ast.Attribute, ast.NamedExpr, ast.Subscript, ast.Slice, ast.Call),
    *(ast.IfExp, ast.BoolOp, ast.UnaryOp, ast.BinOp, ast.Compare),
    *(ast.Tuple, ast.List, ast.Set, ast.Starred, ast.ListComp, ast.GeneratorExp),
    *(ast.JoinedStr, ast.FormattedValue),
)


@cache
def checked_syntax(code: CodeType, filename: str) -> ast.FunctionDef:
    """A function's syntax tree. This raises ``Unsupported`` if it is outside the subset.

    Code objects from different files can be equal, so the file is part of the cache's key.
    """
    module, compiled = _read(filename)
    start = location(code, code.co_firstlineno)
    if code not in compiled:
        raise Unsupported("code that is not what its source compiles to", start)
    function = next((node for node in ast.walk(module) if _is_source_of(code, node)), None)
    if not function or set(map(ast.unparse, function.decorator_list)) - {"property"}:
        raise Unsupported("a decorated function or a lambda", start)
    if code.co_freevars:
        raise Unsupported("a closure", start)
    parents = {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}
    for node in parents:
        if problem := _why_not_modelled(node):
            line = getattr(node, "lineno", None) or parents[node].lineno
            raise Unsupported(problem, location(code, line))
    _require_unshared_lists(code, parents)
    return function


def location(code: CodeType, line: int) -> str:
    """A line of a function, for a message."""
    return f"{code.co_name} ({code.co_filename}:{line})"


def quoted(node: ast.AST) -> str:
    """The first line of a statement or expression, for a message."""
    return f"`{ast.unparse(node).splitlines()[0]}`"


def _why_not_modelled(node: ast.AST) -> str | None:
    if isinstance(node, ast.stmt | ast.expr) and not isinstance(node, _MODELLED_SYNTAX):
        return quoted(node)
    if getattr(node, "is_async", False):
        return "async"
    names = [getattr(node, key, None) for key in ("id", "attr", "arg")]
    if any(name and name.startswith("__") for name in names):
        return "a name that Python may mangle"
    # This looks at the syntax, since ``co_varnames`` leaves out a comprehension's variables.
    match node:
        case ast.arg(name) | ast.Name(name, ast.Store()) if name in UNSHADOWED_BUILTINS:
            return "hiding a built-in function"
    if isinstance(node, ast.ListComp | ast.GeneratorExp) and _is_bound_late(node.generators):
        return "a comprehension that uses a name before the loop that binds it"
    return None


def _require_unshared_lists(code: CodeType, parents: Parents) -> None:
    """A list that is changed must be made in this function, and never get a second name."""
    uses = [node for node in parents if isinstance(node, ast.Name)]
    for name in {node.id for node in uses if _is_changed(node, parents[node])}:
        is_parameter = any(isinstance(node, ast.arg) and node.arg == name for node in parents)
        is_local = name in code.co_varnames + code.co_cellvars
        for use in (node for node in uses if node.id == name):
            if is_parameter or not is_local or not _makes_no_alias(use, parents):
                problem = f"changing the list {name}, which is not made here or gets a second name"
                raise Unsupported(problem, location(code, use.lineno))


@cache
def _read(filename: str) -> tuple[ast.Module, list[CodeType]]:
    """A file's syntax tree and code objects. A file with a ``global`` statement is refused."""
    module = ast.parse("".join(linecache.getlines(filename)))
    for node in ast.walk(module):
        if isinstance(node, ast.Global):
            raise Unsupported("a global statement", f"{filename}:{node.lineno}")
    return module, code_within(compile(module, filename, "exec", dont_inherit=True))


def code_within(code: CodeType) -> list[CodeType]:
    """A code object and all that are nested in it."""
    codes = [code]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            codes += code_within(constant)
    return codes


def _is_source_of(code: CodeType, node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef) or node.name != code.co_name:
        return False
    return min(part.lineno for part in (node, *node.decorator_list)) == code.co_firstlineno


def _is_bound_late(loops: Sequence[ast.comprehension]) -> bool:
    """Whether an inner loop of a comprehension binds a name that the loops have already mentioned.

    An example is the second ``y`` in ``for x in xs if y for y in ys``. All the loops share one
    scope. Only the first iterable is outside it.
    """

    def names(*nodes: ast.AST) -> set[str]:
        parts = (part for node in nodes for part in ast.walk(node))
        return {part.id for part in parts if isinstance(part, ast.Name)}

    seen = set()
    for before, loop in pairwise(loops):
        seen |= names(before.target, *before.ifs, loop.iter)
        if seen & names(loop.target):
            return True
    return False


def _is_changed(name: ast.Name, parent: ast.AST) -> bool:
    """Whether this use of a name appends to it, or assigns to one of its items."""
    match parent:
        case ast.Attribute(attr="append") | ast.Subscript(ctx=ast.Store()):
            return parent.value is name
    return False


def _makes_no_alias(name: ast.Name, parents: Parents) -> bool:
    """Whether this use of a name leaves it the only reference to its list."""
    parent = parents[name]
    if isinstance(name.ctx, ast.Store):
        match parent, parents.get(parent):
            # name = value
            case ((ast.Assign([_], value) | ast.AnnAssign(value=value)), _):
                return _is_new_list(value)
            # name, other = value, other_value
            case ast.Tuple(targets), ast.Assign([_], ast.Tuple(values)):
                aligned = not any(isinstance(each, ast.Starred) for each in targets + values)
                pairs = zip(targets, values, strict=False)
                return aligned and any(
                    target is name and _is_new_list(value) for target, value in pairs
                )
        return False
    match parent:
        case ast.Call(ast.Name(function), [_]):
            return function in _KEEP_NO_REFERENCE
        case ast.If() | ast.IfExp():
            return parent.test is name
        case ast.Subscript(value):
            return value is name
    return isinstance(parent, ast.Return | ast.UnaryOp) or _is_changed(name, parent)


def _is_new_list(node: ast.expr | None) -> bool:
    match node:
        case ast.List() | ast.ListComp() | ast.Call(ast.Name("list")):
            return True
    return False
