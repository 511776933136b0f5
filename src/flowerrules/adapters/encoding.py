"""Actions and views as numbers, for both frameworks. These numbers and layouts are public."""

from array import array
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, Rules, View, as_view
from flowerrules.adapters import bella_encoding, kota_encoding
from flowerrules.core.arguments import brief_repr, require_int
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import A_co, HasActions
from flowerrules.kota_bunga.cards import LONGEST_SET
from flowerrules.kota_bunga.setup import hand_size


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
    return dict(zip(layout, accumulate(layout.values(), initial=0), strict=False))


@lru_cache
def _plan(rules: Rules) -> tuple[dict[str, int], bytes]:
    return starts_of(layout := layout_of(rules)), bytes(4 * sum(layout.values()))


def observation(view: View) -> "array[float]":
    """Each game sets what is not 0, and is told where each piece starts."""
    starts, zeros = _plan(view.rules)
    out = array("f", zeros)
    if isinstance(view, kota.View):
        kota_encoding.write(view, out, starts)
    else:
        bella_encoding.write(view, out, starts)
    return out


def encode(view: View) -> tuple[float, ...]:
    """A view's :ref:`observation <observations>`: the ``float32`` values of the adapters."""
    return tuple(observation(as_view(view)))


def action_of(view: HasActions[A_co], number: int) -> A_co:
    """The action that a :ref:`number <action-numbers>` stands for. It is for the rules to judge."""
    seen = as_view(view)
    number = require_int(number, "an action", most=action_count(seen.rules) - 1)
    if isinstance(seen, bella.View):
        return cast(A_co, bella.Move(number))
    start, extra = divmod(number - 1, LONGEST_SET)
    if number and start + extra >= len(seen.hand):
        raise InvalidSetupError(f"action {number} reaches beyond a hand of {len(seen.hand)} cards")
    return cast(A_co, kota.Play(seen.hand[start : start + extra + 1]) if number else kota.Pass())


def action_number(view: View, action: Action) -> int:
    """The number of a player's action. Every legal one has one.

    In Kota Bunga it tells where in the hand a set lay, so keep it from the other seats.
    """
    number = _number(as_view(view), action)
    with suppress(ValueError):  # beyond the hand or the meadow, or an array for an action
        if action_of(view, number) == action:
            return number
    raise InvalidSetupError(f"the action {brief_repr(action)} has no number in this view")


def legal_numbers(view: View) -> list[int]:
    return sorted([_number(view, action) for action in view.legal_actions])


def _number(view: View, action: Action) -> int:
    """The action's number if it has one, which this does not check."""
    if isinstance(action, kota.Play) and isinstance(view, kota.View):
        named = set(action.cards)  # searching the hand for a card is slow
        for place, card in enumerate(view.hand):
            if card in named:
                return LONGEST_SET * place + len(action.cards)
    return action.square if isinstance(action, bella.Move) else 0
