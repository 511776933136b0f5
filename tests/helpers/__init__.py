"""Short ways to write positions and expectations."""

import re
import shutil
from random import Random

import pytest

from flowerrules import IllegalActionError, InvalidSetupError
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import game_of

cards = kota.parse_cards
AWKWARD_NAMES = ("<script>", "Zoë", "李", "A&B", "Tränendes Herz")
HOUSE_TABLES = (
    kota.Rules(8, hand_size=2),
    kota.Rules(3, binding_passes=False),
    kota.Rules(4, play_on=True),
    kota.Rules(6, True, hand_size=7, binding_passes=False, play_on=True),
)


def table(*hands, to_act=0, trick=(), alone=False, house=None, **options):
    """A Kota Bunga position from text, with one player for each hand."""
    sets = [(seat, cards(text)) for seat, text in trick]
    rules = kota.Rules(len(hands), alone, **house or {})
    return kota.position(rules, map(cards, hands), to_act=to_act, trick=sets, **options)


def ascending_hands(players):
    deck = kota.deck(kota.Rules(players))
    size = len(deck) // players
    return [list(deck[at : at + size]) for at in range(0, len(deck), size)]


def meadow(square=0, up=(2, 5), players=2, first=0, **options):
    """A Bella Blümchen game that has just been set up."""
    return bella.set_up(bella.Rules(players, **options), square=square, first=first, revealed=up)


def act(state, text):
    return game_of(state).parse_action(state.rules, text)


def after(state, *texts):
    for text in texts:
        state = game_of(state).apply(state, act(state, text))
    return state


def legal(state):
    game = game_of(state)
    return [game.format_action(state.rules, action) for action in game.legal_actions(state)]


def refusal(state, text, **seat):
    """The clause id, reason and details with which both check and apply refuse."""
    game, action = game_of(state), act(state, text)
    violation = game.check(state, action, **seat)
    with pytest.raises(IllegalActionError) as raised:
        game.apply(state, action, **seat)
    assert raised.value.violation == violation
    assert seat or action not in game.legal_actions(state)
    return violation.clause.id, violation.reason, dict(violation.details)


def raises(cause, error=InvalidSetupError):
    return pytest.raises(error, match=re.escape(cause))


def played_on(match, seed=0, moves=2_000):
    """The match after random moves. It draws as Python promises to draw for ever."""
    rng = Random(seed)
    while moves and (actions := match.legal_actions):
        match, moves = match.play(actions[int(rng.random() * len(actions))]), moves - 1
    return match


def endless_start():
    """A game that goes on for as long as the players answer "move b"."""
    return meadow(square=1, up=(0, 0), meadow=[("a", 2), ("b", 0)], die=[bella.BELLA])


def copy_source(folder, target):
    """Copy a folder without its bytecode, which another process may be writing."""
    return shutil.copytree(folder, target, ignore=shutil.ignore_patterns("__pycache__"))
