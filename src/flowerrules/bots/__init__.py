"""Opponents. A bot is a function ``bot(view, rng)`` that returns an action."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeAlias, cast

from flowerrules._games import Action
from flowerrules.bots.certainty import certain_wins
from flowerrules.bots.greedy import ranked
from flowerrules.bots.search import Trials, race, view_to_act
from flowerrules.core.arguments import require_int
from flowerrules.core.draws import pick
from flowerrules.core.game import A_co, HasActions

__all__ = ["greedy_bot", "random_bot", "search_bot"]

Bot: TypeAlias = Callable[[Any, Random], Action]  # a user's may take only one game's views


def random_bot(view: HasActions[A_co], rng: Random) -> A_co:
    """Any legal action, each as likely."""
    view_to_act(view, rng)
    return pick(view.legal_actions, rng)


def greedy_bot(view: HasActions[A_co], rng: Random) -> A_co:
    """The play or pass that leaves the hand easiest to empty, or the move to the largest pile.

    With few sets left, it looks a few moves ahead for a certain win.
    """
    seen = view_to_act(view, rng)
    return cast(A_co, ranked(seen.legal_actions, seen, rng)[0])


def search_bot(view: HasActions[A_co], rng: Random, *, simulations: int = 400) -> A_co:
    """Take a certain win, or else that of the greedy bot's favourites which wins most.

    Each of the ``simulations`` plays one game out greedily, with the other hands and the dice
    drawn anew, and pays for 25 moves of the search for a certain win. The budget is a count and not
    a time, so the same ``rng`` gives the same action.
    Under the house rule ``play_on`` it plays for the best average place.
    """
    seen, budget = view_to_act(view, rng), require_int(simulations, "simulations", 1)
    order = ranked(seen.legal_actions, seen, rng)
    best: Iterable[Action] = certain_wins(seen, order, 25 * budget) if order[1:] else order
    best = best or race(order[: min(6, budget)], seen, rng, budget, Trials.for_the_score)
    return cast(A_co, next(iter(best)))


BY_NAME: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": search_bot}
