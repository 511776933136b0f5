"""The page of the specifications, written from each game's ``spec.py``.

Docstrings become prose, and the bodies of functions become ``formulas``.
"""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from html import escape

from proofs.bella import induction as bella_induction
from proofs.catalogue import BELLA, KOTA, SPECS
from proofs.kota import history
from proofs.kota import induction as kota_induction
from ruledocs import formulas
from ruledocs.evidence import Piece, evidence_links, specification_pieces
from ruledocs.markup import block, bullets, folded, heading, html, links

# The rules can be understood without these sections, so they are closed at first.
_FOLDED = {
    "Refusals": "The reason and details of each refusal",
    "Events": "The events of each action",
}
# The functions that together say when a state is sound.
_INVARIANT_FUNCTIONS = {
    KOTA: (
        kota_induction.core_invariant,
        kota_induction.placed_in_order,
        kota_induction.accounted,
        history.coherent,
    ),
    BELLA: (
        bella_induction.whole_invariant,
        bella_induction.core_invariant,
        bella_induction.pile_is_taken,
        bella_induction.conserved,
    ),
}


def specification(game_id: str) -> Iterator[str]:
    source = inspect.getsource(SPECS[game_id])
    yield inspect.getdoc(SPECS[game_id])
    # A comment line "## Title" begins each section. What comes before the first is left out.
    _preamble, *titles_and_code = re.split(r"(?m)^## (.*)\n", source)
    for title, code in zip(titles_and_code[::2], titles_and_code[1::2], strict=True):
        yield heading(title, "~")
        paragraphs = _section(game_id, code)
        if title in _FOLDED:
            yield folded(_FOLDED[title], *paragraphs)
        else:
            yield from paragraphs
    yield folded("The same in Python", block("code-block:: python", source))


def _section(game_id: str, code: str) -> Iterator[str]:
    pieces = {piece.name: piece for piece in specification_pieces(game_id)}
    lines = code.splitlines()
    constants = []
    for node in ast.parse(code).body:
        if isinstance(node, ast.ClassDef):
            yield from _record(node, lines)
        elif isinstance(node, ast.FunctionDef):
            yield from _definition(node, lines, pieces.get(node.name))
        elif ast.unparse(node.targets[0]).isupper():  # a constant, and not a type alias
            (constant,) = formulas.statements([node])
            comment = _comment(node, lines)
            constants.append(f"{constant}   ({comment})" if comment else constant)
    if constants:
        yield _formula(constants)


def _definition(function: ast.FunctionDef, lines: list[str], piece: Piece | None) -> Iterator[str]:
    """A function as prose and a formula. One that states a clause has an anchor and links."""
    clause_ids = re.findall(r"\w+\.\w+\.[\w-]+", _comment(function, lines))
    prose = f"{ast.get_docstring(function)} {links(clause_ids)}"
    formula = _formula(formulas.definition(function))
    if piece is None:
        yield from (prose, formula)
        return
    permalink = f":ref:`¶ <{piece.anchor}>`"
    evidence = evidence_links(piece.clauses, except_anchor=piece.anchor)
    yield f".. anchor:: {piece.anchor}"
    yield block("container:: definition", f"{prose} {permalink}", formula, evidence)


def _record(record: ast.ClassDef, lines: list[str]) -> Iterator[str]:
    fields = [node for node in record.body if isinstance(node, ast.AnnAssign)]
    names = ", ".join(f"``{field.target.id}``" for field in fields)
    title = f"**{record.name}** ({names})" if names else f"**{record.name}**"
    yield f"{title}. {ast.get_docstring(record)}"
    comments = {field.target.id: _comment(field, lines) for field in fields}
    yield bullets(f"``{name}``: {comment}" for name, comment in comments.items() if comment)


def _comment(node: ast.stmt, lines: list[str]) -> str:
    """The comment on a statement's first line."""
    return lines[node.lineno - 1].partition("  # ")[2]


def _formula(lines: Iterable[str]) -> str:
    rows = "".join(f"<div>{escape(line)}</div>" for line in lines)
    return html(f'<div class="formula">{rows}</div>')


def soundness(game_id: str) -> Iterator[str]:
    sources = map(inspect.getsource, _INVARIANT_FUNCTIONS[game_id])
    yield folded("The invariant in Python", block("code-block:: python", *sources))


WRITERS = (specification, soundness)
