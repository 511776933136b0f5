"""The machines catch a wrong rule of legality, even if ``turn`` and ``choices`` agree on it."""

import inspect
from importlib import import_module

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from flowerrules.testing import BellaMachine, KotaMachine

_AGREE, _ORACLE = "legal-is-what-check-accepts", "legal-by-the-clauses"
# Texts that several faults change.
_GAP = "if stranger:"
_WORTH = "if not (number := worth(cards)):"
_FOLLOWING = "size = len(cards)"
_SETS = "    return plays\n"
_BEATS = "if beats(size, number, latest):"
_NEEDED = "table_size if shared > table_number else table_size + 1"
_SHARED = "if shared := SHARED[first][second]:"
_PASS = "None if table.trick else"
_FOLLOWS = "latest.number), PASS)"
_LEADS = "return tuple(leads)"
_ALONE = "if table.rules.opening_alone"
_FACES = "ROLLS[face] for face in dict.fromkeys(state.rules.die)"
_EITHER = "if state.rules.either_direction and"
_HIDDEN = "enumerate(state.face_down) if count"


def also_listed(selections):
    """Make ``choices`` list each of these selections from the hand that is a set and would beat."""
    return {
        _SETS: f"""    from itertools import combinations
    from .turn import worth
    more = [c for c in {selections} if worth(c) and (len(c), worth(c)) > (table_size, table_number)]
    return list(dict.fromkeys([*plays, *map(Play, more)]))
"""
    }


def not_listed(condition):
    return {_SETS: f"    return [play for play in plays if not ({condition})]\n"}


def fault(clause, turn, choices, **others):
    """The clause that is broken, and for each module its old and new texts."""
    return clause, {"turn": turn, "choices": choices, **others}


