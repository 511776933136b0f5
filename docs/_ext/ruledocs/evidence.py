"""What stands behind each clause: its functions, tests, specification and theorems.

Each of them has an anchor, and links to all the others.
"""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from flowerrules import clauses
from proofs.catalogue import CHECKS
from proofs.prover.checks import SPECS
from ruledocs.markup import block, bullets, folded, heading, links
from tools import citations as scan

_IDS = [clause.id for clause in clauses(house_rules=True)]


class Piece(NamedTuple):
    kind: str
    anchor: str
    name: str
    clauses: tuple[str, ...]
    place: str = ""
    source: str = ""


def _cited(kind: str, citations: Iterable[scan.Citation]) -> Iterator[Piece]:
    by_function: dict[str, list[scan.Citation]] = {}
    for citation in citations:
        by_function.setdefault(citation.function, []).append(citation)
    for function, own in by_function.items():
        anchor = re.sub(r"\.py::|/", ".", function).removeprefix("flowerrules.")
        ids, name = tuple(each.id for each in own if each.id in _IDS), anchor.rpartition(".")[2]
        if ids:
            yield Piece(kind, f"code.{anchor}", name, ids, function, own[0].source)


def _specified(game_id: str) -> Iterator[Piece]:
    """The whole specification, cut at each function that names a clause."""
    source = inspect.getsource(SPECS[game_id])
    lines, prefix, cuts = source.splitlines(), game_id.partition("-")[0], {0: "definitions"}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and _named_in(
            lines[node.lineno - 1 : node.end_lineno]
        ):
            cuts[node.lineno - 1] = node.name
    for (start, name), end in zip(cuts.items(), [*list(cuts)[1:], None], strict=True):
        own = lines[start:end]
        yield Piece(
            "Specified in", f"spec.{prefix}.{name}", name, _named_in(own), "", "\n".join(own)
        )


def _named_in(lines: list[str]) -> tuple[str, ...]:
    found = re.findall(r"(?:kota|bella)\.[a-z]+\.[a-z-]+", "\n".join(lines))
    return tuple(id for id in dict.fromkeys(found) if id in _IDS)


@cache
def _pieces() -> list[Piece]:
    return [
        *_cited("Implemented by", scan.deciding()),
        *_cited("Tested by", scan.in_tests()),
        *(piece for game_id in SPECS for piece in _specified(game_id)),
        *(Piece("Theorems:", c.id, c.id.split(".", 1)[1], c.clauses) for c in CHECKS),
    ]


def behind(ids: Iterable[str], besides: str = "") -> str:
    """Links to all that is about these clauses."""
    wanted, kinds = set(ids), {}
    for piece in _pieces():
        if wanted.intersection(piece.clauses) and piece.anchor != besides:
            kinds.setdefault(piece.kind, []).append(f":ref:`{piece.name} <{piece.anchor}>`")
    lines = bullets(f"{kind} {', '.join(found)}" for kind, found in kinds.items())
    return (
        folded("Code, tests and theorems", block("container:: no-search", lines)) if kinds else ""
    )


def _listing(kind: str, game_id: str) -> Iterator[str]:
    prefix = game_id.partition("-")[0]
    for piece in _pieces():
        if piece.kind == kind and (piece.clauses or piece.anchor.split(".")[1:])[0].startswith(
            prefix
        ):
            yield heading(f"``{piece.name}``", "~", piece.anchor)
            about = [links(piece.clauses), f"``{piece.place}``" if piece.place else ""]
            if any(about):
                yield block("container:: source", " · ".join(filter(None, about)))
            yield block("code-block:: python", piece.source.rstrip())
            yield behind(piece.clauses, besides=piece.anchor)


def functions(game_id: str) -> Iterator[str]:
    return _listing("Implemented by", game_id)


def tests(game_id: str) -> Iterator[str]:
    return _listing("Tested by", game_id)


def specification(game_id: str) -> Iterator[str]:
    return _listing("Specified in", game_id)


WRITERS = (functions, tests, specification)
