"""What ``host_machine`` asks of a host, and what it says of a wrong one."""

import re
import traceback
from collections import Counter
from itertools import count
from random import Random
from textwrap import dedent

import pytest
from attrs import evolve
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from flowerrules import CHANCE, load_match, to_data
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot
from flowerrules.testing import KotaMachine, bella_rules, host_machine, kota_rules
from tests.helpers import raises
from tests.testing.match_host import MatchHost, RollingHost

pytestmark = pytest.mark.machine

THREE = kota.Rules(3)


def check(host, rules=THREE, games=10, **more):
    machine = host_machine(host, rules)
    chosen = settings(machine.TestCase.settings, max_examples=games, **more)
    run_state_machine_as_test(machine, settings=chosen)


def report_on(host, rules=THREE, **more):
    with pytest.raises(AssertionError) as caught:
        check(host, rules, **more)
    return str(caught.value)


def transcripts_in(report):
    return [
        load_match(dedent(text)) for text in re.findall(r"    Game: .*\n(?: .*\n?|\n)*", report)
    ]


TestMatchInKotaBunga = host_machine(MatchHost, kota_rules(house_rules=True)).TestCase
TestMatchInBellaBluemchen = host_machine(MatchHost, bella_rules()).TestCase
TestMatchThatRolls = host_machine(RollingHost, bella_rules()).TestCase


class EqualPairWins(MatchHost):
    def submit(self, seat, action):
        violation = self.match.game.check(self.match.state, action, seat=seat)
        facts = dict(violation.details) if violation else {}
        is_equal = "table_number" in facts and facts["number"] == facts["table_number"]
        return is_equal or super().submit(seat, action)


def test_a_report_has_who_what_the_clause_the_position_and_a_short_transcript():
    report = report_on(EqualPairWins)
    seat, action = re.match(
        r"The host accepted it when seat (\d) \(.\) submitted '(.*)'", report
    ).groups()
    (match,) = transcripts_in(report)
    violation = kota.check(match.state, kota.parse_action(THREE, action), seat=int(seat))
    assert f"The rules refuse it: {violation}" in report
    assert violation.clause.id == "kota.beat.higher-number"
    assert "Trick:" in report
    assert len(match.history) <= 2


@pytest.mark.slow
def test_it_reports_the_same_where_hypothesis_shrinks_too():
    assert "[kota.beat.higher-number]" in report_on(EqualPairWins, phases=list(Phase)[:5])


@pytest.mark.slow
def test_a_wrong_refusal_cites_the_clause_that_allows_the_action():
    class MustPlay(MatchHost):
        def submit(self, seat, action):
            is_by_choice = action == kota.Pass() and len(self.match.legal_actions) > 1
            return not is_by_choice and super().submit(seat, action)

    assert re.search(r"refused it when .* 'pass'.\n.*\[kota.pass.free\]", report_on(MustPlay))


def test_the_one_refusal_that_changed_the_game_is_named():
    class LosesACard(MatchHost):
        has_lost = False

        def submit(self, seat, action):
            self.has_lost |= action == kota.Play(())
            return super().submit(seat, action)

        def read(self):
            return {"hands": [list(hand[self.has_lost :]) for hand in self.match.state.hands]}

    report = report_on(LosesACard)
    assert "The host's 'hands' is wrong." in report
    assert re.findall(r"submitted '(.*)', in vain", report) == ["nothing"]


def test_a_leak_shows_both_deals_and_the_part_that_differs():
    class Leaks(MatchHost):
        def sent_to(self, seat):
            firsts = [str(hand[:1]) for hand in self.match.state.hands]
            return {"view": self.match.view(seat), "firsts": firsts}

    report = report_on(Leaks)
    one, other = transcripts_in(report)
    assert report.startswith("A leak")
    assert "In sent_to(...)['firsts'][" in report
    assert one.state != other.state
    assert one.view(None) == other.view(None)


@pytest.mark.parametrize("every", [1, 500], ids=["a token", "a slow clock"])
def test_messages_that_differ_on_the_same_deal_are_not_called_a_leak(every):
    calls = count(1)

    class Stamps(MatchHost):
        def sent_to(self, seat):
            return self.match.view(seat), next(calls) // every

    report = report_on(Stamps, games=30)
    assert "as by a time, a token" in report
    assert "leak" not in report.lower()