FAULTS = {
    "cards need not be adjacent": fault(
        "kota.set.adjacent",
        {_GAP: "if False:"},
        also_listed("(c for n in range(2, 10) for c in combinations(hand, n))"),
    ),
    "the ends of a hand touch": fault(
        "kota.set.adjacent",
        {_GAP: "if stranger and named != {hand[0], hand[-1]}:"},
        also_listed("[(hand[0], hand[-1])] * (held > 1)"),
    ),
    "a set has at most three cards": fault(
        "kota.lead.any-set",
        {"if not cards:": "if not cards or len(cards) > 3:"},
        not_listed("len(play.cards) > 3"),
    ),
    "no cards are a lead": fault(
        "kota.set.from-hand",
        {
            "cards = action.cards": "cards = action.cards\n"
            "    if not (cards or table.trick or table.opening): return None"
        },
        {_LEADS: "return (*leads, Play(()))"},
    ),
    "a card counts twice": fault(
        "kota.set.from-hand",
        {"cards.count(card) > 1": "cards.count(card) > 1 and cards != (card, card)"},
        also_listed("zip(hand, hand)"),
    ),
    "9/10 need not be held": fault(
        "kota.set.from-hand",
        {"if card not in held:": "if card not in held and cards != (Card(9, 10),):"},
        also_listed("[(max(ALONE),)]"),
    ),
    "any two neighbours are a set": fault(
        "kota.set.same-number",
        {_WORTH: "if not (number := worth(cards)) and len(cards) != 2:"},
        {
            _SHARED: "if table_size == 1 and not SHARED[first][second]:\n"
            f"            plays.append(Play((first, second)))\n        {_SHARED}"
        },
    ),
    "only the high numbers join a set": fault(
        "kota.hand.either-number",
        {_WORTH: "if not (number := worth(cards)) or len({c.high for c in cards}) > 1:"},
        not_listed("len({c.high for c in play.cards}) > 1"),
    ),
    "a set follows with its highest number": fault(
        "kota.set.worth",
        {_FOLLOWING: "size, number = len(cards), max(c.high for c in cards)"},
        {
            _NEEDED: "table_size if max(c.high for c in hand[start : start + table_size])"
            " > table_number else table_size + 1"
        },
    ),
    "a lone card follows with its low number": fault(
        "kota.set.lone-card",
        {_FOLLOWING: "size, number = len(cards), number if cards[1:] else cards[0].low"},
        {"card.high > table_number": "card.low > table_number"},
    ),
    "an equal number beats": fault(
        "kota.beat.higher-number",
        {_BEATS: "if beats(size, number + 1, latest):"},
        {"latest.number)": "latest.number - 1)"},
    ),
    "a number must be higher by two": fault(
        "kota.beat.higher-number",
        {_BEATS: "if beats(size, number - 1, latest):"},
        {"latest.number)": "latest.number + 1)"},
    ),
    "a higher number beats more cards": fault(
        "kota.beat.more-cards",
        {_BEATS: "if size > len(latest.cards) or number > latest.number:"},
        {"if table_size == 1:": "if True:", _NEEDED: _NEEDED.replace("table_size if", "2 if")},
    ),
    "more cards must be higher too": fault(
        "kota.beat.more-cards",
        {_BEATS: "if size >= len(latest.cards) and number > latest.number:"},
        {"else table_size + 1": "else 99"},
    ),
    "any set may follow": fault(
        "kota.trick.follow",
        {_BEATS: "if True:"},
        {"len(latest.cards), latest.number": "1, 0"},
    ),
    "any set may open": fault(
        "kota.opening.card",
        {"if table.opening:": "if False:"},
        {"if not table.opening:": "if True:"},
    ),
    "1/2 never has to open alone": fault(
        "kota.opening.card", {_ALONE: "if False"}, {_ALONE: "if False"}
    ),
    "1/2 always opens alone": fault("kota.opening.card", {_ALONE: "if True"}, {_ALONE: "if True"}),
    "the leader may pass": fault(
        "kota.lead.must-play",
        {_PASS: "None if not table.opening else"},
        {_LEADS: "return (*leads, PASS)"},
    ),
    "a lone card must be topped by whoever can": fault(
        "kota.pass.free",
        {
            _PASS: "None if table.trick"
            " and not any(beats(1, c.high, table.trick[-1]) for c in hand) else"
        },
        {
            _FOLLOWS: "latest.number), *[PASS] * "
            "(len(latest.cards) > 1 or all(c.high <= latest.number for c in hand)))"
        },
    ),
    "a 6 is on every die": fault(
        "bella.die.faces",
        {"if face not in state.rules.die:": "if face not in (*state.rules.die, 6):"},
        {_FACES: "ROLLS[face] for face in dict.fromkeys((*state.rules.die, 6))"},
    ),
    "the last face is never rolled": fault(
        "bella.die.faces",
        {"if face not in state.rules.die:": "if face not in state.rules.die[:-1]:"},
        {_FACES: _FACES.replace(".die", ".die[:-1]")},
    ),
    "a flower may be turned in place of the roll": fault(
        "bella.turn.steps",
        {"if state.step is REVEAL and": "if state.step is not MOVE and"},
        {_FACES: _FACES + "] + [REVEALS[at] for at, left in enumerate(state.face_down) if left"},
    ),
    "Bella may walk one square less": fault(
        "bella.move.dots",
        {"in (ahead, behind):": "in (ahead, behind, square_after(state, dots - 1)):"},
        {
            "return _walks(state, state.face) if": "return tuple({*_walks(state, state.face), "
            "MOVES[(state.square + state.face - 1) % len(state.face_up)]}) if"
        },
    ),
    "Bella walks counterclockwise": fault(
        "bella.move.dots",
        {"else ahead\n": "else (ahead := square_after(state, -dots))\n"},
        {"return (MOVES[ahead],)": "return (MOVES[behind],)"},
    ),
    "the variation is always played": fault(
        "bella.variation.direction",
        {"if either_way else ahead": "if True else ahead"},
        {_EITHER: "if"},
    ),
    "the variation is never played": fault(
        "bella.variation.direction",
        {"if either_way else ahead": "if False else ahead"},
        {_EITHER: "if False and"},
    ),
    "Bella may always stay": fault(
        "bella.move.free",
        {"not state.rules.may_stay": "False"},
        {"if state.rules.may_stay:": "if True:"},
    ),
    "Bella may never stay": fault(
        "bella.move.free",
        {"not state.rules.may_stay": "True"},
        {"if state.rules.may_stay:": "if False:"},
    ),
    "the Bella face misses the last square": fault(
        "bella.move.free",
        {"square >= len(meadow)": "square >= len(meadow) - 1"},
        {"MOVES[: len(state.rules.meadow)]": "MOVES[: len(state.rules.meadow) - 1]"},
    ),
    "a flower that is not face down is turned": fault(
        "bella.reveal.face-down",
        {" or not state.face_down[square]:": ":"},
        {_HIDDEN: "enumerate(state.face_down) if state.step is REVEAL"},
    ),
    "no flower is turned at Bella's square": fault(
        "bella.reveal.face-down",
        {"or not state.face_down": "or square == state.square or not state.face_down"},
        {_HIDDEN: _HIDDEN + " and square != state.square"},
    ),
    "the die is rolled after the end": fault(
        "bella.end.all-taken",
        {
            "refusals.GAME_OVER()\n    if asker": "None\n    if asker",
            "if state.step is ROLL and": "if state.step in (ROLL, OVER) and",
        },
        {
            "ROLL:\n        return tuple([ROLLS": 'ROLL or state.step == "over":\n'
            "        return tuple([ROLLS"
        },
    ),
    # `choices` is never told who asks, so these have only one place.
    "any seat may play": fault(
        "kota.turn.order", {"if seat == table.to_act:": "if seat is not None:"}, {}
    ),
    "a passer may play": fault("kota.pass.binding", {"refusals.HAS_PASSED()": "None"}, {}),
    "seat 0 may play after the end": fault(
        "kota.end.first-out",
        {"refusals.GAME_OVER()": "None"},
        {"second = hand[0]": "second = hand and hand[0]"},
        boundary={
            "() if seat is None else choices.legal_actions(state, state.hands[seat])": (
                "choices.legal_actions(state, state.hands[seat or 0])"
            )
        },
    ),
    "any seat may move Bella": fault(
        "bella.turn.order",
        {"MOVE:\n        return refusals.NOT_YOUR_TURN()": "MOVE:\n        return None"},
        {},
    ),
    "a player may choose the roll": fault(
        "bella.turn.order", {"asker == to_act(state)": "asker in (to_act(state), state.turn)"}, {}
    ),
}


