"""Opponents. A bot is a function ``bot(view, rng)`` that returns an action.

``greedy`` ranks actions by rules of thumb. ``search`` compares actions by ``playouts``, which are
simulated games. A playout of Bella Blümchen is cut off, and ``towers`` estimates how it would end.
``certainty`` finds certain wins, for Kota Bunga with the game-tree search in ``forcing``.

For speed, ``forcing`` and ``kota_playouts`` use a small model of Kota Bunga: ``sets`` for the cards
and ``turn_order`` for the turns. The model gets the ``ranking`` of sets and the order of turns from
the rules, and tests compare it with ``apply`` under every option.
"""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias, cast

from flowerrules._games import Action
from flowerrules.bots.certainty import certain_wins
from flowerrules.bots.greedy import ranked
from flowerrules.bots.search import Race, require_view_to_act
from flowerrules.core.arguments import require_int
from flowerrules.core.draws import pick
from flowerrules.core.game import A_co, HasActions

__all__ = ["greedy_bot", "random_bot", "search_bot"]

# The view's type is Any, since a user's bot may accept only one game's views.
Bot: TypeAlias = Callable[[Any, Random], Action]

_MOST_ACTIONS_TO_SIMULATE = 6
_CERTAIN_WIN_BUDGET_FACTOR = 25  # moves that ``certain_wins`` may try, for each simulation allowed


def random_bot(view: HasActions[A_co], rng: Random) -> A_co:
    """Any legal action, each as likely."""
    require_view_to_act(view, rng)
    return pick(view.legal_actions, rng)


def greedy_bot(view: HasActions[A_co], rng: Random) -> A_co:
    """The play or pass that leaves the hand easiest to empty, or the move to the largest pile.

    With few sets left, it looks a few moves ahead for a certain win.
    """
    checked_view = require_view_to_act(view, rng)
    return cast(A_co, ranked(checked_view, rng)[0])


def search_bot(view: HasActions[A_co], rng: Random, *, simulations: int = 400) -> A_co:
    """Take a certain win, or else simulate the greedy bot's favourite actions and take the best.

    It plays at most ``simulations`` games out, with the other hands and the dice drawn anew. The
    search for a certain win tries at most 25 times that many moves. The budget is a count and not
    a time, so the same ``rng`` gives the same action.
    Under the house rule ``play_on`` it plays for the best average place.
    """
    checked_view = require_view_to_act(view, rng)
    simulations = require_int(simulations, "simulations", 1)
    order = ranked(checked_view, rng)
    if len(order) == 1:
        return cast(A_co, order[0])
    if wins := certain_wins(checked_view, order, _CERTAIN_WIN_BUDGET_FACTOR * simulations):
        return cast(A_co, wins[0])
    favourites = order[: min(_MOST_ACTIONS_TO_SIMULATE, simulations)]
    best = Race(favourites, checked_view, rng).find_best(simulations, lambda trials: trials.scores)
    return cast(A_co, best)


BY_NAME: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": search_bot}
