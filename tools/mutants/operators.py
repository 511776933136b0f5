"""Small mechanical changes to Python source, one at a time."""

import ast
from collections import namedtuple
from copy import copy

Mutant = namedtuple("Mutant", "function old new source")

_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_CALLS = {"all": "any", "any": "all", "min": "max", "max": "min", "sum": "max"}

# Names that are easily mixed up.
_FIELDS = {"low": "high", "high": "low", "face_up": "face_down", "face_down": "face_up"}
_FIELDS |= {"square": "turn", "turn": "square", "number": "seat", "may_stay": "either_direction"}
_NAMES = {"ROLL": "MOVE", "MOVE": "REVEAL", "REVEAL": "ROLL", "OVER": "ROLL"}


def mutants(source, functions=None):
    """Every mutant of these functions, or of all in the source."""
    tree = ast.parse(source)
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and (not functions or function.name in functions):
            seen = {ast.unparse(function)}
            for statement, holder, place, node in _places(function.body, None):
                for changed in _changes(node):
                    old = _first_line(statement)
                    _put(holder, place, changed)
                    if (text := ast.unparse(function)) not in seen:
                        seen.add(text)
                        new = _first_line(changed if node is statement else statement)
                        yield Mutant(function.name, old, new, ast.unparse(tree))
                    _put(holder, place, node)


def _first_line(statement):
    return ast.unparse(statement).partition("\n")[0]


def _put(holder, place, node):
    if isinstance(holder, list):
        holder[place] = node
    else:
        setattr(holder, place, node)


def _places(holder, statement):
    """Each node below ``holder``, with the statement that it is in and where it hangs."""
    for place, node in enumerate(holder) if isinstance(holder, list) else ast.iter_fields(holder):
        if isinstance(node, list):
            yield from _places(node, statement)
        elif isinstance(node, ast.AST) and place != "annotation":
            own = node if isinstance(node, ast.stmt) else statement
            yield own, holder, place, node
            yield from _places(node, own)


def _with(node, **fields):
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _changes(node):
    yield from (other() for other in _OPERATORS.get(type(node), ()))
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Call(ast.Name(name)) if name in _CALLS:
            yield _with(node, func=ast.Name(_CALLS[name]))
        case ast.Attribute(_, name) if name in _FIELDS:
            yield _with(node, attr=_FIELDS[name])
        case ast.Name(name, ast.Load()) if name in _NAMES:
            yield ast.Name(_NAMES[name])
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, values):
            yield from (_with(node, values=[v for v in values if v is not gone]) for gone in values)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.If() | ast.IfExp():
            yield from (_with(node, test=ast.Constant(always)) for always in (True, False))
        case ast.While(test, body):
            yield ast.If(test, body, [])
        case ast.comprehension(ifs=[_, *_]):
            yield _with(node, ifs=[])
        case ast.Dict(keys, values) if keys:
            for at in range(len(keys)):
                yield ast.Dict(keys[:at] + keys[at + 1 :], values[:at] + values[at + 1 :])
        case ast.AugAssign() | ast.Assign([ast.Subscript()]) | ast.Expr(ast.Call()):
            yield ast.Pass()
