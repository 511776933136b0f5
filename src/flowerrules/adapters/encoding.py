"""Actions and views as numbers, for both frameworks. These numbers and layouts are public."""

from array import array
from collections.abc import Callable, Mapping, MutableSequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any, Protocol, TypeVar

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.adapters import bella_encoding, kota_encoding
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import expected, instance, show, whole
from flowerrules.games import by_game, game_of, plain_value

A_co = TypeVar("A_co", covariant=True)


class _View(Protocol[A_co]):
    @property
    def legal_actions(self) -> tuple[A_co, ...]: ...


class Encoding(Protocol):
    def action_count(self, rules: Any) -> int: ...
    def number(self, view: Any, action: Any) -> int: ...
    def action(self, view: Any, number: int) -> Any: ...

    def layout(self, rules: Any) -> Mapping[str, int]:
        """The pieces of an observation, with their lengths."""

    def write(self, view: Any, out: MutableSequence[float], at: Mapping[str, int]) -> None:
        """Set what is not 0. ``at`` says where each piece starts."""


_encoding: Callable[[object], Encoding] = by_game(kota=kota_encoding, bella=bella_encoding)


def encoding_of(rules: object) -> Encoding:
    game = game_of(rules, "the rules")
    instance(rules, game.Rules, "a game's Rules")
    return _encoding(game)


def starts_of(layout: Mapping[str, int]) -> dict[str, int]:
    return dict(zip(layout, accumulate(layout.values(), initial=0), strict=False))


@lru_cache
def _plan(rules: object) -> tuple[Encoding, dict[str, int], bytes]:
    layout = encoding_of(rules).layout(rules)
    return encoding_of(rules), starts_of(layout), bytes(4 * sum(layout.values()))


def observation(view: Any) -> "array[float]":
    encoding, starts, zeros = _plan(view.rules)
    encoding.write(view, out := array("f", zeros), starts)
    return out


def _checked(view: object) -> Any:
    if not isinstance(view, kota_bunga.View | bella_bluemchen.View):
        raise expected("a View, such as match.view(seat)", type(view).__name__)
    return view


def encode(view: kota_bunga.View | bella_bluemchen.View) -> tuple[float, ...]:
    """A view's :ref:`observation <observations>`: the ``float32`` values of the adapters."""
    return tuple(observation(_checked(view)))


def action_of(view: _View[A_co], number: int) -> A_co:
    """The action that a :ref:`number <action-numbers>` stands for. It is for the rules to judge."""
    rules = _checked(view).rules
    encoding = _plan(rules)[0]
    action: A_co = encoding.action(
        view, whole(number, "an action", most=encoding.action_count(rules) - 1)
    )
    return action


def action_number(view: kota_bunga.View | bella_bluemchen.View, action: object) -> int:
    """The number of a player's action. Every legal one has one.

    In Kota Bunga it tells where in the hand a set lay, so keep it from the other seats.
    """
    encoding = encoding_of(_checked(view).rules)
    with suppress(AttributeError, TypeError, ValueError):  # chance's, or not in the hand
        number = encoding.number(view, action)
        if action_of(view, number) == plain_value(action):
            return number
    raise InvalidSetupError(f"the action {show(action)} has no number in this view")


def legal_numbers(view: Any) -> list[int]:
    number = _plan(view.rules)[0].number
    return sorted([number(view, action) for action in view.legal_actions])
