"""How good each action is, from what its seat can see."""

from collections.abc import Collection
from random import Random
from typing import Final, Generic, cast

from attrs import frozen

from flowerrules._games import Action, View
from flowerrules.analysis.estimate import Estimate, wilson
from flowerrules.analysis.reasons import Reason, reason_for
from flowerrules.bots.certainty import certain_ties, certain_wins
from flowerrules.bots.greedy import ranked
from flowerrules.bots.search import Trials, confirm_leader, race, view_to_act
from flowerrules.core.arguments import require_int
from flowerrules.core.game import A_co, HasActions

SIMULATIONS: Final = 1_200
_BUDGET, _Z = 200_000, 1.96


@frozen
class Rating(Generic[A_co]):
    """What is known of one action. :func:`flowerrules.render.reason` says why."""

    action: A_co
    """A legal action."""
    chance: Estimate
    """Of winning, if from then on every seat plays as the greedy bot. A tie is a win."""
    certain: bool
    """In Kota Bunga, whether the win can be forced, however the unseen cards lie. In Bella
    Blümchen, whether no other tower can grow taller, whatever the dice do. If so, the chance is 1.
    If not, the search may just have missed it."""
    _reason: Reason


def rate(
    view: HasActions[A_co], rng: Random, *, simulations: int = SIMULATIONS
) -> tuple[Rating[A_co], ...]:
    """A rating for each legal action of the seat to act, best first.

    Among equal chances, the action that more often wins alone comes first. About ``simulations``
    games are played out, and most of them go to the better actions.
    """
    seen, budget = view_to_act(view, rng), require_int(simulations, "simulations", 1)
    return cast(tuple[Rating[A_co], ...], ratings(seen, rng, budget))


def ratings(
    view: View, rng: Random, simulations: int, kept: Collection[Action] = ()
) -> tuple[Rating[Action], ...]:
    """Those that are ``kept`` get as many games as the best."""
    order = ranked(view.legal_actions, view, rng)
    certain = certain_wins(view, order, _BUDGET)
    if ties := certain_ties(view, order):
        certain += race(ties, view, rng, simulations // 4, Trials.for_the_score)
    chances = dict.fromkeys(certain, Estimate(1, 1, 1))
    if others := [action for action in order if action not in certain]:
        games = simulations if order[1:] and not certain else simulations // 4  # with less at stake
        trials = race(others, view, rng, games, Trials.for_the_win, set(kept) & set(others))
        trials = confirm_leader(trials, view, rng, enough=games // 5)
        chances |= {x: wilson(each.wins / each.games, each.games, _Z) for x, each in trials.items()}
    return tuple(
        Rating(action, chance, action in certain, reason_for(view, action, action in certain))
        for action, chance in chances.items()
    )
