# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""Whether Bella Blümchen ends, computed exactly from the specification.

Once no flower is face down, all that matters is where Bella stands and which squares have a
pile. An ``Endgame`` is such a pair. It is *safe* if a pile is left and, for every face, some legal
move leads to a safe endgame. Players can go on for ever exactly from the safe endgames.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from types import ModuleType
from typing import NamedTuple

from flowerrules.core.limits import MAX_SQUARES
from proofs.bella.spec import BELLA, Counts, Rules, State
from proofs.prover.checks import (
    COMPUTED,
    SpecFault,
    check,
    checks_in,
    first_failing_clause,
    in_words,
    refute_unless_equal,
)

DEFAULT_RING = 8
DEFAULT_COPIES = 3  # the flowers of each square
# With the default die, the game must end on the ``ENDING_RINGS``. On the ``DODGING_RINGS``, players
# of the variation can dodge the last pile for ever. Each ring is given by its number of squares.
OTHER_ENDING_RINGS = (2, 4)
ENDING_RINGS = (*OTHER_ENDING_RINGS, DEFAULT_RING)
DODGING_RINGS = [ring for ring in range(2, MAX_SQUARES + 1) if ring not in ENDING_RINGS]
DEFAULT_DIE = (1, 2, 3, 4, 5, BELLA)
EVEN_DIE = (2, 4, BELLA)


class Endgame(NamedTuple):
    """All that matters of a state once no flower is face down."""

    square: int  # where Bella stands
    piles: frozenset[int]  # the squares that have a pile


def die_text(die: Sequence[int]) -> str:
    return "-".join("Bella" if face == BELLA else str(face) for face in die)


def board(
    spec: ModuleType, ring: int, copies: int, die: Sequence[int], either_direction: bool
) -> Rules:
    """A board for two players, with ``copies`` flowers for each square."""
    return spec.Rules(
        limits=spec.LIMITS,
        players=2,
        ring=ring,
        copies=lambda square: copies,
        sides=len(die),
        die=die.__getitem__,
        either_direction=either_direction,
        may_stay=True,
        reveal_after_miss=True,
    )


def safe_endgames(
    spec: ModuleType, rules: Rules, layouts: Sequence[frozenset[int]]
) -> set[Endgame]:
    """The safe endgames with these layouts. A layout is the set of the squares that have a pile.

    This starts from all such endgames, and strikes out unsafe ones until none is left to strike.
    No layout may be empty. Taking the last pile then never leads to a safe endgame.
    """
    squares = range(rules.ring)
    die = [face for _, face in spec.faces(rules)]
    safe = {Endgame(square, piles) for square, piles in product(squares, layouts)}

    @cache
    def targets(square: int, face: int) -> list[int]:
        return [
            target
            for target in squares
            if not first_failing_clause(spec.move_guards(rules, square, face, target))
        ]

    def can_stay_safe(endgame: Endgame, face: int) -> bool:
        return any(
            Endgame(target, endgame.piles - {target}) in safe
            for target in targets(endgame.square, face)
        )

    while True:
        still_safe = {
            endgame for endgame in safe if all(can_stay_safe(endgame, face) for face in die)
        }
        if still_safe == safe:
            return safe
        safe = still_safe


def play_to_last_pile(spec: ModuleType, rules: Rules, final_square: int) -> State:
    """Play a legal game until only square 0 has a pile and Bella stands on ``final_square``."""
    squares = range(rules.ring)
    face_down = [square for square in squares for _ in range(rules.copies(square))]

    def other_piles(state: State) -> list[int]:
        return [square for square in squares[1:] if state.up(square)]

    def has_arrived(state: State) -> bool:
        if state.step != spec.ROLL or state.square != final_square:
            return False
        return not other_piles(state) and not any(map(state.down, squares))

    def tabulated(counts: Counts) -> Counts:
        return tuple(map(counts, squares)).__getitem__

    state = spec.start(rules, square=0, first=0, one=face_down.pop(0), other=face_down.pop(0))
    while not has_arrived(state):
        if state.step == spec.ROLL:
            value = BELLA
        elif state.step == spec.MOVE:
            value = min(other_piles(state), default=final_square)
        else:
            value = face_down.pop(0)
        action = spec.Action(state.step, value)
        refute_unless_equal(
            first_failing_clause(spec.guards(state, spec.to_act(state), action)),
            None,
            state,
            action,
        )
        state = spec.effect(state, action)
        # Store the counts. Otherwise each look-up would go back through the whole game.
        state = state._replace(up=tabulated(state.up), down=tabulated(state.down))
    return state


