"""Choosing the fact by which one action differs most from another."""

from collections.abc import Iterator
from statistics import fmean
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.analysis import contrasts
from flowerrules.analysis.contrasts import Advantage, Contrast
from flowerrules.analysis.kota_contrasts import Comparison
from flowerrules.analysis.reasons import count_good_rolls, largest_piles_in_reach
from flowerrules.bella_bluemchen.views import state_of


def advantage(view: View, action: Action, other: Action) -> Contrast | None:
    """The greatest advantage of ``action`` over ``other``, if it has any that we can name."""
    if isinstance(view, kota.View):
        found = Comparison(view, cast(kota.Action, action), cast(kota.Action, other)).advantages()
    else:
        found = _advantages_of_move(view, cast(bella.Move, action), cast(bella.Move, other))
    greatest = max(found, key=lambda candidate: candidate.importance, default=None)
    return greatest.contrast if greatest else None


def _advantages_of_move(
    view: bella.View, move: bella.Move, other: bella.Move
) -> Iterator[Advantage]:
    """The move may take more flowers, or leave fewer within the next player's reach."""
    flowers = view.face_up[move.square]
    other_flowers = view.face_up[other.square]
    if flowers > other_flowers:
        yield Advantage(flowers - other_flowers, contrasts.TakesMore(flowers, other_flowers))
    after = bella.apply(state_of(view), move)
    other_after = bella.apply(state_of(view), other)
    if bella.winners(after) or bella.winners(other_after):
        return
    piles = largest_piles_in_reach(after)
    other_piles = largest_piles_in_reach(other_after)
    flowers_denied = fmean(other_piles) - fmean(piles)
    if flowers_denied <= 0:
        return
    next_seat = (view.turn + 1) % view.rules.players
    good_rolls = count_good_rolls(piles)
    other_good_rolls = count_good_rolls(other_piles)
    contrast: Contrast
    if good_rolls < other_good_rolls:
        contrast = contrasts.FewerGoodRolls(next_seat, len(piles), good_rolls, other_good_rolls)
    else:
        contrast = contrasts.SmallerPiles(next_seat, fmean(piles), fmean(other_piles))
    yield Advantage(flowers_denied, contrast)
