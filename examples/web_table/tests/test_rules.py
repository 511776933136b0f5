"""The table against the rules, through its routes and its database."""

import inspect
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

from flowerrules import Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.testing import host_machine
from web_table import app, pages
from web_table.store import Settings, Store

# A request takes some milliseconds and a game has hundreds of near misses, so the games are short.
CARDS = st.builds(
    kota.Rules,
    st.integers(2, 4),
    st.booleans(),
    hand_size=st.just(4),
    binding_passes=st.booleans(),
    play_on=st.booleans(),
)
DICE = st.builds(
    bella.Rules,
    st.integers(2, 3),
    st.booleans(),
    st.just([("rose", 2), ("李", 0), ("A&B", 2), ("Tränendes Herz", 1)]),
    may_stay=st.booleans(),
    reveal_after_miss=st.booleans(),
)


class TableHost:
    def __init__(self, state):
        self.folder = TemporaryDirectory()
        self.restart()
        match = Match.from_state(state, seed=1, auto_chance=False)
        self.store.create("table", match, Settings(hints=True))
        self.tokens = self.store.tokens("table")
        self.latest_answer = {}

    def restart(self):
        self.store = Store(Path(self.folder.name) / "tables.sqlite3")
        self.client = app.create_app(self.store).test_client()

    def close(self):
        self.folder.cleanup()

    @property
    def match(self):
        return self.store.table("table").match

    def link_of(self, seat):
        return f"/seat/{self.tokens[seat] if isinstance(seat, int) else 'a-guess'}"

    def tap(self, seat, **fields):
        answer = self.client.post(self.link_of(seat), data={"moment": self.match.moment, **fields})
        self.latest_answer[seat] = answer.text
        assert answer.status_code in (303, 404, 422)
        return answer.status_code == 303

    def submit(self, seat, action):
        if isinstance(action, kota.Play):
            return self.tap(seat, card=[str(card) for card in action.cards])
        match = self.match
        return self.tap(seat, action=match.game.format_action(match.rules, action))

    def draw(self):
        assert self.tap(self.match.seat_to_act, draw="")
        return self.match.history[-1].action

    def read(self):
        match = self.match
        fields = ("hands", "to_act", "trick", "passed", "square", "turn", "face_up", "collected")
        state = {name: getattr(match.state, name) for name in fields if hasattr(match.state, name)}
        return state | {"winners": match.winners}

    def sent_to(self, seat):
        paths = ("", "/version", "/review/1")
        texts = [self.client.get(self.link_of(seat) + path).text for path in paths]
        texts.append(self.latest_answer.get(seat, ""))
        own_token = self.link_of(seat).removeprefix("/seat/")
        return [text.replace(own_token, "TOKEN") for text in texts]


def check(rules):
    machine = host_machine(TableHost, rules)
    few = settings(machine.TestCase.settings, max_examples=4, derandomize=True, database=None)
    run_state_machine_as_test(machine, settings=few)


@pytest.mark.parametrize("rules", [CARDS, DICE], ids=["kota", "bella"])
def test_the_table_follows_the_rules_and_keeps_its_secrets(rules):
    check(rules)


def plant(monkeypatch, function, old, new):
    source = inspect.getsource(function)
    assert old in source
    changed = {}
    exec(source.replace(old, new), function.__globals__, changed)
    monkeypatch.setattr(function, "__code__", changed[function.__name__].__code__)


def test_a_forgotten_seat_is_found(monkeypatch):
    plant(monkeypatch, app.play_tap, "seat=seat, ", "")
    with pytest.raises(AssertionError, match=re.escape("[kota.turn.order]")):
        check(CARDS)


def test_a_leak_is_found(monkeypatch):
    digest_of_the_hands = 'version=f"{table.version}.{hash(str(match.state.hands))}"'
    plant(monkeypatch, pages.seat_page, "version=table.version", digest_of_the_hands)
    with pytest.raises(AssertionError, match="A leak"):
        check(CARDS)