@check(
    "bella.ending.almost-surely",
    COMPUTED,
    statement="The default game and its variation end with probability 1, whatever the players "
    f"do. So do both on rings of {in_words(OTHER_ENDING_RINGS)} squares with the default die.",
    formula=(
        "Safe = νX. {(q, U): U ≠ ∅ ∧ ∀face ∃ legal t: (t, U − {t}) ∈ X}",
        "Safe = ∅",
    ),
    clauses="end.all-taken setup.die move.dots move.free variation.direction",
    covers=f"every square for Bella and every set of piles, on rings of {in_words(ENDING_RINGS)} "
    f"squares with the die {die_text(DEFAULT_DIE)}; base game and variation; the other switches "
    "at their defaults",
    prose="Each turn reveals a flower until none is face down (bella.theorem.turns). After that "
    "only Bella's square and the squares with a pile matter (bella.theorem.moves and "
    "bella.theorem.taking), however many play. The fixed point strikes out all k such pairs. "
    "Each has a face after which every legal move ends the game or leads to a pair struck out "
    "earlier. So any k turns end the game with probability at least 6⁻ᵏ, and it ends with "
    "probability 1.",
    planted=[
        SpecFault(
            "a player may stand still", "Or(forward, back)", "Or(forward, back, target == square)"
        )
    ],
)
def ends_almost_surely(spec: ModuleType) -> None:
    for ring, either_direction in product(ENDING_RINGS, (False, True)):
        rules = board(spec, ring, DEFAULT_COPIES, DEFAULT_DIE, either_direction)
        layouts = []
        for pile_count in range(1, ring + 1):
            layouts += map(frozenset, combinations(range(ring), pile_count))
        refute_unless_equal(safe_endgames(spec, rules, layouts), set(), rules)


@check(
    "bella.ending.need-not",
    COMPUTED,
    statement="On other boards the players can dodge the last pile for ever: with the default "
    f"die, in the variation, on every ring but those of {in_words(ENDING_RINGS)} squares; and "
    f"with the die {die_text(EVEN_DIE)}, even in the base game.",
    formula=("∃q: (q, {0}) ∈ Safe, and some legal game gets there",),
    clauses="end.all-taken setup.die move.dots move.free variation.direction",
    covers=f"two players; {len(DODGING_RINGS)} rings of up to {MAX_SQUARES} squares with one "
    f"flower each, and the default meadow with the die {die_text(EVEN_DIE)}",
    prose="The game that reaches a safe pair is finite, so its rolls and reveals have a "
    "probability above 0. From there the players always pick a move that stays safe.",
    planted=[SpecFault("the variation has no way back", "Or(forward, back)", "forward")],
)
def need_not_end(spec: ModuleType) -> None:
    last_pile = frozenset({0})
    boards = [board(spec, ring, 1, DEFAULT_DIE, either_direction=True) for ring in DODGING_RINGS]
    boards.append(board(spec, DEFAULT_RING, DEFAULT_COPIES, EVEN_DIE, either_direction=False))
    for rules in boards:
        refute_unless_equal(first_failing_clause(spec.rules_guards(rules)), None, rules)
        safe = safe_endgames(spec, rules, [last_pile])
        # Bella must stop on another square than 0, since moving there would take the last pile.
        safe_squares = [endgame.square for endgame in safe if endgame.square != 0]
        refute_unless_equal(bool(safe_squares), True, rules)
        state = play_to_last_pile(spec, rules, min(safe_squares))
        piles = frozenset(filter(state.up, range(rules.ring)))
        refute_unless_equal(Endgame(state.square, piles) in safe, True, state)


CHECKS = checks_in(globals())
