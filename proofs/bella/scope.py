"""The boards on which Bella Blümchen's shipped functions are proved.

``on_all_boards`` declares a proof that is run twice: on small boards, which is quick and the
default, and on all boards that the library takes.
"""

from functools import partial

import z3

from flowerrules import bella_bluemchen as bella
from proofs.bella.theorems import BOARD_LIMITS, COVERED_BOARDS, SMALL_LIMITS
from proofs.bella.values import Table
from proofs.bridge.scope import Scope
from proofs.bridge.shipped import Proof, proof
from proofs.prover.terms import Condition

on_all_boards = partial(
    proof,
    instances=BOARD_LIMITS,
    by_default=lambda limits: limits == SMALL_LIMITS,
    covers=f"{COVERED_BOARDS}; every sound state",
    describe_instance=lambda limits: "up to {} players, {} squares, {} sides and {} dots".format(
        *limits
    ),
)
VALUE = z3.Int("value")  # any face or square that an action names
VIEW_CLAUSE = "bella.view.public"


def open_scope(
    this_proof: Proof, table: Table, *premises: Condition, is_linear: bool = True
) -> Scope:
    """A scope with the table's premises and ``premises``.

    Pass ``is_linear=False`` if the proof needs the remainder of a division by an unknown.
    """
    limits = table.spec_state.rules.limits
    return Scope(
        bella,
        this_proof.id,
        [*table.premises, *premises],
        bound=max(limits.players, limits.ring, limits.dots),
        likely=table.likely,
        is_linear=is_linear,
    )