def plant(monkeypatch, module, changes):
    """Swap the code of a module's functions, so that the fault is there under all their names."""
    source = inspect.getsource(module)
    for old, new in changes.items():
        assert source.count(old) == 1, f"{old!r} must occur exactly once in {module.__name__}"
        source = source.replace(old, new)
    for code in compile(source, module.__file__, "exec").co_consts:
        if inspect.iscode(code) and inspect.isfunction(vars(module).get(code.co_name)):
            monkeypatch.setattr(vars(module)[code.co_name], "__code__", code)


@pytest.mark.machine
@pytest.mark.parametrize("name", FAULTS)
def test_the_machines_catch_a_wrong_rule_of_legality(name, monkeypatch):
    clause, modules = FAULTS[name]
    machine = KotaMachine if clause.startswith("kota") else BellaMachine
    for module, changes in modules.items():
        plant(monkeypatch, import_module(f"{machine.game.__name__}.{module}"), changes)

    @seed(0)
    class Seeded(machine):
        game_invariants = tuple(i for i in machine.game_invariants if i.name in (_AGREE, _ORACLE))

    # The oracle is asked second, so a fault that is in only one place fails this test.
    with pytest.raises(AssertionError, match=f"{_ORACLE} is broken"):
        run_state_machine_as_test(
            Seeded,
            settings=settings(
                max_examples=100, phases=[Phase.generate], report_multiple_bugs=False
            ),
        )


def test_every_clause_that_the_oracles_read_has_a_fault():
    invariants = (*KotaMachine.game_invariants, *BellaMachine.game_invariants)
    read = {clause.id for each in invariants if each.name == _ORACLE for clause in each.clauses}
    assert read == {clause for clause, _ in FAULTS.values()}
