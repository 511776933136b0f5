"""What OpenSpiel needs to know of a game: its parameters, and its set-up as steps of chance."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar, cast

from attrs import NOTHING

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, EitherGame, Rules, State, game_of, rules_of
from flowerrules.adapters import bella_spiel, kota_spiel
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import Listing, Number, Option, options_of

_R = TypeVar("_R", contravariant=True)
_S = TypeVar("_S", covariant=True)


class Part(Protocol[_R, _S]):
    """What differs by game. ``drawn`` is the outcomes of the set-up so far."""

    def chance_count(self, rules: _R) -> int: ...
    def setup_odds(self, rules: _R, drawn: Sequence[int]) -> list[tuple[int, float]]: ...
    def describe_setup(self, rules: _R, place: int, outcome: int) -> str: ...
    def start(self, rules: _R, drawn: Sequence[int]) -> _S | None: ...
    def seen_of_setup(self, rules: _R, drawn: Sequence[int], seat: int | None) -> str: ...


_KOTA: Part[kota.Rules, kota.State] = kota_spiel
_BELLA: Part[bella.Rules, bella.State] = bella_spiel


class Line(NamedTuple):
    """A game so far. ``state`` is ``None`` until the set-up has been drawn."""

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

    @property
    def part(self) -> Part[Rules, State]:
        return cast(Part[Rules, State], _KOTA if isinstance(self.rules, kota.Rules) else _BELLA)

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
        chosen[option.name] = option.read(value) if isinstance(option, Listing) else value
    return rules_of(game, chosen)
