"""How good each action is, from what its seat can see."""

from random import Random
from typing import Final, Generic, cast

from attrs import asdict, frozen

from flowerrules._games import Action, View
from flowerrules.analysis.estimate import Estimate, wilson
from flowerrules.analysis.facts import Fact
from flowerrules.analysis.reasons import reason_for
from flowerrules.analysis.stored import Reason
from flowerrules.bots.certainty import certain_ties, certain_wins
from flowerrules.bots.greedy import ranked
from flowerrules.bots.search import Trials, confirm_leader, race, view_to_act
from flowerrules.core.arguments import require_int
from flowerrules.core.game import A_co, HasActions

SIMULATIONS: Final = 1_200
_SEARCH_BUDGET = 200_000  # moves, to look for a certain win
_Z = 1.96  # for an interval of 95%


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
    _reason: Fact

    # A pickle of format 3 holds a ``Reason``, which becomes a fact as it is loaded.
    def __getstate__(self) -> dict[str, object]:
        return asdict(self, recurse=False)

    def __setstate__(self, state: dict[str, object]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value.as_fact() if isinstance(value, Reason) else value)


def rate(
    view: HasActions[A_co], rng: Random, *, simulations: int = SIMULATIONS
) -> tuple[Rating[A_co], ...]:
    """A rating for each legal action of the seat to act, best first.

    Among equal chances, the action that more often wins alone comes first. About ``simulations``
    games are played out, and most of them go to the better actions.
    """
    seen = view_to_act(view, rng)
    simulations = require_int(simulations, "simulations", 1)
    return cast(tuple[Rating[A_co], ...], rate_actions(seen, rng, simulations))


def rate_actions(
    view: View, rng: Random, simulations: int, played: Action | None = None
) -> tuple[Rating[Action], ...]:
    """As :func:`rate`. The action that was ``played`` gets as many games as the best."""
    order = ranked(view.legal_actions, view, rng)
    certain = certain_wins(view, order, _SEARCH_BUDGET)
    if ties := certain_ties(view, order):
        # These are certain too. The race only orders them, by how often they win alone.
        certain += list(race(ties, view, rng, simulations // 4, Trials.for_the_score))
    chances = dict.fromkeys(certain, Estimate(1, 1, 1))
    if uncertain := [action for action in order if action not in certain]:
        is_choice_open = len(order) > 1 and not certain
        games = simulations if is_choice_open else simulations // 4
        favoured = [action for action in uncertain if action == played]
        trials = race(uncertain, view, rng, games, Trials.for_the_win, favoured)
        for action, tally in confirm_leader(trials, view, rng, enough=games // 5).items():
            chances[action] = wilson(tally.wins / tally.games, tally.games, _Z)
    return tuple(
        Rating(action, chance, action in certain, reason_for(view, action, action in certain))
        for action, chance in chances.items()
    )
