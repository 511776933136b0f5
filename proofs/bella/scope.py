"""The boards on which Bella Blümchen's shipped functions are proved."""

from functools import partial

import z3

from flowerrules import bella_bluemchen as bella
from proofs.bella.theorems import BOARDS, SCOPE
from proofs.bella.values import face
from proofs.bridge.shipped import (
    Scope,
    proof,
)
from proofs.prover.interpreter.values import Record

on_all_boards = partial(
    proof,
    instances=BOARDS,
    by_default=lambda limits: limits == BOARDS[0],
    scope=f"{SCOPE}; every sound state",
    scope_of=lambda limits: "up to {} players, {} squares, {} sides and {} dots".format(*limits),
)
VALUE = z3.Int("value")


def scope_of(theorem, table, *premises, is_linear=True):
    limits = table.s.rules.limits
    bound = max(limits.players, limits.ring, limits.dots)
    premises = [*table.premises, *premises]
    return Scope(bella, theorem.id, premises, bound=bound, likely=table.likely, is_linear=is_linear)


def action_of(spec, kind, value):
    if kind == spec.ROLL:
        return Record(bella.Roll, {"face": face(spec, value)})
    return Record(bella.Move if kind == spec.MOVE else bella.Reveal, {"square": value})
