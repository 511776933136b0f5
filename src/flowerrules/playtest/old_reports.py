"""Unpickling a report of format 1 or 2, which counted an unfinished game as a loss for all."""

from math import isclose
from typing import Any, TypeVar

from flowerrules.playtest.estimates import Estimate

C = TypeVar("C", bound=type)


def converts_old_shares(cls: C) -> C:
    """Decorate ``Report`` so that old shares of all games load as shares of the finished games."""
    restore = vars(cls)["__setstate__"]

    def load(self: object, state: dict[str, Any]) -> None:
        restore(self, _with_shares_of_finished_games(state))

    cls.__setstate__ = load  # type: ignore[attr-defined]
    return cls


def _with_shares_of_finished_games(state: dict[str, Any]) -> dict[str, Any]:
    # Shares of the finished games add up to 1, or to 0 if there are none. Only old shares add up to
    # something in between. So a report that was converted and pickled again is left as it is.
    total = sum(share.value for share in state["by_place"])
    if total == 0 or isclose(total, 1):
        return state
    scale = state["games"] / (state["games"] - state["unfinished"])

    def convert(share: Estimate) -> Estimate:
        return Estimate(scale * share.value, scale * share.low, min(1, scale * share.high))

    converted = state | {"by_place": tuple(map(convert, state["by_place"]))}
    # A tournament did not record whose games were unfinished, so its bots' shares stay as stored.
    if not state.get("games_by_bot"):
        converted["by_bot"] = {bot: convert(share) for bot, share in state["by_bot"].items()}
    return converted
