"""What OpenSpiel needs to know of a game: its parameters, and its set-up as steps of chance."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from attrs import NOTHING

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, EitherGame, Rules, State, game_of, rules_of
from flowerrules.adapters.kota_spiel import cards_of, dealt_to
from flowerrules.bella_bluemchen.setup import all_flowers
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import Listing, Number, Option, options_of
from flowerrules.kota_bunga.cards import ALL_CARDS, spell
from flowerrules.kota_bunga.positions import cards_left
from flowerrules.kota_bunga.setup import deal
from flowerrules.typed_input.boxes import split_die, split_meadow

# OpenSpiel saves a game as its parameters and loads it from them again, so they are stored text,
# of which we can't ask quotation marks or commas.
_LISTING_READERS: dict[str, Callable[[str], object]] = {"meadow": split_meadow, "die": split_die}


class Line(NamedTuple):
    """A game so far. ``state`` is ``None`` until the set-up has been drawn.

    Kota Bunga's deck is dealt a card at a time, to seat 0 until its hand is full, and so on.
    In Bella Blümchen, Bella's square is drawn, then the first player, then two tiles.
    """

    rules: Rules
    moves_left: int
    drawn: tuple[int, ...] = ()
    state: State | None = None
    steps: Sequence[tuple[int | Chance, Action]] = ()  # actor and action, never the action's number

    def __deepcopy__(self, memo: object) -> Self:
        return self  # OpenSpiel clones a state by deepcopy, and this never changes

    @property
    def game(self) -> EitherGame:
        return game_of(self.rules)

    def setup_odds(self) -> list[tuple[int, float]]:
        rules, drawn = self.rules, self.drawn
        if isinstance(rules, kota.Rules):
            left = cards_left(rules, cards_of(drawn))
            return [(ALL_CARDS.index(card), 1 / len(left)) for card in left]
        if len(drawn) < 2:
            weights = [1] * (rules.players if drawn else len(rules.meadow))
        else:
            weights = [n - drawn[2:].count(square) for square, n in enumerate(all_flowers(rules))]
        return [(at, weight / sum(weights)) for at, weight in enumerate(weights) if weight]

    def with_drawn(self, outcome: int) -> Self:
        rules, drawn, state = self.rules, (*self.drawn, outcome), self.state
        if isinstance(rules, kota.Rules) and len(drawn) == len(kota.deck(rules)):
            state = deal(rules, cards_of(drawn))
        elif isinstance(rules, bella.Rules) and len(drawn) == 4:
            state = bella.set_up(rules, square=drawn[0], first=drawn[1], revealed=drawn[2:])
        return self._replace(drawn=drawn, state=state)

    def describe_setup(self, place: int, outcome: int) -> str:
        if isinstance(self.rules, kota.Rules):
            return f"deal {ALL_CARDS[outcome]}"
        if place == 1:
            return f"seat {outcome} begins"
        return f"{'face up' if place else 'Bella on'} {self.rules.meadow[outcome][0]}"

    def seen_of_setup(self, seat: int | None) -> str:
        if isinstance(self.rules, bella.Rules):
            return ", ".join(self.describe_setup(*each) for each in enumerate(self.drawn))
        own = "" if seat is None else f": {spell(dealt_to(self.rules, self.drawn, seat))}"
        return f"{len(self.drawn)} dealt{own}"

    def public_steps(self) -> list[str]:
        told = [(who, self.game.format_action(self.rules, action)) for who, action in self.steps]
        return [text if who is CHANCE else f"{who}: {text}" for who, text in told]


def default_parameters(game: EitherGame) -> dict[str, object]:
    cap = {"max_moves": 1_000} if game.Rules is bella.Rules else {}  # its games need not end
    return {option.name: _default(option) for option in options_of(game.Rules)} | cap


def _default(option: Option) -> object:
    """OpenSpiel takes a parameter's type from its default, and has no null."""
    if isinstance(option, Number) and option.default is NOTHING:
        return option.least
    if isinstance(option, Listing):
        return "default"
    return 0 if option.default is None else option.default


def read_parameters(game: EitherGame, parameters: dict[str, Any]) -> Rules:
    """The rules that a full set of parameters gives."""
    chosen = {}
    for option in options_of(game.Rules):
        value = parameters[option.name]
        if option.default is not NOTHING and value == _default(option):
            continue
        # OpenSpiel saves a game as `name(key=value,...)`, and would read a lone 3 as a number.
        if isinstance(option, Listing) and (set(value) & set(",()=") or value.isdigit()):
            raise InvalidSetupError(
                f"in OpenSpiel, end each item of the {option.name} with ; and use none of , ( ) ="
            )
        if isinstance(option, Listing):
            value = _LISTING_READERS[option.name](value)
        chosen[option.name] = value
    return rules_of(game, chosen)
