"""Actions and views as numbers, for both frameworks. These numbers and layouts are public.

An observation is a flat array that consists of named slices, which are called its pieces. A layout
gives the length of each piece, in order.
"""

from array import array
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, Rules, View, as_view
from flowerrules.adapters import bella_encoding, kota_encoding
from flowerrules.core.arguments import brief_repr, require_int
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import A_co, HasActions
from flowerrules.kota_bunga.cards import LONGEST_SET
from flowerrules.kota_bunga.setup import hand_size

# In Kota Bunga the pass has the number 0. The sets follow from 1: by the position of their first
# card in the hand, and for each position by their size.
_PASS = 0


class _Template(NamedTuple):
    """What all observations under one set of rules have in common."""

    starts: dict[str, int]  # the index at which each piece begins
    zeros: bytes  # an observation that is all zeros, to be copied


@lru_cache
def action_count(rules: Rules) -> int:
    if isinstance(rules, kota.Rules):
        return 1 + LONGEST_SET * hand_size(rules)
    return len(rules.meadow)


def layout_of(rules: Rules) -> dict[str, int]:
    """The pieces of an observation, with their lengths."""
    if isinstance(rules, kota.Rules):
        return kota_encoding.layout(rules)
    return bella_encoding.layout(rules)


def starts_of(layout: Mapping[str, int]) -> dict[str, int]:
    """The index at which each piece begins."""
    return dict(zip(layout, accumulate(layout.values(), initial=0), strict=False))


@lru_cache
def _template(rules: Rules) -> _Template:
    layout = layout_of(rules)
    zeros = array("f", [0] * sum(layout.values()))
    return _Template(starts_of(layout), zeros.tobytes())


def observation(view: View) -> "array[float]":
    """A view as a new array of ``float32``."""
    template = _template(view.rules)
    out = array("f", template.zeros)
    if isinstance(view, kota.View):
        kota_encoding.write(view, out, template.starts)
    else:
        bella_encoding.write(view, out, template.starts)
    return out


def encode(view: View) -> tuple[float, ...]:
    """A view's :ref:`observation <observations>`: the ``float32`` values of the adapters."""
    return tuple(observation(as_view(view)))


def action_of(view: HasActions[A_co], number: int) -> A_co:
    """The action that a :ref:`number <action-numbers>` stands for. It may be illegal."""
    checked_view = as_view(view)
    number = require_int(number, "an action", most=action_count(checked_view.rules) - 1)
    if isinstance(checked_view, bella.View):
        return cast(A_co, bella.Move(number))
    return cast(A_co, _kota_action(checked_view.hand, number))


def _kota_action(hand: tuple[kota.Card, ...], number: int) -> kota.Action:
    if number == _PASS:
        return kota.Pass()
    start, further_cards = divmod(number - 1, LONGEST_SET)
    end = start + 1 + further_cards
    if end > len(hand):
        raise InvalidSetupError(f"action {number} reaches beyond a hand of {len(hand)} cards")
    return kota.Play(hand[start:end])


def action_number(view: View, action: Action) -> int:
    """The number of a player's action. Every legal action has a number.

    In Kota Bunga the number tells where in the hand a set lay, so keep it from the other seats.
    """
    number = _unchecked_number(as_view(view), action)
    # The number is right if it converts back to the action. A ValueError means that it is not:
    # either it is beyond the hand or the meadow, or `action` is a NumPy array and the `if` raised.
    with suppress(ValueError):
        if action_of(view, number) == action:
            return number
    raise InvalidSetupError(f"the action {brief_repr(action)} has no number in this view")


def legal_numbers(view: View) -> list[int]:
    return sorted([_unchecked_number(view, action) for action in view.legal_actions])


def _unchecked_number(view: View, action: Action) -> int:
    """The action's number if it has one, and otherwise that of some other action."""
    if isinstance(action, bella.Move):
        return action.square
    if isinstance(action, kota.Play) and isinstance(view, kota.View):
        played = set(action.cards)  # searching the hand for each card is slow
        for position, card in enumerate(view.hand):
            if card in played:
                further_cards = len(action.cards) - 1
                return 1 + LONGEST_SET * position + further_cards
    return _PASS
