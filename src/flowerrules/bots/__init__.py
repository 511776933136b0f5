"""Opponents. A bot is a function ``bot(view, rng)`` that returns an action."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

from flowerrules.bots import bella, kota
from flowerrules.bots.search import best_of
from flowerrules.core.draws import pick, require_rng
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import show, whole
from flowerrules.games import GAMES, by_game, game_of

__all__ = ["greedy_bot", "random_bot", "search_bot"]

A_co = TypeVar("A_co", covariant=True)


class _View(Protocol[A_co]):
    @property
    def legal_actions(self) -> tuple[A_co, ...]: ...


class _Instinct(Protocol):
    def ranked(self, view: Any, rng: Random) -> Sequence[Any]:
        """The legal actions, best first."""

    def choose(self, state: Any, rng: Random) -> Any:
        """The best action, from what the player to act knows. It builds no view, for speed."""

    def blind_spot(self, rules: Any) -> str:
        """What the rule of thumb can't judge about these rules, if anything."""


_instinct: Callable[[object], _Instinct] = by_game(kota=kota, bella=bella)
_VIEWS = tuple(game.View for game in GAMES.values())


def _choices(view: _View[A_co], rng: Random) -> tuple[A_co, ...]:
    require_rng(rng)
    if not issubclass(type(view), _VIEWS):
        raise InvalidSetupError(f"a bot needs a View, not {show(type(view).__name__)}")
    if not view.legal_actions:
        raise InvalidSetupError("a bot needs the view of the seat that is to act")
    return view.legal_actions


def random_bot(view: _View[A_co], rng: Random) -> A_co:
    """Any legal action, each as likely."""
    return pick(_choices(view, rng), rng)


def greedy_bot(view: _View[A_co], rng: Random) -> A_co:
    """The play that leaves a hand of the fewest sets, or the move to the largest pile."""
    return _ranked(view, rng)[0]


def search_bot(view: _View[A_co], rng: Random, *, simulations: int = 200) -> A_co:
    """Try the greedy bot's favourites in games that fit the view, and take the one that wins most.

    Each of the ``simulations`` plays one game out greedily, with the other hands and the dice
    drawn anew. The budget is a count and not a time, so the same ``rng`` gives the same action.
    Under the house rule ``play_on`` it plays for the best average place.
    """
    favourites, budget = _ranked(view, rng)[:4], whole(simulations, "simulations", 1)
    action: A_co = best_of(favourites, view, _instinct(game_of(view)).choose, budget, rng)
    return action


def _ranked(view: _View[A_co], rng: Random) -> Sequence[A_co]:
    _choices(view, rng)
    return _instinct(game_of(view)).ranked(view, rng)


Bot: TypeAlias = Callable[[Any, Random], Any]


def warnings_for(rules: Any, bots: Sequence[Bot]) -> tuple[str, ...]:
    """Why these bots may not show what these rules do."""
    blind_spot = _instinct(game_of(rules)).blind_spot(rules)
    return (blind_spot,) if blind_spot and any(bot is greedy_bot for bot in bots) else ()


BY_NAME: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": search_bot}
