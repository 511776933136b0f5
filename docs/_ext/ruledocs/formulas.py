# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""Prints a function of a specification in mathematical notation.

The formulas are made from the code, so the two can't disagree. Syntax that has no notation here is
an error. ``specification.rst`` explains the notation.
"""

import ast
from collections.abc import Iterable, Iterator, Sequence

_SHORT_NAMES = {"state": "s", "rules": "r", "True": "true", "False": "false", "None": "none"}
_SIGNS = {
    ast.Add: "+",
    ast.Sub: "−",
    ast.Mult: "·",
    ast.FloorDiv: "div",
    ast.BitOr: "∪",
    ast.Eq: "=",
    ast.NotEq: "≠",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Gt: ">",
    ast.GtE: "≥",
    ast.In: "∈",
}
_CONNECTIVES = {"And": "∧", "Or": "∨", "Implies": "⇒"}
_QUANTIFIERS = {"And": "∀", "Or": "∃", "Sum": "Σ", "sum": "Σ"}
_INDENT = "    "

# Precedence, from loosest to tightest. ``formula`` brackets a part that is below ``at_least``.
_OPEN_ENDED, _CONNECTIVE, _RELATION, _SUM, _PRODUCT, _ATOM = range(6)


def definition(function: ast.FunctionDef) -> list[str]:
    """The lines that define a function."""
    parameters = ", ".join(_name(parameter.arg) for parameter in function.args.args)
    head = f"{function.name}({parameters})"
    body = function.body[1:] if ast.get_docstring(function) else function.body
    *steps, last = body
    if isinstance(last, ast.Return) and not any(isinstance(step, ast.If) for step in steps):
        first_line, *more_lines = _value_lines(last.value)
        lines = [f"{head} ≔ {first_line}", *more_lines]
        if steps:
            lines += ["  where", *_indented(statements(steps))]
        return lines
    return [f"{head}:", *_indented(statements(body))]


def statements(body: Iterable[ast.stmt]) -> Iterator[str]:
    for statement in body:
        match statement:
            case ast.FunctionDef():
                yield from definition(statement)
            case ast.Assign([target], value):
                first_line, *more_lines = _value_lines(value)
                yield f"{formula(target)} ≔ {first_line}"
                yield from more_lines
            case ast.Return(value):
                yield from _value_lines(value)
            case ast.Expr(ast.Yield(ast.Tuple([ast.Constant(clause), condition]))):
                yield f"[{clause}]  {formula(condition)}"
            case ast.Expr(ast.YieldFrom(value)):
                yield formula(value)
            case ast.If(test, then, otherwise):
                yield f"if {formula(test)}:"
                yield from _indented(statements(then))
                if otherwise:
                    yield "otherwise:"
                    yield from _indented(statements(otherwise))
            case _:
                raise NotImplementedError(f"no notation for {ast.unparse(statement)}")


def _value_lines(node: ast.expr) -> list[str]:
    """A state or a table of clauses has a line for each entry. Anything else is one line."""
    match node:
        case ast.Call(ast.Attribute(state, "_replace"), [], fields):
            return [f"{formula(state)} with", *_indented(map(_field, fields))]
        case ast.Call(ast.Name("State"), [], fields):
            return ["the state with", *_indented(map(_field, fields))]
        case ast.Dict(keys, values) if all(isinstance(value, ast.List) for value in values):
            return ["", *_indented(map(_entry, keys, values))]
    return [formula(node)]


def formula(node: ast.expr, at_least: int = _OPEN_ENDED) -> str:
    text, precedence = _expression(node)
    return text if precedence >= at_least else f"({text})"


def _expression(node: ast.expr) -> tuple[str, int]:
    """The text of an expression, and the precedence of its outermost operator."""
    match node:
        case ast.Attribute(ast.Name("state"), "rules"):
            return _name("rules"), _ATOM
        case ast.Name(name):
            return _name(name), _ATOM
        case ast.Constant(str(text)):
            return f"“{text}”", _ATOM
        case ast.Constant(value):
            return _name(str(value)), _ATOM
        case ast.Attribute(record, field):
            return f"{formula(record, _ATOM)}.{field}", _ATOM
        case ast.Subscript(items, index):
            return f"{formula(items, _ATOM)}[{formula(index)}]", _ATOM
        case ast.Slice(start, stop, None):
            return ":".join(formula(end) if end else "" for end in (start, stop)), _ATOM
        case ast.UnaryOp(ast.USub(), number):
            return f"−{formula(number, _ATOM)}", _ATOM
        case ast.BinOp(left, operator, right):
            precedence = _PRODUCT if isinstance(operator, ast.Mult | ast.FloorDiv) else _SUM
            sign = _SIGNS[type(operator)]
            return (
                f"{formula(left, precedence)} {sign} {formula(right, precedence + 1)}",
                precedence,
            )
        case ast.Compare(left, [operator], [right]):
            sign = _SIGNS[type(operator)]
            return f"{formula(left, _SUM)} {sign} {formula(right, _SUM)}", _RELATION
        case ast.IfExp(condition, then, otherwise):
            return _if_then_else(condition, then, otherwise), _OPEN_ENDED
        case ast.Lambda(ast.arguments(args=parameters), body):
            names = ", ".join(parameter.arg for parameter in parameters)
            return f"{names} ↦ {formula(body)}", _OPEN_ENDED
        case ast.Tuple(items):
            return f"({_listed(items)})", _ATOM
        case ast.List(items):
            return f"⟨{_listed(items)}⟩", _ATOM
        case ast.Dict(keys, values):
            return "{" + ", ".join(map(_entry, keys, values)) + "}", _ATOM
        case ast.GeneratorExp(item, [loop]) | ast.ListComp(item, [loop]):
            return f"⟨{formula(item)} | {_domain(loop)}⟩", _ATOM
        case ast.Call(ast.Name(name), arguments, []):
            return _call(name, arguments)
        case ast.Call(ast.Attribute(table, "get"), [key, default], []):
            return f"{formula(table)}[{formula(key)}] or else {formula(default)}", _OPEN_ENDED
        case ast.Call(function, arguments, fields):
            parts = [*map(formula, arguments), *map(_field, fields)]
            return f"{formula(function, _ATOM)}({', '.join(parts)})", _ATOM
    raise NotImplementedError(f"no notation for {ast.unparse(node)}")


def _call(name: str, arguments: Sequence[ast.expr]) -> tuple[str, int]:
    match name, arguments:
        case _, [ast.GeneratorExp(item, [loop])] if name in _QUANTIFIERS:
            return f"{_QUANTIFIERS[name]} {_domain(loop)}: {formula(item)}", _OPEN_ENDED
        case (("And" | "Or"), [ast.Starred(conditions)]):
            return f"{'⋀' if name == 'And' else '⋁'}{formula(conditions, _ATOM)}", _ATOM
        case _ if name in _CONNECTIVES:
            parts = [_operand(name, part) for part in arguments]
            return f" {_CONNECTIVES[name]} ".join(parts), _CONNECTIVE
        case "Equal", [left, right]:
            return _expression(ast.Compare(left, [ast.Eq()], [right]))
        case "Mod", [number, divisor]:
            return f"{formula(number, _ATOM)} mod {formula(divisor, _ATOM)}", _RELATION
        case "Not", [condition]:
            return f"¬{formula(condition, _ATOM)}", _ATOM
        case (("If" | "Choose"), [condition, then, otherwise]):
            return _if_then_else(condition, then, otherwise), _OPEN_ENDED
        case "At", [items, index]:
            return f"{formula(items, _ATOM)}[{formula(index)}]", _ATOM
        case "Put", [items, index, value]:
            return f"{formula(items, _ATOM)}[{formula(index)} ← {formula(value)}]", _ATOM
        case "Below", [value, limit]:
            return f"0 ≤ {formula(value, _SUM)} < {formula(limit, _SUM)}", _RELATION
        case "Count", [conditions]:
            return f"#{formula(conditions, _ATOM)}", _ATOM
        case "len", [items]:
            return f"|{formula(items)}|", _ATOM
        case "tuple", [items]:
            return _expression(items)
        case "range", [stop]:
            return f"[0, {formula(stop)})", _ATOM
        case "range", [start, stop]:
            return f"[{formula(start)}, {formula(stop)})", _ATOM
    return f"{name}({_listed(arguments)})", _ATOM


def _operand(connective: str, node: ast.expr) -> str:
    """A starred list of conditions is joined by the same connective."""
    if isinstance(node, ast.Starred):
        text, _ = _call(connective, [node])
        return text
    return formula(node, _RELATION)


def _domain(loop: ast.comprehension) -> str:
    """What a quantifier or a sequence ranges over."""
    match loop:
        case ast.comprehension(
            ast.Tuple([index, item]), ast.Call(ast.Name("enumerate"), [items]), []
        ):
            return f"{formula(item)} at {formula(index)} in {formula(items)}"
        case ast.comprehension(item, items, []):
            return f"{formula(item)} ∈ {formula(items)}"
    raise NotImplementedError(f"no notation for {ast.unparse(loop)}")


def _if_then_else(condition: ast.expr, then: ast.expr, otherwise: ast.expr) -> str:
    question = f"if {formula(condition, _CONNECTIVE)}"
    return f"{question} then {formula(then, _CONNECTIVE)} else {formula(otherwise)}"


def _name(name: str) -> str:
    return _SHORT_NAMES.get(name, name)


def _field(field: ast.keyword) -> str:
    return f"{field.arg} = {formula(field.value)}"


def _entry(key: ast.expr, value: ast.expr) -> str:
    return f"{formula(key)} ↦ {formula(value)}"


def _listed(nodes: Iterable[ast.expr]) -> str:
    return ", ".join(map(formula, nodes))


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line for line in lines]
