"""What OpenSpiel needs to know of a game: its parameters, and its set-up as steps of chance."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, Self

from attrs import NOTHING

from flowerrules.adapters import bella_spiel, kota_spiel
from flowerrules.core.actors import CHANCE
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import AnyGame
from flowerrules.core.options import Listing, Number, Option, options_of
from flowerrules.games import by_game, game_of


class Part(Protocol):
    """``drawn`` is the outcomes of the set-up so far."""

    OWN_PARAMETERS: dict[str, int]  # besides the options of the rules

    def longest_game(self, rules: Any, parameters: dict[str, Any]) -> int: ...
    def chance_count(self, rules: Any) -> int: ...
    def chance_number(self, rules: Any, action: Any) -> int: ...
    def setup_odds(self, rules: Any, drawn: Sequence[int]) -> list[tuple[int, float]]: ...
    def describe_setup(self, rules: Any, place: int, outcome: int) -> str: ...
    def start(self, rules: Any, drawn: Sequence[int]) -> Any: ...
    def seen_of_setup(self, rules: Any, drawn: Sequence[int], seat: int | None) -> str: ...
    def secrets(self, view: Any) -> str:
        """What only this seat knows now."""

    def dealt_secrets(self, rules: Any, drawn: Sequence[int], seat: int) -> str:
        """What only this seat has seen of the set-up."""

    def memory_layout(self, rules: Any) -> Mapping[str, int]:
        """The pieces of the information state tensor with their lengths, if there is one."""

    def write_memory(
        self, line: Any, seat: int | None, out: Any, at: Mapping[str, int]
    ) -> None: ...

    def resampled_setup(
        self, rules: Any, drawn: Sequence[int], state: Any, steps: Any, seat: int, rng: Random
    ) -> list[int]: ...


part_of: Callable[[object], Part] = by_game(kota=kota_spiel, bella=bella_spiel)


class Line(NamedTuple):
    """A game so far. ``state`` is ``None`` until the set-up has been drawn."""

    rules: Any
    moves_left: int
    drawn: tuple[int, ...] = ()
    state: Any = None
    steps: Sequence[tuple[Any, Any]] = ()  # actor and action, never the action's number

    def __deepcopy__(self, memo: object) -> Self:
        return self  # OpenSpiel clones a state by deepcopy, and this never changes

    @property
    def game(self) -> AnyGame:
        return game_of(self.rules)

    @property
    def part(self) -> Part:
        return part_of(self.game)

    def public_steps(self) -> list[str]:
        told = [(who, self.game.format_action(self.rules, action)) for who, action in self.steps]
        return [text if who is CHANCE else f"{who}: {text}" for who, text in told]


def default_parameters(game: AnyGame) -> dict[str, Any]:
    return {o.name: _default(o) for o in options_of(game.Rules)} | part_of(game).OWN_PARAMETERS


def _default(option: Option) -> object:
    """OpenSpiel takes a parameter's type from its default, and has no null."""
    if isinstance(option, Number) and option.default is NOTHING:
        return option.least
    if isinstance(option, Listing):
        return "default"
    return 0 if option.default is None else option.default


def read_parameters(game: AnyGame, parameters: dict[str, Any]) -> Any:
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
    return game.Rules(**chosen)
