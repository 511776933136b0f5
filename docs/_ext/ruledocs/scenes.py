"""The scenes that the clauses' pictures show.

Each clause that can refuse a move has an allowed scene and a refused one. A house rule has allowed
scenes only.
"""

from random import Random
from typing import Any, NamedTuple

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import game_of

NAMES = ("Ana", "Ben", "Cleo", "Dewi", "Emil", "Fajar", "Gita", "Hanna")
LABELS = {"assumed": "This meadow and die are our assumptions."}
# How a caption says that a picture needs an option.
AT_A_TABLE = {
    "may_stay": "Bella may not stay put",
    "either_direction": "the variation is played",
    "hand_size": "each gets five cards",
    "binding_passes": "passes don't bind",
    "play_on": "all play on for places",
}
# The clauses whose pictures are printed on the back of a game's one-sheet rules.
ON_THE_SHEET = (
    "kota.set.adjacent",
    "kota.beat.higher-number",
    "bella.move.dots",
    "bella.variation.direction",
)


class Scene(NamedTuple):
    """A state, and an action that a seat or chance attempts in it."""

    state: Any
    action: str
    seat: Any = 0


def after(state: Any, *actions: str) -> Any:
    for action in actions:
        game = game_of(state)
        state = game.apply(state, game.parse_action(state.rules, action))
    return state


def _kota_state(hand: str, to_beat: str = "", opening: bool = False) -> kota.State:
    """Seat 0 of three is to act with ``hand``. Unless ``to_beat`` is given, it leads."""
    hands = map(kota.parse_cards, (hand, "5/9 3/9 1/9", "6/9 8/9"))
    trick = [(2, kota.parse_cards(to_beat))] if to_beat else []
    return kota.position(kota.Rules(3), hands, to_act=0, trick=trick, opening=opening)


def _house_state(hands: str, *actions: str, **options: Any) -> kota.State:
    """The state after ``actions``, from hands that are given with commas between them."""
    held = list(map(kota.parse_cards, hands.split(",")))
    return after(kota.position(kota.Rules(len(held), **options), held, to_act=0), *actions)


def _bella_state(*actions: str, **options: Any) -> bella.State:
    start = bella.set_up(bella.Rules(2, **options), square=0, first=0, revealed=(3, 3))
    return after(start, *actions)


def _allowed_and_refused(
    state: Any, allowed: str, refused: str, seat: Any = 0
) -> tuple[Scene, Scene]:
    return Scene(state, allowed, seat), Scene(state, refused, seat)


_HAND = "1/2 2/7 3/7 4/5 5/7"
_LEAD = _kota_state(_HAND)
_FOLLOW = _kota_state(_HAND, to_beat="2/5")
_AFTER_OWN_PASS = after(_FOLLOW, "pass", "5/9")
_LAST_CARD = _kota_state("4/8")
_ROLLED = _bella_state("roll 3")
_ALL_ROSES_UP = _bella_state("roll 1", "move poppy", "reveal rose", "roll 1", "move tulip")
_LAST_FLOWER = bella.position(
    bella.Rules(2),
    square=0,
    turn=0,
    face_up=(0, 0, 0, 1, 0, 0, 0, 0),
    collected=[(3, 3, 3, 2, 1, 0, 0, 0), (0, 0, 0, 0, 2, 3, 3, 3)],
)

_EIGHT_PLAYERS = kota.new_game(kota.Rules(8, hand_size=5), Random(1))
# Seat 1 has passed in this trick, and may play again because passes do not bind.
_BACK_IN = _house_state(
    "1/2 3/4, 1/7 2/4, 1/5 2/3", "1/2", "pass", "1/5", "pass", binding_passes=False
)
_ABOUT_TO_GO_OUT = _house_state("1/7, 1/2 2/3, 3/4, 1/5 2/4", play_on=True)

SCENES: dict[str, tuple[Scene, ...]] = {
    "kota.house.hand-size": (Scene(_EIGHT_PLAYERS, "1/2", _EIGHT_PLAYERS.to_act),),
    "kota.house.passes": (Scene(_BACK_IN, "1/7", 1),),
    "kota.house.play-on": (
        Scene(_ABOUT_TO_GO_OUT, "1/7"),
        Scene(after(_ABOUT_TO_GO_OUT, "1/7", "pass", "pass"), "pass", 3),
    ),
    "kota.set.from-hand": _allowed_and_refused(_LEAD, "4/5", "4/5 4/6"),
    "kota.set.adjacent": _allowed_and_refused(_LEAD, "2/7 3/7", "3/7 5/7"),
    "kota.set.same-number": _allowed_and_refused(_LEAD, "1/2 2/7", "1/2 2/7 3/7"),
    "kota.beat.more-cards": (
        Scene(_kota_state(_HAND, to_beat="7/8"), "1/2 2/7"),
        Scene(_kota_state(_HAND, to_beat="1/3 2/3"), "5/7"),
    ),
    "kota.beat.higher-number": _allowed_and_refused(_FOLLOW, "5/7", "4/5"),
    "kota.turn.order": (Scene(_FOLLOW, "5/7"), Scene(_FOLLOW, "5/9", 1)),
    "kota.opening.card": _allowed_and_refused(
        _kota_state(_HAND, opening=True), "1/2 2/7", "2/7 3/7"
    ),
    "kota.lead.must-play": _allowed_and_refused(_LEAD, "1/2", "pass"),
    "kota.pass.binding": (Scene(_AFTER_OWN_PASS, "6/9 8/9", 2), Scene(_AFTER_OWN_PASS, "2/7 3/7")),
    "kota.end.first-out": (Scene(_LAST_CARD, "4/8"), Scene(after(_LAST_CARD, "4/8"), "5/9", 1)),
    "bella.turn.order": (Scene(_ROLLED, "move rose"), Scene(_ROLLED, "move rose", 1)),
    "bella.turn.steps": _allowed_and_refused(_bella_state(), "roll 3", "reveal tulip", CHANCE),
    "bella.die.faces": _allowed_and_refused(_bella_state(), "roll 5", "roll 6", CHANCE),
    "bella.move.dots": _allowed_and_refused(_ROLLED, "move rose", "move tulip"),
    "bella.move.free": (
        Scene(_bella_state("roll bella"), "move rose"),
        Scene(_bella_state("roll bella", may_stay=False), "move daisy"),
    ),
    "bella.reveal.face-down": _allowed_and_refused(
        _ALL_ROSES_UP, "reveal violet", "reveal rose", CHANCE
    ),
    "bella.end.all-taken": (
        Scene(after(_LAST_FLOWER, "roll 3"), "move rose"),
        Scene(after(_LAST_FLOWER, "roll 3", "move rose"), "roll 2", CHANCE),
    ),
    "bella.variation.direction": _allowed_and_refused(
        _bella_state("roll 5", either_direction=True), "move rose", "move violet"
    ),
}
