"""A game as OpenSpiel sees it, where the set-up too is a series of numbered steps of chance."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, EitherGame, Rules, State, game_of
from flowerrules.adapters.kota_spiel import cards_of, dealt_to
from flowerrules.bella_bluemchen.setup import all_flowers
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.kota_bunga.cards import ALL_CARDS, RANK, spell
from flowerrules.kota_bunga.positions import cards_left
from flowerrules.kota_bunga.setup import deal

# Bella Blümchen's set-up has four draws. These are their indexes in ``Line.drawn``.
_SQUARE_DRAW = 0
_FIRST_PLAYER_DRAW = 1
_TILE_DRAWS = slice(2, 4)  # the two tiles that are turned up
_BELLA_DRAW_COUNT = 4


class Line(NamedTuple):
    """A line of play: a game so far. Serialized states hold these fields, in this order.

    Kota Bunga's deck is dealt a card at a time, to seat 0 until its hand is full, and so on.
    In Bella Blümchen, Bella's square is drawn, then the first player, then two tiles.
    """

    rules: Rules
    moves_left: int  # how many more actions the players may take
    drawn: tuple[int, ...] = ()  # chance's outcomes in the set-up
    state: State | None = None  # None until the set-up is complete
    # Each actor and action since then. It holds actions and not their numbers, since a number
    # would give away where in the hand the cards lay.
    steps: Sequence[tuple[int | Chance, Action]] = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self  # OpenSpiel clones a state by deepcopy, and this never changes

    @property
    def game(self) -> EitherGame:
        return game_of(self.rules)

    def setup_odds(self) -> list[tuple[int, float]]:
        """Each outcome of the set-up's next draw, with its probability."""
        if isinstance(self.rules, kota.Rules):
            undealt = cards_left(self.rules, cards_of(self.drawn))
            return [(RANK[card], 1 / len(undealt)) for card in undealt]
        weights = _bella_setup_weights(self.rules, self.drawn)
        total = sum(weights)
        return [(outcome, weight / total) for outcome, weight in enumerate(weights) if weight]

    def with_drawn(self, outcome: int) -> Self:
        """The line after one more draw of the set-up. After the last draw, it has a state."""
        rules = self.rules
        drawn = (*self.drawn, outcome)
        state: State | None = None
        if isinstance(rules, kota.Rules) and len(drawn) == len(kota.deck(rules)):
            state = deal(rules, cards_of(drawn))
        elif isinstance(rules, bella.Rules) and len(drawn) == _BELLA_DRAW_COUNT:
            state = bella.set_up(
                rules,
                square=drawn[_SQUARE_DRAW],
                first=drawn[_FIRST_PLAYER_DRAW],
                revealed=drawn[_TILE_DRAWS],
            )
        return self._replace(drawn=drawn, state=state)

    def describe_setup(self, draw: int, outcome: int) -> str:
        """One outcome of the set-up, in words. ``draw`` is its index in ``drawn``."""
        if isinstance(self.rules, kota.Rules):
            return f"deal {ALL_CARDS[outcome]}"
        if draw == _FIRST_PLAYER_DRAW:
            return f"seat {outcome} begins"
        flower, _ = self.rules.meadow[outcome]
        return f"Bella on {flower}" if draw == _SQUARE_DRAW else f"face up {flower}"

    def seen_of_setup(self, seat: int | None) -> str:
        """What a seat, or the spectator ``None``, has seen of the set-up."""
        if isinstance(self.rules, bella.Rules):
            draws = enumerate(self.drawn)
            return ", ".join(self.describe_setup(draw, outcome) for draw, outcome in draws)
        text = f"{len(self.drawn)} dealt"
        if seat is not None:
            text += f": {spell(dealt_to(self.rules, self.drawn, seat))}"
        return text

    def public_steps(self) -> list[str]:
        lines = []
        for actor, action in self.steps:
            text = self.game.format_action(self.rules, action)
            lines.append(text if actor is CHANCE else f"{actor}: {text}")
        return lines


def _bella_setup_weights(rules: bella.Rules, drawn: tuple[int, ...]) -> list[int]:
    if len(drawn) == _SQUARE_DRAW:
        return [1] * len(rules.meadow)
    if len(drawn) == _FIRST_PLAYER_DRAW:
        return [1] * rules.players
    face_down = list(all_flowers(rules))
    for square in drawn[_TILE_DRAWS]:
        face_down[square] -= 1
    return face_down
