"""Each invariant fails for an engine that breaks it."""

from types import SimpleNamespace

import pytest
from attrs import evolve
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.testing import BellaMachine, KotaMachine, kota_rules


def assert_caught(machine, invariant, **faulty):
    """That one invariant, on its own, catches an engine with these functions swapped in."""

    class Faulty(machine):
        game = SimpleNamespace(**vars(machine.game) | faulty)
        game_invariants = tuple(i for i in machine.game_invariants if i.name == invariant)

    with pytest.raises(AssertionError, match=f"{invariant} is broken"):
        run_state_machine_as_test(
            Faulty,
            settings=settings(
                max_examples=300, phases=[Phase.generate], report_multiple_bugs=False
            ),
        )


def spoiled(game, spoil):
    """An ``apply`` whose result goes through ``spoil(before, after)``."""
    return {"apply": lambda state, action, **seat: spoil(state, game.apply(state, action, **seat))}


def wrong(game, **fields):
    """An ``apply`` that sets these fields by functions of the states before and after."""
    return spoiled(
        game, lambda was, now: evolve(now, **{k: f(was, now) for k, f in fields.items()})
    )


def leave_a_flower(was, now):
    if was.step != "move" or was.face_up[now.square] < 2:
        return now
    towers = [list(tower) for tower in now.collected]
    towers[was.turn][now.square] -= 1
    up = tuple(count + (square == now.square) for square, count in enumerate(now.face_up))
    return evolve(now, face_up=up, collected=tuple(map(tuple, towers)))


def mutate_in_place(was, now):
    object.__setattr__(was, "opening", False)
    return now


KOTA_FAULTS = {
    "cards-conserved": wrong(
        kota, out_of_play=lambda was, now: frozenset(sorted(now.out_of_play)[1:])
    ),
    "hand-order": wrong(kota, hands=lambda was, now: tuple(tuple(sorted(h)) for h in now.hands)),
    "sets-rise": wrong(kota, trick=lambda was, now: now.trick[::-1]),
    "passer-stays-out": wrong(
        kota, passed=lambda was, now: now.passed if now.trick == was.trick else frozenset()
    ),
    "clockwise": wrong(
        kota,
        to_act=lambda was, now: (was.to_act - 1) % len(now.hands) if was.opening else now.to_act,
    ),
    "last-player-leads": wrong(
        kota, to_act=lambda was, now: now.to_act if now.trick else was.to_act
    ),
    "opening-card": wrong(kota, opening=lambda was, now: was.opening),
    "one-winner": {"winners": lambda state: frozenset()},
    "places-in-order": {"places": lambda state: kota.places(state)[::-1]},
    "ends-within-bound": wrong(
        kota, hands=lambda was, now: was.hands, to_act=lambda was, now: now.to_act or 0
    ),
    "events-tell-all": {"events": lambda state, action: kota.events(state, action)[:1]},
    "secrets-stay-secret": {
        "view": lambda state, seat: evolve(kota.view(state, seat), hand=state.hands[0])
    },
    "legal-is-what-check-accepts": {"legal_actions": lambda state: kota.legal_actions(state)[:9]},
    "view-check-agrees": {"view": lambda state, seat: kota.view(state, state.to_act)},
    "apply-is-pure": spoiled(kota, mutate_in_place),
    "sample-has-the-view": {"sample_state": lambda seen, rng: kota.new_game(seen.rules, rng)},
    "legal-by-the-clauses": {"apply": lambda state, action, **seat: kota.apply(state, action)},
    "notation-round-trips": {"format_action": lambda rules, action: "pass"},
    "follow-keeps-up": {"follow": lambda seen, a: evolve(kota.follow(seen, a), hand=seen.hand)},
}
BELLA_FAULTS = {
    "follow-keeps-up": {"follow": lambda seen, a: evolve(bella.follow(seen, a), seat=0)},
    "flowers-conserved": wrong(bella, collected=lambda was, now: was.collected),
    "towers-never-shrink": wrong(bella, collected=lambda was, now: now.collected[::-1]),
    "only-reached-square-emptied": spoiled(bella, leave_a_flower),
    "moves-by-the-dots": wrong(bella, square=lambda was, now: was.square),
    "one-reveal-when-due": wrong(
        bella, step=lambda was, now: bella.NextStep.ROLL if now.step == "reveal" else now.step
    ),
    "odds-sum-to-one": {"chance_outcomes": lambda state: bella.chance_outcomes(state)[1:]},
    "highest-towers-win": {"winners": lambda state: frozenset(sorted(bella.winners(state))[:1])},
    "events-tell-all": {"events": lambda state, action: bella.events(state, action)[:1]},
    "nothing-is-secret": {"view": lambda state, seat: evolve(bella.view(state, seat), face=None)},
}


@pytest.mark.parametrize("invariant", KOTA_FAULTS)
def test_a_planted_fault_breaks_each_invariant_of_kota_bunga(invariant):
    assert_caught(KotaMachine, invariant, **KOTA_FAULTS[invariant])


@pytest.mark.parametrize("invariant", BELLA_FAULTS)
def test_a_planted_fault_breaks_each_invariant_of_bella_bluemchen(invariant):
    assert_caught(BellaMachine, invariant, **BELLA_FAULTS[invariant])


def test_at_least_in_place_of_higher_is_caught(monkeypatch):
    def beats(one, other):
        return (len(one.cards), one.number) >= (len(other.cards), other.number)

    monkeypatch.setattr(kota, "beats", beats)
    assert_caught(KotaMachine, "strict-order")
    monkeypatch.setattr(
        kota.turn, "beats", lambda *new: new[:2] >= (len(new[2].cards), new[2].number)
    )
    assert_caught(KotaMachine, "legal-is-what-check-accepts")


def test_every_invariant_has_a_planted_fault():
    names = {i.name for machine in (KotaMachine, BellaMachine) for i in machine.game_invariants}
    assert names == {*KOTA_FAULTS, *BELLA_FAULTS, "strict-order"}


class HouseMachine(KotaMachine):
    game_rules = kota_rules(house_rules=True)


def keep_passes(was, now):
    return (
        was.passed
        if len(now.trick) > len(was.trick) and now.to_act not in was.passed
        else now.passed
    )


@pytest.mark.parametrize(
    ("invariant", "fault"),
    [
        ("passer-stays-out", wrong(kota, passed=keep_passes)),
        ("places-in-order", wrong(kota, finished=lambda was, now: tuple(sorted(now.finished)))),
        ("one-winner", {"winners": lambda s: kota.winners(s) or frozenset(s.finished[:1])}),
        (
            "last-player-leads",  # one who is out hands the lead to the last passer
            wrong(
                kota,
                to_act=lambda was, now: (
                    was.to_act
                    if was.trick and not now.trick and was.trick[-1].seat in was.finished
                    else now.to_act
                ),
            ),
        ),
    ],
)
def test_a_fault_in_a_house_rule_breaks_an_invariant(invariant, fault):
    assert_caught(HouseMachine, invariant, **fault)
