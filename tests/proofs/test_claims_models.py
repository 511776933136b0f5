"""What the proofs of claims trust: the premises, and the models of more Python."""

from itertools import combinations, islice
from random import Random

import pytest
import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import ALL_CARDS
from proofs.bridge import replay
from proofs.claims import examples
from proofs.claims.games import bella_bluemchen, kota_bunga
from proofs.claims.kota_unknowns import index_before_play
from proofs.claims.loading import load_claims
from proofs.claims.machine import ClaimMachine
from proofs.claims.situations import CountRow, HandRow, SetRow, Situation
from proofs.claims.solving import PROOF_SECONDS, THOROUGH_SECONDS, Solver
from proofs.kota import spec
from proofs.kota.induction import any_cards, any_state
from proofs.prover.interpreter.comparing import equal
from proofs.prover.interpreter.values import (
    Record,
    Row,
    Text,
    as_symbolic,
    entries,
    in_model,
    item_at,
    length,
)
from proofs.prover.terms import And, Not


def pinned(unknown, value):
    """That an unknown value is this one, but for the names of flowers."""
    if isinstance(unknown, Text):
        return True
    if isinstance(unknown, Record):
        if unknown.cls is not type(value):
            return False
        fields = as_symbolic(value).fields
        return And(pinned(part, fields[name]) for name, part in unknown.fields.items())
    if type(value) is tuple:
        items = [pinned(item_at(unknown, index), item) for index, item in enumerate(value)]
        return And(length(unknown) == len(value), short_cuts_agree(unknown, value), *items)
    if type(value) is frozenset:
        return And(equal(there, member in value) for there, member in entries(unknown))
    return equal(unknown, value)


def short_cuts_agree(row, value):
    """That what a row knows of itself is true of this tuple."""
    if isinstance(row, CountRow):
        return row.total == sum(value)
    if isinstance(row, SetRow):
        return row.worth == kota.worth(value)
    if not isinstance(row, HandRow):
        return True
    facts = []
    for card in ALL_CARDS:
        is_there, index = row.find(card.low, card.high)
        facts.append(And(is_there, index == value.index(card)) if card in value else Not(is_there))
    return And(*facts)


def require_covered(subject, scope, steps):
    """Real steps meet all the premises, with the library's next state. So none is too strong."""
    for state, action in steps:
        values = (state, action, subject.game.apply(state, action)) if action else (state,)
        (situation,) = [
            situation
            for situation in scope(with_action=bool(action))
            if not action or situation.arguments[1].cls is type(action)
        ]
        premises = [layer() for layer in situation.layers]
        is_this = And(*map(pinned, situation.arguments, values))
        assert Solver(PROOF_SECONDS).model(premises, is_this, THOROUGH_SECONDS) is not None, values


@pytest.mark.parametrize(
    ("players", "count"),
    [(3, 4), *(pytest.param(n, 25, marks=pytest.mark.whole_scope) for n in (2, 4, 8))],
)
def test_the_premises_admit_real_steps_of_kota_bunga(players, count):
    subject = kota_bunga(players)
    steps = examples.random_steps(subject.random_start, Random(players))
    require_covered(subject, subject.whole[0], islice(steps, 0, 7 * count, 7))


def test_a_hand_closes_up_as_the_specification_says():
    """Proved for every start and size, in a hand of the most cards, whatever they are."""
    slots = spec.slots(2)
    hand = any_cards(spec, "hand", slots)
    state = any_state(spec, 2)._replace(hands=(hand, hand), held=(slots, slots), turn=0)
    for start, end in combinations(range(slots + 1), 2):
        size = end - start
        play = spec.Play(tuple(start <= slot < end for slot in range(slots)), size)
        kept = spec.effect(state, play).hands[0]
        claims = [
            spec.same_card(kept[index], hand[index_before_play(index, start, size)])
            for index in range(slots - size)
        ]
        assert Solver(PROOF_SECONDS).model([], Not(And(*claims)), THOROUGH_SECONDS) is None


def test_the_premises_admit_real_steps_of_bella_bluemchen():
    subject = bella_bluemchen(3)
    steps = examples.random_steps(subject.random_start, Random(0))
    small = (step for step in steps if len(step[0].face_up) <= 4 and len(step[0].rules.die) <= 3)
    require_covered(subject, subject.small[0], islice(small, 30))


EXPRESSIONS = [
    "a - b, abs(a), a == flag, a != b, a < b, a <= b, a > b, a >= flag, flag + flag",
    "flag & (a < b), flag | (a < b), flag ^ (a < b), sum(x > a for x in xs)",
    "set(xs) - {a}, set(xs) & {a, b}, frozenset(xs) | {a}, set(xs) ^ {a, b}",
    "set(xs) <= {a, b}, set(xs) < {a, b}, set(xs) >= {a, b}, set(xs) > {a}",
    "{a}.issubset(xs), {a, b}.issuperset(xs), {a}.isdisjoint(xs)",
    "{a, b}.difference(xs), {a, b}.intersection(xs), {x % 2 for x in set(xs)}",
    "sum(set(xs)), sum(1 for x in set(xs)), len([x for x in {a, b}]), all(x for x in set(xs))",
    "sorted(xs), sorted(set(xs)), sorted(x for x in xs if x != a), sorted(sorted(xs)), sorted(())",
    "max(xs, default=None), min(xs, default=a), max(a, b), min({a, b}), max((), default=7)",
    "max(xs)",
    "xs.index(a)",
    "[x for x in xs if x].index(a)",
    "list(reversed(xs)), list(pairwise(xs)), list(pairwise([x for x in xs if x]))",
    "list(range(len(xs))), isinstance(a, bool | int), isinstance(a, Card | Play | bool)",
    "Card(a, b), Card(a, b) < Card(2, 3), max(Card(a, b), Card(2, 3))",
    "Play([Card(2, 3), Card(a, b), Card(1, 4)]), len({Play([Card(a, b)]), Play([Card(1, 2)])})",
]


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_a_model_agrees_with_cpython(expression, tmp_path):
    path = tmp_path / "program.py"
    imports = "from itertools import pairwise\nfrom flowerrules.kota_bunga import Card, Play\n"
    path.write_text(f"{imports}def program(a, b, flag, xs):\n    return {expression}\n")
    (claim,) = load_claims(path)
    items = tuple(z3.IntVector("x", 4))
    row = Row(tuple, z3.Int("size"), len(items), lambda index: item_at(items, index))
    unknowns = (*z3.Ints("a b"), z3.Bool("flag"), row)
    machine = ClaimMachine(kota, Situation(unknowns, (), 4, 4), lambda: None)
    outcome = machine.run(claim.rewritten, *unknowns)
    rng = Random(0)
    for _ in range(30):
        xs = tuple(rng.choices(range(4), k=rng.randint(0, 4)))
        values = (rng.randint(-1, 3), rng.randint(1, 3), rng.random() < 0.5, xs)
        solver = z3.SimpleSolver()
        solver.add(*map(pinned, unknowns, values))
        assert solver.check() == z3.sat
        model = solver.model()
        faults = [fault for fault in outcome.faults if in_model(fault.when, model)]
        expected = replay.run(claim.function, values, {})
        if isinstance(expected, Exception):
            assert type(expected).__name__ in faults[0].what
        else:
            assert not faults
            found = in_model(outcome.value, model)
            assert (found, type(found)) == (expected, type(expected))
