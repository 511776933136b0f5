"""Where the library's Bella Blümchen is held against the specification."""

from itertools import combinations_with_replacement, product
from random import Random

from flowerrules import bella_bluemchen as bella
from tests.proofs.bella_model import BellaBridge, real_rules, rules_model
from tests.proofs.bella_spec import BELLA, Rules
from tests.proofs.bella_theorems import BOARDS, conserved, die_text, sound
from tests.proofs.bridge import COMPARED, built, machine_states
from tests.proofs.checks import (
    EXHAUSTIVE,
    RANDOM,
    LibraryFault,
    SpecFault,
    agree,
    check,
    checks_in,
    listed,
    met,
    refusal,
)

LIBRARY = "flowerrules.bella_bluemchen"
PLAY_CLAUSES = (
    "turn.order turn.steps die.faces move.dots move.free take.pile take.miss reveal.due "
    "reveal.face-down end.all-taken end.highest-tower variation.direction"
)
SWITCHES = list(product((False, True), repeat=3))
MOST_PLAYERS, MOST_SQUARES, MOST_DOTS = 26, 9, 6
SMALL = ((2, (3, 1, 1), (1, 1, 5, BELLA)), (3, (2, 0, 1), (3, 4)))
DRAWS, GAMES, CROWD = 1000, 3, 24


def small_rules():
    return [Rules(*board, *switches) for board in SMALL for switches in SWITCHES]


def starts(spec, r):
    """Each set-up on these rules and just beyond them, with the specification's start or None."""
    squares = range(len(r.copies) + 1)
    for choices in product(squares, range(r.players + 1), squares, squares):
        allowed = met(spec.start_guards(r, *choices))
        yield choices, spec.start(r, *choices) if allowed else None


def set_up(rules, square, first, *revealed):
    return built(bella.set_up, rules, square=square, first=first, revealed=revealed)


@check(
    "bella.bridge.rules",
    EXHAUSTIVE,
    statement="The library and the specification have the same defaults, and allow the same "
    "numbers of players, meadows and dice.",
    clauses="setup.players setup.meadow setup.die",
    scope=f"0 to {MOST_PLAYERS} players; up to 3 squares with up to 2 flowers each; rings of up "
    f"to {MOST_SQUARES} with every die of up to 3 faces, each Bella or 0 to {MOST_DOTS} dots",
    planted=[
        SpecFault("specification: 25 may play", "r.players <= 24", "r.players <= 25"),
        LibraryFault("library: any die will do", f"{LIBRARY}.board.require_reach", lambda *_: None),
    ],
)
def rules(spec):
    default, faces = spec.default(2), (BELLA, *range(MOST_DOTS + 1))
    agree(rules_model(bella.Rules(2)), default)
    dice = [die for n in range(4) for die in combinations_with_replacement(faces, n)]
    rings = [(1,) * n for n in range(2, MOST_SQUARES + 1)]
    for r in (
        *(default._replace(players=n) for n in range(MOST_PLAYERS + 1)),
        *(default._replace(copies=c) for n in range(4) for c in product(range(3), repeat=n)),
        *(default._replace(copies=ring, die=die) for ring in rings for die in dice),
    ):
        found = built(real_rules, r)
        agree(found and rules_model(found), None if refusal(spec.rules_guards(r)) else r, r)


@check(
    "bella.bridge.set-up",
    EXHAUSTIVE,
    statement="set_up accepts the same squares, first players and pairs of flowers as the "
    "specification, and starts the game alike.",
    clauses="setup.square setup.first setup.flowers",
    scope="every set-up, and those one beyond each range, on the default board with three "
    f"players and on the meadows {listed(copies for _, copies, _ in SMALL)}",
    planted=[
        SpecFault("specification: one flower is turned twice", "<= r.copies[q]", "<= 2"),
        LibraryFault("library: seat 0 always begins", f"{LIBRARY}.positions.seat_at", lambda *_: 0),
    ],
)
def set_ups(spec):
    bridge = BellaBridge(spec)
    for r in (spec.default(3), *small_rules()):
        real = real_rules(r)
        for choices, start in starts(spec, r):
            found = set_up(real, *choices)
            agree(found and bridge.model(found), start, choices)


@check(
    "bella.bridge.new-game",
    RANDOM,
    statement="new_game gives each start of the specification, and nothing else.",
    clauses="setup.square setup.first setup.flowers",
    scope=f"{DRAWS:,} draws on each of the meadows {listed(copies for _, copies, _ in SMALL)}",
    planted=[
        SpecFault("specification: Bella starts on square 0", "State(r, square,", "State(r, 0,"),
        LibraryFault("library: Bella starts on square 0", f"{LIBRARY}.setup.below", lambda *_: 0),
    ],
)
def new_games(spec):
    bridge, rng = BellaBridge(spec), Random(0)
    for board in SMALL:
        r = Rules(*board, *SWITCHES[0])
        real = real_rules(r)
        drawn = {bridge.model(bella.new_game(real, rng)) for _ in range(DRAWS)}
        agree(drawn, {start for _, start in starts(spec, r) if start})


@check(
    "bella.bridge.three-squares",
    EXHAUSTIVE,
    statement=f"In every state of these small games, both sides agree on the odds, {COMPARED}.",
    clauses=PLAY_CLAUSES,
    scope="every set-up and line of play, with all three switches on and off: "
    + listed(f"{n} players on the meadow {c} with the die {die_text(d)}" for n, c, d in SMALL),
    planted=[
        SpecFault("specification: a tie has no winner", "mine >= other", "mine > other"),
        SpecFault(
            "specification: each kind is as likely",
            "At(s.down, action.value), sum(s.down)",
            "1, Count(left > 0 for left in s.down)",
        ),
        LibraryFault(
            "library: a miss always turns a flower",
            f"{LIBRARY}.turn._is_reveal_due",
            lambda state, taken: any(state.face_down),
        ),
    ],
)
def three_squares(spec):
    bridge = BellaBridge(spec)
    for r in small_rules():
        real = real_rules(r)
        bridge.compare_whole_games([set_up(real, *c) for c, start in starts(spec, r) if start])
    bridge.require_every_verdict()


@check(
    "bella.bridge.full-games",
    RANDOM,
    statement="In the states of full games from the state machine, both sides agree on the odds, "
    f"{COMPARED}. Each state also meets the invariant of the proofs.",
    clauses=PLAY_CLAUSES,
    scope=f"{GAMES} games each: the default board with every setting of the three switches, and "
    f"with {CROWD} players; the variation on the {len(BOARDS)} boards of the proofs. Every roll, "
    "move and reveal is tried",
    planted=[
        SpecFault("specification: Bella walks backwards", "(square + face)", "(square - face)"),
        LibraryFault(
            "library: the game ends with the supply",
            f"{LIBRARY}.turn.all_taken",
            lambda face_up, face_down: not any(face_down),
        ),
    ],
)
def full_games(spec):
    bridge, default = BellaBridge(spec), spec.default(3)
    for r in (
        *(Rules(*default[:3], *switches) for switches in SWITCHES),
        spec.default(CROWD),
        *(Rules(b.players, (2,) * b.squares, b.die, True, True, True) for b in BOARDS),
    ):
        for state in machine_states("BellaMachine", real_rules(r), GAMES):
            bridge.compare(state)
            s = bridge.model(state)
            agree(sound(spec, s) and conserved(s), True, state)
    bridge.require_every_verdict()


CHECKS = checks_in(globals())
