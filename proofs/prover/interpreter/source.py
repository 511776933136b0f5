"""A function's syntax, and the check that no list in it is changed behind another name's back.

The interpreter treats a list as a value, and a change as a new binding of its name. That is right
only if nothing else refers to the list.
"""

import ast
import linecache
from functools import cache
from itertools import pairwise
from types import CodeType

from proofs.prover.interpreter.values import Unsupported

COPYING = ("tuple", "len", "set", "frozenset")
BY_NAME = frozenset({"list", *COPYING})
# Syntax can change a function's meaning without ever being run, as ``yield`` does.
_KNOWN = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Pass, ast.Return, ast.Raise)
_KNOWN += (ast.If, ast.For, ast.While, ast.Constant, ast.Name, ast.Attribute, ast.NamedExpr)
_KNOWN += (ast.IfExp, ast.BoolOp, ast.UnaryOp, ast.BinOp, ast.Compare, ast.Subscript, ast.Slice)
_KNOWN += (ast.Tuple, ast.List, ast.Set, ast.Starred, ast.ListComp, ast.GeneratorExp, ast.Call)
_KNOWN += (ast.JoinedStr, ast.FormattedValue)


@cache
def syntax(code, filename):
    """Code objects from different files can be equal, so the file is part of the key."""
    module, compiled = _read(filename)
    if code not in compiled:
        raise Unsupported("code that is not what its source compiles to")
    function = next((node for node in ast.walk(module) if _is_source_of(code, node)), None)
    if not function or set(map(ast.unparse, function.decorator_list)) - {"property"}:
        raise Unsupported("a decorated function or a lambda")
    if code.co_freevars:
        raise Unsupported("a closure")
    parents = {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}
    for node in parents:
        if isinstance(node, ast.stmt | ast.expr) and not isinstance(node, _KNOWN):
            raise Unsupported(f"this {type(node).__name__}")
        if getattr(node, "is_async", False):
            raise Unsupported("async")
        if any((getattr(node, key, "") or "").startswith("__") for key in ("id", "attr", "arg")):
            raise Unsupported("a name that Python may mangle")
        # The check of lists goes by these names. A comprehension's are not among the code's own.
        if getattr(node, "arg" if isinstance(node, ast.arg) else "id", "") in BY_NAME and (
            isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store)
        ):
            raise Unsupported("hiding a built-in function")
        if isinstance(node, ast.ListComp | ast.GeneratorExp) and _is_bound_late(node.generators):
            raise Unsupported("a comprehension that uses a name before the loop that binds it")
    uses = [node for node in parents if isinstance(node, ast.Name)]
    for name in {node.id for node in uses if _is_changed(node, parents[node])}:
        is_given = any(isinstance(node, ast.arg) and node.arg == name for node in parents)
        is_local = name in code.co_varnames + code.co_cellvars
        kept = all(_keeps_to_itself(node, parents) for node in uses if node.id == name)
        if is_given or not is_local or not kept:
            raise Unsupported(f"changing the list {name}, to which something else may refer")
    return function


@cache
def _read(filename):
    """A file's syntax, and the code of its functions, none of which may change a global name."""
    module = ast.parse("".join(linecache.getlines(filename)))
    if any(isinstance(node, ast.Global) for node in ast.walk(module)):
        raise Unsupported("a file with a global statement")
    found = [compile(module, filename, "exec", dont_inherit=True)]
    for code in found:
        found += [each for each in code.co_consts if isinstance(each, CodeType)]
    return module, found


def _is_source_of(code, node):
    if not isinstance(node, ast.FunctionDef) or node.name != code.co_name:
        return False
    return min(each.lineno for each in (node, *node.decorator_list)) == code.co_firstlineno


def _is_bound_late(loops):
    """All the loops of a comprehension share one scope. Only the first iterable is outside it."""

    def names(*nodes):
        return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)}

    seen = set()
    for before, loop in pairwise(loops):
        seen |= names(before.target, *before.ifs, loop.iter)
        if seen & names(loop.target):
            return True
    return False


def _is_changed(name, parent):
    match parent:
        case ast.Attribute(attr="append") | ast.Subscript(ctx=ast.Store()):
            return parent.value is name
    return False


def _keeps_to_itself(name, parents):
    parent = parents[name]
    if isinstance(name.ctx, ast.Store):
        match parent, parents.get(parent):
            case ((ast.Assign([_], value) | ast.AnnAssign(value=value)), _):
                return _is_new_list(value)
            case ast.Tuple(targets), ast.Assign([_], ast.Tuple(values)):
                aligned = not any(isinstance(each, ast.Starred) for each in targets + values)
                pairs = zip(targets, values, strict=False)
                return aligned and any(t is name and _is_new_list(v) for t, v in pairs)
        return False
    match parent:
        case ast.Call(ast.Name(function), [_]):
            return function in COPYING
        case ast.If() | ast.IfExp():
            return parent.test is name
        case ast.Subscript(value):
            return value is name
    return isinstance(parent, ast.Return | ast.UnaryOp) or _is_changed(name, parent)


def _is_new_list(node):
    match node:
        case ast.List() | ast.ListComp() | ast.Call(ast.Name("list")):
            return True
    return False
