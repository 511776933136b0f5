"""Actions and views as numbers, for both frameworks. These numbers and layouts are public."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from flowerrules.adapters import bella_encoding, kota_encoding
from flowerrules.core.inputs import instance, whole
from flowerrules.games import by_game, game_of


class Encoding(Protocol):
    def action_count(self, rules: Any) -> int: ...
    def number(self, view: Any, action: Any) -> int: ...
    def action(self, view: Any, number: int) -> Any: ...
    def observation(self, view: Any) -> Mapping[str, Sequence[float]]: ...


_encoding: Callable[[object], Encoding] = by_game(kota=kota_encoding, bella=bella_encoding)


def encoding_of(rules: object) -> Encoding:
    game = game_of(rules, "the rules")
    instance(rules, game.Rules, "a game's Rules")
    return _encoding(game)


def action_from_number(view: Any, number: object) -> Any:
    """The action that a number stands for in this view. It is for the rules to judge."""
    encoding = encoding_of(view.rules)
    return encoding.action(
        view, whole(number, "an action", most=encoding.action_count(view.rules) - 1)
    )


def legal_numbers(view: Any) -> list[int]:
    encoding = encoding_of(view.rules)
    return sorted(encoding.number(view, action) for action in view.legal_actions)
