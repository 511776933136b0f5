# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""Whether Bella Blümchen ends, computed exactly from the specification.

Once no flower is face down, all that matters is where Bella stands and which squares have a
pile. Call such a pair safe if a pile is left and, for every face, some legal move leads to a
safe pair. Players can go on for ever exactly from the safe pairs.
"""

from functools import cache
from itertools import combinations, product

from flowerrules.core.limits import MAX_SQUARES
from proofs.bella.spec import BELLA
from proofs.prover.checks import COMPUTED, SpecFault, agree, check, checks_in, listed, refusal

ENDING_RINGS = (2, 4, 8)
DODGING_RINGS = [ring for ring in range(2, MAX_SQUARES + 1) if ring not in ENDING_RINGS]
DEFAULT_DIE, EVEN_DIE = (1, 2, 3, 4, 5, BELLA), (2, 4, BELLA)


def die_text(die):
    return "-".join("Bella" if face == BELLA else str(face) for face in die)


def board(spec, ring, copies, die, either_direction):
    sizes = spec.LIMITS, 2, ring, lambda _: copies, len(die), die.__getitem__
    return spec.Rules(*sizes, either_direction, may_stay=True, reveal_after_miss=True)


def safe_pairs(spec, rules, layouts):
    """The greatest fixed point, over the given sets of squares with a pile."""
    squares, die = range(rules.ring), [face for _, face in spec.faces(rules)]

    @cache
    def targets(square, face):
        return [t for t in squares if not refusal(spec.move_guards(rules, square, face, t))]

    safe = set(product(squares, layouts))
    while True:
        kept = {
            (square, piles)
            for square, piles in safe
            if all(any((t, piles - {t}) in safe for t in targets(square, f)) for f in die)
        }
        if kept == safe:
            return safe
        safe = kept


def steer(spec, rules, goal):
    """Play a legal game until only square 0 has a pile and Bella stands on ``goal``."""
    squares = range(rules.ring)
    flowers = [q for q in squares for _ in range(rules.copies(q))]
    s = spec.start(rules, 0, 0, flowers.pop(0), flowers.pop(0))
    while (
        s.step != spec.ROLL
        or any(map(s.down, squares))
        or any(map(s.up, squares[1:]))
        or s.square != goal
    ):
        if s.step == spec.MOVE:
            value = next(filter(s.up, squares[1:]), goal)
        else:
            value = BELLA if s.step == spec.ROLL else flowers.pop(0)
        action = spec.Action(s.step, value)
        agree(refusal(spec.guards(s, spec.to_act(s), action)), None, s, action)
        s = spec.effect(s, action)
        up, down = (tuple(map(counts, squares)).__getitem__ for counts in (s.up, s.down))
        s = s._replace(up=up, down=down)  # or each count would be worked out from the start
    return s


@check(
    "bella.ending.almost-surely",
    COMPUTED,
    statement="The default game and its variation end with probability 1, whatever the players "
    f"do. So do both on rings of {listed(ENDING_RINGS[:-1])} squares with the default die.",
    formula=(
        "Safe = νX. {(q, U): U ≠ ∅ ∧ ∀face ∃ legal t: (t, U − {t}) ∈ X}",
        "Safe = ∅",
    ),
    clauses="end.all-taken setup.die move.dots move.free variation.direction",
    scope=f"every square for Bella and every set of piles, on rings of {listed(ENDING_RINGS)} "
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
def ends_almost_surely(spec):
    for ring, either_direction in product(ENDING_RINGS, (False, True)):
        rules = board(spec, ring, 3, DEFAULT_DIE, either_direction)
        layouts = [frozenset(c) for k in range(ring) for c in combinations(range(ring), k + 1)]
        agree(safe_pairs(spec, rules, layouts), set(), rules)


@check(
    "bella.ending.need-not",
    COMPUTED,
    statement="On other boards the players can dodge the last pile for ever: with the default "
    f"die, in the variation, on every ring but those of {listed(ENDING_RINGS)} squares; and "
    f"with the die {die_text(EVEN_DIE)}, even in the base game.",
    formula=("∃q: (q, {0}) ∈ Safe, and some legal game gets there",),
    clauses="end.all-taken setup.die move.dots move.free variation.direction",
    scope=f"two players; {len(DODGING_RINGS)} rings of up to {MAX_SQUARES} squares with one "
    f"flower each, and the default meadow with the die {die_text(EVEN_DIE)}",
    prose="The game that reaches a safe pair is finite, so its rolls and reveals have a "
    "probability above 0. From there the players always pick a move that stays safe.",
    planted=[SpecFault("the variation has no way back", "Or(forward, back)", "forward")],
)
def need_not_end(spec):
    last_pile = frozenset({0})
    rings = [board(spec, ring, 1, DEFAULT_DIE, either_direction=True) for ring in DODGING_RINGS]
    for rules in (*rings, board(spec, 8, 3, EVEN_DIE, either_direction=False)):
        agree(refusal(spec.rules_guards(rules)), None, rules)
        safe = safe_pairs(spec, rules, [last_pile])
        goals = [square for square, _ in safe if square != 0]
        agree(bool(goals), True, rules)
        s = steer(spec, rules, min(goals))
        piles = frozenset(filter(s.up, range(rules.ring)))
        agree((s.square, piles) in safe, True, s)


CHECKS = checks_in(globals())