@pytest.mark.slow
def test_a_seats_own_moves_hints_and_refusals_are_no_leak():
    class Helps(MatchHost):
        def __init__(self, state):
            super().__init__(state)
            self.refusals = []

        def submit(self, seat, action):
            if violation := kota.check(self.match.state, action, seat=seat):
                self.refusals.append(to_data(violation))
            return super().submit(seat, action)

        def sent_to(self, seat):
            view = self.match.view(seat)
            hint = view.legal_actions and greedy_bot(view, Random(0))
            return view, hint, self.refusals, self.match.winners and self.match.state

    check(Helps, games=30)


def test_a_hosts_own_exception_keeps_its_traceback():
    class Crashes(MatchHost):
        def submit(self, seat, action):
            1 / len(getattr(action, "cards", "none"))
            return super().submit(seat, action)

    with pytest.raises(ZeroDivisionError) as caught:
        check(Crashes)
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "submit"
    assert "submitted 'nothing'" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("methods", "said"),
    [
        ({"submit": lambda *_: None}, "submit() must return True or False"),
        ({"read": lambda _: {"hand": ()}}, "unknown key 'hand'; did you mean 'hands'?"),
        ({"read": lambda _: None}, "read() must return a mapping"),
    ],
)
def test_a_slip_in_the_host_itself_is_named(methods, said):
    assert said in report_on(type("Slips", (MatchHost,), methods))


def test_wrong_arguments_are_refused():
    with raises("starts a host"):
        host_machine(None, THREE)
    with raises("a game's Rules"):
        host_machine(MatchHost, kota)
    with raises("a host with a method submit"):
        check(lambda state: None)


@pytest.mark.parametrize("host", [MatchHost, EqualPairWins])
@pytest.mark.slow
def test_each_host_is_closed_once(host):
    closings = Counter()

    class Closes(host):
        def __init__(self, state):
            super().__init__(state)
            closings[self] = 0

        def close(self):
            closings[self] += 1

    (check if host is MatchHost else report_on)(Closes)
    assert set(closings.values()) == {1}


def test_a_host_that_draws_is_left_alone_while_chance_is_due():
    class Strict(RollingHost):
        def submit(self, seat, action):
            assert seat is not CHANCE
            assert self.steps_told == len(self.match.history)
            return super().submit(seat, action)

        def sent_to(self, seat):
            raise NotImplementedError

    check(Strict, bella.Rules(2))


def test_an_impossible_draw_is_found():
    class RollsASix(RollingHost):
        def draw(self):
            action = super().draw()
            return bella.Roll(6) if action == bella.Roll(bella.BELLA) else action

    assert re.match(
        r"The host drew 'roll 6'.\n.*bella.die.faces", report_on(RollsASix, bella.Rules(2))
    )


def test_with_unseeded_dice_a_failure_is_reported_unshrunk():
    seeds = count()

    class ForgetsTheWinner(RollingHost):
        def __init__(self, state):
            self.seed = next(seeds)
            super().__init__(state)

        def read(self):
            return {"winners": []}

    report = report_on(ForgetsTheWinner, bella.Rules(2))
    assert "'winners' is wrong" in report
    assert "This is not shrunk" in report
    assert transcripts_in(report)[0].winners


def test_the_hooks_get_the_near_misses_and_who_asked():
    reasons = Counter()

    class Watches(KotaMachine):
        game_invariants = ()

        def on_refusal(self, state, action, error):
            assert kota.check(state, action, seat=self.asker) == error.violation
            facts = dict(error.violation.details)
            is_equal = facts.get("number", 0) == facts.get("table_number")
            is_their_own = self.asker in range(5) and action in kota.legal_actions(
                evolve(state, to_act=self.asker) if state.hands[self.asker] else state
            )
            reasons["an equal pair"] += is_equal and len(action.cards) == 2
            reasons["out of turn"] += is_their_own and action != kota.Pass()

    run_state_machine_as_test(Watches)
    assert min(reasons["an equal pair"], reasons["out of turn"]) > 0
