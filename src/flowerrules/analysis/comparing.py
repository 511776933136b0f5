"""Choosing the fact by which one action differs most from another."""

from collections.abc import Iterator
from statistics import fmean
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.analysis import contrasts
from flowerrules.analysis.contrasts import Contrast, Weighed
from flowerrules.analysis.kota_contrasts import Comparison
from flowerrules.analysis.reasons import largest_piles_in_reach
from flowerrules.bella_bluemchen.views import state_of


def advantage(view: View, action: Action, other: Action) -> Contrast | None:
    """The greatest advantage of ``action`` over ``other``, if it has any that we can name."""
    if isinstance(view, kota.View):
        found = Comparison(view, cast(kota.Action, action), cast(kota.Action, other)).advantages()
    else:
        found = _of_a_move(view, cast(bella.Move, action), cast(bella.Move, other))
    _, greatest = max(found, key=lambda weighed: weighed[0], default=(0, None))
    return greatest


def _of_a_move(view: bella.View, move: bella.Move, other: bella.Move) -> Iterator[Weighed]:
    """Here a weight is a number of flowers."""
    flowers = view.face_up[move.square]
    other_flowers = view.face_up[other.square]
    if flowers > other_flowers:
        yield flowers - other_flowers, contrasts.TakesMore(flowers, other_flowers)
    after = bella.apply(state_of(view), move)
    other_after = bella.apply(state_of(view), other)
    if bella.winners(after) or bella.winners(other_after):
        return
    piles = largest_piles_in_reach(after)
    other_piles = largest_piles_in_reach(other_after)
    withheld = fmean(other_piles) - fmean(piles)
    if withheld <= 0:
        return
    seat = (view.turn + 1) % view.rules.players
    good_rolls = sum(map(bool, piles))
    other_good_rolls = sum(map(bool, other_piles))
    if good_rolls < other_good_rolls:
        yield withheld, contrasts.FewerGoodRolls(seat, len(piles), good_rolls, other_good_rolls)
    else:
        yield withheld, contrasts.SmallerPiles(seat, fmean(piles), fmean(other_piles))
