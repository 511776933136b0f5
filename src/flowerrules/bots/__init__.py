"""Opponents. A bot is a function ``bot(view, rng)`` that returns an action."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol, TypeVar

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.bots import bella, kota
from flowerrules.bots.search import best_of
from flowerrules.core.draws import pick, require_rng
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import show, whole
from flowerrules.games import game_of

__all__ = ["greedy_bot", "random_bot", "search_bot"]

A_co = TypeVar("A_co", covariant=True)
_INSTINCTS: dict[str, Any] = {kota_bunga.ID: kota, bella_bluemchen.ID: bella}


class _View(Protocol[A_co]):
    @property
    def legal_actions(self) -> tuple[A_co, ...]: ...


def _choices(view: _View[A_co], rng: Random) -> tuple[A_co, ...]:
    require_rng(rng)
    if not isinstance(view, kota_bunga.View | bella_bluemchen.View):
        raise InvalidSetupError(f"a bot needs a View, not {show(type(view).__name__)}")
    choices: Any = view.legal_actions
    if not choices:
        raise InvalidSetupError("a bot needs the view of the seat that is to act")
    return tuple(choices)


def random_bot(view: _View[A_co], rng: Random) -> A_co:
    """Any legal action, each as likely."""
    return pick(_choices(view, rng), rng)


def greedy_bot(view: _View[A_co], rng: Random) -> A_co:
    """The play that leaves a hand of the fewest sets, or the move to the largest pile."""
    action: A_co = _ranked(view, rng)[0]
    return action


def search_bot(view: _View[A_co], rng: Random, *, simulations: int = 200) -> A_co:
    """Try the greedy bot's favourites in games that fit the view, and take the one that wins most.

    Each of the ``simulations`` plays one game out greedily, with the other hands and the dice
    drawn anew. The budget is a count and not a time, so the same ``rng`` gives the same action.
    """
    favourites, budget = _ranked(view, rng)[:4], whole(simulations, "simulations", 1)
    action: A_co = best_of(favourites, view, _INSTINCTS[game_of(view).ID].choose, budget, rng)
    return action


def _ranked(view: Any, rng: Random) -> list[Any]:
    _choices(view, rng)
    ranked: list[Any] = _INSTINCTS[game_of(view).ID].ranked(view, rng)
    return ranked


BY_NAME: dict[str, Callable[[Any, Random], Any]] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "search": search_bot,
}
