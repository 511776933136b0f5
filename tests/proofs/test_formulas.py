# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""The page of the specifications prints their code faithfully, and in the rulebooks' order."""

import ast
import inspect
import re
import runpy

import pytest

import flowerrules
from proofs.catalogue import SPECS
from tools import ROOT

FORMULAS = runpy.run_path(ROOT / "docs/_ext/ruledocs/formulas.py")  # its package needs Sphinx


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("Or(a > b, And(a == b, c >= d))", "a > b ∨ (a = b ∧ c ≥ d)"),
        ("Not(Or(a, b))", "¬(a ∨ b)"),
        ("Implies(And(a, Not(b)), c)", "(a ∧ ¬b) ⇒ c"),
        ("a - (b - c) * d - (e + f)", "a − (b − c) · d − (e + f)"),
        ("a == Mod(b + 1, c)", "a = ((b + 1) mod c)"),
        ("If(a, 1, 0) + b", "(if a then 1 else 0) + b"),
        ("And(Or(f(x) for x in xs), b)", "(∃ x ∈ xs: f(x)) ∧ b"),
        ("Sum(x for x in xs) + 1", "(Σ x ∈ xs: x) + 1"),
        ("And(a, *rest)", "a ∧ ⋀rest"),
        ("Count(x > i for i, x in enumerate(xs))", "#⟨x > i | x at i in xs⟩"),
        ("Put(state.held, state.rules.players, At(xs, 0))", "s.held[r.players ← xs[0]]"),
    ],
)
def test_a_formula_keeps_the_structure_of_its_code(code, expected):
    assert FORMULAS["formula"](ast.parse(code, mode="eval").body) == expected


@pytest.mark.parametrize("body", ["while a: pass", "return [x for x in a if x]", "return a or b"])
def test_code_without_a_notation_is_an_error(body):
    (function,) = ast.parse(f"def f(a): \n {body}").body
    with pytest.raises(NotImplementedError, match="no notation for"):
        FORMULAS["definition"](function)


@pytest.mark.parametrize("game", SPECS)
def test_every_function_has_prose_and_a_formula(game):
    for node in ast.parse(inspect.getsource(SPECS[game])).body:
        if isinstance(node, ast.FunctionDef):
            assert ast.get_docstring(node), node.name
            assert FORMULAS["definition"](node)[0].startswith(f"{node.name}(")


@pytest.mark.parametrize("game", SPECS)
def test_the_functions_follow_the_order_of_the_clauses(game):
    ids = [clause.id for clause in flowerrules.clauses(house_rules=True)]
    labels = re.findall(r"(?m)^def .*  # ([\w.-]+)", inspect.getsource(SPECS[game]))
    assert labels
    assert labels == sorted(labels, key=ids.index)
