"""Rewriting a file's functions, with the same meaning, in syntax that the interpreter takes.

Operators and some methods become calls, which ``operations`` models for more types than the rules
need. Each statement stays on its line, so that a message points to the user's own text.
"""

import ast
import linecache
import operator
import re
from collections.abc import Iterable
from itertools import count
from types import CodeType, FunctionType, ModuleType

_OPERATORS = {
    ast.Sub: operator.sub,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
# Methods that the interpreter lacks. Each takes one argument, and becomes a ``call_method``.
_METHODS = {"check", "index", "difference", "intersection", "isdisjoint", "issubset", "issuperset"}
# Built-ins whose result, as it is modelled, does not depend on the order of the items.
_IGNORING_ORDER = {"all", "any", "frozenset", "len", "max", "min", "set", "sorted", "sum"}
_file_numbers = count(1)  # the interpreter caches a source by its name, so each name must be new


def in_any_order(items: Iterable) -> Iterable:
    """Marks the source of a comprehension whose order does not matter."""
    return items


def call_method(owner: object, name: str, argument: object) -> object:
    """``owner.name(argument)`` as a plain function, which ``operations`` can model."""
    return getattr(owner, name)(argument)


def places_of(view: object) -> object:
    """``view.places`` as a plain function, since it is a property and not a field."""
    return view.places


_HELPERS = (*_OPERATORS.values(), in_any_order, call_method, places_of, set, AssertionError)


def _helper_name(helper: object) -> str:
    return f"_rewritten_{helper.__name__}"


def _call(helper: object, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(_helper_name(helper), ast.Load()), list(arguments), [])


def rewritten_functions(source: bytes, module: ModuleType) -> dict[str, FunctionType]:
    """The file's top-level functions, rewritten, by name.

    They use the constants of ``module``, and call the rewritten versions of each other.
    """
    tree = ast.parse(source)
    lines_by_name = {
        node.name: node.lineno for node in tree.body if isinstance(node, ast.FunctionDef)
    }
    text = _on_original_lines(_Rewriter(tree, module).visit(tree))
    filename = f"<claims {next(_file_numbers)}>"
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    compiled = compile(text, filename, "exec", dont_inherit=True)
    codes = {code.co_name: code for code in compiled.co_consts if isinstance(code, CodeType)}

    # The interpreter follows ``module.name`` only if the module is in the function's own package.
    # So the functions pose as part of flowerrules, which lets a claim use ``kota.winners``.
    namespace = vars(module) | {"__name__": "flowerrules.claims"}
    namespace |= {_helper_name(helper): helper for helper in _HELPERS}
    functions = {}
    for name, line in lines_by_name.items():
        original = vars(module).get(name)
        code = getattr(original, "__code__", None)
        # Skip a name that a decorator or a later statement has bound to something else.
        if code and (code.co_filename, code.co_firstlineno) == (module.__file__, line):
            functions[name] = FunctionType(codes[name], namespace, name, original.__defaults__)
            functions[name].__kwdefaults__ = original.__kwdefaults__
    namespace |= functions
    return functions


def as_written(message: str, path: object) -> str:
    """One of the interpreter's messages, with the user's file in place of the rewritten one."""
    return re.sub(r"<claims \d+>", lambda _: str(path), message).replace("_rewritten_", "")


def _on_original_lines(tree: ast.Module) -> str:
    """The tree as text, with blank lines that bring each statement down to where it was."""
    text = ast.unparse(ast.fix_missing_locations(tree))
    pairs = zip(_statements(ast.parse(text)), _statements(tree), strict=True)
    original_line = {new.lineno: old.lineno for new, old in pairs}
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if line:
            next_number = len(lines) + 1
            wanted_number = original_line.get(number, next_number)
            lines += [""] * (wanted_number - next_number)
            lines.append(line)
    return "\n".join(lines) + "\n"


def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, module: ModuleType) -> None:
        self.modules = {name for name, value in vars(module).items() if type(value) is ModuleType}
        own_names = set(vars(module))  # any of these may hide a built-in
        for node in ast.walk(tree):
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()):
                    own_names.add(name)
        self.ignoring_order = _IGNORING_ORDER - own_names

    def _is_module_attribute(self, node: ast.Attribute) -> bool:
        return ast.unparse(node).partition(".")[0] in self.modules

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        if isinstance(node.value, ast.Constant):  # a docstring, which would take several lines
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        """``assert`` as ``if`` and ``raise``. The message is dropped: it raises either way."""
        fails = ast.UnaryOp(ast.Not(), self.visit(node.test))
        return ast.copy_location(ast.If(fails, [ast.Raise(_call(AssertionError))], []), node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        function = _OPERATORS.get(type(node.op))
        return _call(function, node.left, node.right) if function else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        function = _OPERATORS.get(type(node.ops[0]))
        is_chain = len(node.ops) > 1
        return _call(function, node.left, *node.comparators) if function and not is_chain else node

    def visit_Set(self, node: ast.Set) -> ast.expr:
        self.generic_visit(node)
        return _call(set, ast.Tuple(node.elts, ast.Load()))

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        members = ast.ListComp(node.elt, node.generators)
        _mark_as_unordered(members)
        return _call(set, members)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        is_property = node.attr == "places" and isinstance(node.ctx, ast.Load)
        if is_property and not self._is_module_attribute(node):
            return _call(places_of, self.visit(node.value))
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(name), [ast.GeneratorExp() | ast.ListComp() as items]):
                if name in self.ignoring_order:
                    _mark_as_unordered(items)
            case ast.Call(ast.Attribute(owner, name) as method, [argument], []):
                if name in _METHODS and not self._is_module_attribute(method):
                    return _call(call_method, owner, ast.Constant(name), argument)
        return node


def _mark_as_unordered(comprehension: ast.ListComp | ast.GeneratorExp) -> None:
    for loop in comprehension.generators:
        loop.iter = _call(in_any_order, loop.iter)
