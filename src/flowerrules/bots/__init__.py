"""Opponents. A bot is a function ``bot(view, rng)`` that returns an action."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias, cast

from flowerrules._games import Action, View, as_view
from flowerrules.bots.greedy import ranked
from flowerrules.bots.search import best_of
from flowerrules.core.arguments import require_int
from flowerrules.core.draws import pick, require_rng
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import A_co, HasActions

__all__ = ["greedy_bot", "random_bot", "search_bot"]

Bot: TypeAlias = Callable[[Any, Random], Action]  # a user's may take only one game's views


def random_bot(view: HasActions[A_co], rng: Random) -> A_co:
    """Any legal action, each as likely."""
    _to_act(view, rng)
    return pick(view.legal_actions, rng)


def greedy_bot(view: HasActions[A_co], rng: Random) -> A_co:
    """The play that leaves a hand of the fewest sets, or the move to the largest pile."""
    seen = _to_act(view, rng)
    return cast(A_co, ranked(seen.legal_actions, seen, rng)[0])


def search_bot(view: HasActions[A_co], rng: Random, *, simulations: int = 200) -> A_co:
    """Try the greedy bot's favourites in games that fit the view, and take the one that wins most.

    Each of the ``simulations`` plays one game out greedily, with the other hands and the dice
    drawn anew. The budget is a count and not a time, so the same ``rng`` gives the same action.
    Under the house rule ``play_on`` it plays for the best average place.
    """
    seen, budget = _to_act(view, rng), require_int(simulations, "simulations", 1)
    return cast(A_co, best_of(ranked(seen.legal_actions, seen, rng)[:4], seen, budget, rng))


def _to_act(view: object, rng: Random) -> View:
    require_rng(rng)
    if not (seen := as_view(view)).legal_actions:
        raise InvalidSetupError("a bot needs the view of the seat that is to act")
    return seen


BY_NAME: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": search_bot}
