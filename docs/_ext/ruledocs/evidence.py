"""What stands behind each clause: its functions, tests, specification and theorems.

Each of them has an anchor, and links to all the others.
"""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from flowerrules import clauses
from proofs.catalogue import CHECKS, SPECS
from ruledocs.markup import block, bullets, clause_prefix, folded, heading, links
from tools import citations as scan

_CLAUSE_IDS = [clause.id for clause in clauses(house_rules=True)]
_IMPLEMENTED_BY = "Implemented by"
_TESTED_BY = "Tested by"


class Piece(NamedTuple):
    """A function, a test, a part of a specification or a theorem."""

    lead_in: str  # the words before a link to it, such as "Tested by"
    anchor: str
    name: str
    clauses: tuple[str, ...]
    place: str = ""  # its file and function
    source: str = ""


def _citing_pieces(lead_in: str, citations: Iterable[scan.Citation]) -> Iterator[Piece]:
    by_function: dict[str, list[scan.Citation]] = {}
    for citation in citations:
        by_function.setdefault(citation.function, []).append(citation)
    for function, its_citations in by_function.items():
        # A library function has a dotted name. A test's "folder/module.py::name" is made into one.
        anchor = re.sub(r"\.py::|/", ".", function).removeprefix("flowerrules.")
        name = anchor.rpartition(".")[2]
        ids = tuple(citation.id for citation in its_citations if citation.id in _CLAUSE_IDS)
        if ids:
            yield Piece(lead_in, f"code.{anchor}", name, ids, function, its_citations[0].source)


def specification_pieces(game_id: str) -> Iterator[Piece]:
    """The functions of the specification that name a clause."""
    source = inspect.getsource(SPECS[game_id])
    lines = source.splitlines()
    for node in ast.parse(source).body:
        ids = _clause_ids_in(lines[node.lineno - 1 : node.end_lineno])
        if isinstance(node, ast.FunctionDef) and ids:
            anchor = f"spec.{clause_prefix(game_id)}.{node.name}"
            yield Piece("Specified in", anchor, node.name, ids)


def _clause_ids_in(lines: list[str]) -> tuple[str, ...]:
    candidates = re.findall(r"(?:kota|bella)\.[a-z]+\.[a-z-]+", "\n".join(lines))
    return tuple(id for id in dict.fromkeys(candidates) if id in _CLAUSE_IDS)


@cache
def _pieces() -> list[Piece]:
    in_library = scan.deciding()  # the clauses that the games' functions cite or refuse by
    return [
        *_citing_pieces(_IMPLEMENTED_BY, in_library),
        *_citing_pieces(_TESTED_BY, scan.in_tests()),
        *(piece for game_id in SPECS for piece in specification_pieces(game_id)),
        *(
            Piece("Theorems:", check.id, check.id.partition(".")[2], check.clauses)
            for check in CHECKS
        ),
    ]


def evidence_links(ids: Iterable[str], except_anchor: str = "") -> str:
    """Links to every piece that is about these clauses, except the one at ``except_anchor``."""
    wanted = set(ids)
    by_lead_in: dict[str, list[Piece]] = {}
    for piece in _pieces():
        if wanted.intersection(piece.clauses) and piece.anchor != except_anchor:
            by_lead_in.setdefault(piece.lead_in, []).append(piece)
    if not by_lead_in:
        return ""
    lines = bullets(f"{lead_in} {_links_to(pieces)}" for lead_in, pieces in by_lead_in.items())
    return folded("Code, tests and theorems", block("container:: no-search", lines))


def _links_to(pieces: list[Piece]) -> str:
    """A list of links. Where two functions have one name, each is shown with its module."""
    uses = Counter(piece.name for piece in pieces)
    refs = []
    for piece in pieces:
        module_and_name = ".".join(piece.anchor.split(".")[-2:])
        label = piece.name if uses[piece.name] == 1 else module_and_name
        refs.append(f":ref:`{label} <{piece.anchor}>`")
    return ", ".join(refs)


def _listing(lead_in: str, game_id: str) -> Iterator[str]:
    for piece in _pieces():
        if piece.lead_in != lead_in or not piece.clauses[0].startswith(clause_prefix(game_id)):
            continue
        yield heading(f"``{piece.name}``", "~", piece.anchor)
        yield block("container:: source", f"{links(piece.clauses)} · ``{piece.place}``")
        yield block("code-block:: python", piece.source.rstrip())
        yield evidence_links(piece.clauses, except_anchor=piece.anchor)


def functions(game_id: str) -> Iterator[str]:
    return _listing(_IMPLEMENTED_BY, game_id)


def tests(game_id: str) -> Iterator[str]:
    return _listing(_TESTED_BY, game_id)


WRITERS = (functions, tests)
