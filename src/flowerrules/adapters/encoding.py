"""Actions and views as numbers, for both frameworks. These numbers and layouts are public."""

from array import array
from collections.abc import Mapping, MutableSequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Protocol, TypeAlias, TypeVar, cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, Rules, View, as_rules, as_view
from flowerrules.adapters import bella_encoding, kota_encoding
from flowerrules.core.arguments import require_int, shown
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import A, A_co, HasActions

_R = TypeVar("_R", contravariant=True)
_V = TypeVar("_V", contravariant=True)


class Encoding(Protocol[_R, _V, A]):
    def action_count(self, rules: _R) -> int: ...
    def number(self, view: _V, action: A) -> int: ...
    def action(self, view: _V, number: int) -> A: ...

    def layout(self, rules: _R) -> Mapping[str, int]:
        """The pieces of an observation, with their lengths."""

    def write(self, view: _V, out: MutableSequence[float], at: Mapping[str, int]) -> None:
        """Set what is not 0. ``at`` says where each piece starts."""


EitherEncoding: TypeAlias = Encoding[Rules, View, Action]
_KOTA: Encoding[kota.Rules, kota.View, kota.Action] = kota_encoding
_BELLA: Encoding[bella.Rules, bella.View, bella.Move] = bella_encoding


def encoding_of(rules: Rules) -> EitherEncoding:
    return cast(EitherEncoding, _KOTA if isinstance(as_rules(rules), kota.Rules) else _BELLA)


def starts_of(layout: Mapping[str, int]) -> dict[str, int]:
    return dict(zip(layout, accumulate(layout.values(), initial=0), strict=False))


@lru_cache
def _plan(rules: Rules) -> tuple[EitherEncoding, dict[str, int], bytes]:
    layout = encoding_of(rules).layout(rules)
    return encoding_of(rules), starts_of(layout), bytes(4 * sum(layout.values()))


def observation(view: View) -> "array[float]":
    encoding, starts, zeros = _plan(view.rules)
    encoding.write(view, out := array("f", zeros), starts)
    return out


def encode(view: View) -> tuple[float, ...]:
    """A view's :ref:`observation <observations>`: the ``float32`` values of the adapters."""
    return tuple(observation(as_view(view)))


def action_of(view: HasActions[A_co], number: int) -> A_co:
    """The action that a :ref:`number <action-numbers>` stands for. It is for the rules to judge."""
    encoding = _plan((seen := as_view(view)).rules)[0]
    number = require_int(number, "an action", most=encoding.action_count(seen.rules) - 1)
    return cast(A_co, encoding.action(seen, number))


def action_number(view: View, action: Action) -> int:
    """The number of a player's action. Every legal one has one.

    In Kota Bunga it tells where in the hand a set lay, so keep it from the other seats.
    """
    encoding = encoding_of(as_view(view).rules)
    with suppress(AttributeError, TypeError, ValueError):  # chance's, or not in the hand
        number = encoding.number(view, action)
        if action_of(view, number) == action:
            return number
    raise InvalidSetupError(f"the action {shown(action)} has no number in this view")


def legal_numbers(view: View) -> list[int]:
    number = _plan(view.rules)[0].number
    return sorted([number(view, action) for action in view.legal_actions])
