"""How good each action is, from what its seat can see."""

from random import Random
from typing import Final, Generic, cast

from attrs import asdict, field, frozen

from flowerrules._games import Action, View
from flowerrules.analysis.chances import estimate_chances
from flowerrules.analysis.estimate import Estimate
from flowerrules.analysis.stored import Reason
from flowerrules.bots.certainty import certain_ties, certain_wins
from flowerrules.bots.greedy import ranked
from flowerrules.bots.search import require_view_to_act
from flowerrules.core.arguments import require_int
from flowerrules.core.game import A_co, HasActions

SIMULATIONS: Final = 1_200
_CERTAIN_WIN_BUDGET = 200_000  # in moves


@frozen
class Rating(Generic[A_co]):
    """What is known of one action. :func:`flowerrules.render.reason` says why."""

    action: A_co
    """A legal action."""
    chance: Estimate
    """The chance of winning, if everyone then plays by the greedy bot's rules of thumb. A tie
    counts as a win."""
    certain: bool
    """In Kota Bunga, whether the win can be forced, however the unseen cards lie. In Bella
    Blümchen, whether no other tower can grow taller, whatever the dice do. If so, the chance is 1.
    ``False`` does not rule out a forced win, because the search can miss one."""
    # A reason is worked out from the view when it is asked for. An older pickle has no view, and
    # holds its reason instead.
    _view: View | None = field(repr=False)
    _reason: Reason | None = field(default=None, repr=False)

    def __getstate__(self) -> dict[str, object]:
        return asdict(self, recurse=False)

    def __setstate__(self, state: dict[str, object]) -> None:
        for name, value in {"_view": None, **state}.items():
            object.__setattr__(self, name, value)


def rate(
    view: HasActions[A_co], rng: Random, *, simulations: int = SIMULATIONS
) -> tuple[Rating[A_co], ...]:
    """A rating for each legal action of the seat to act, best first.

    Among equal chances, the action that more often wins alone comes first. Up to about
    ``simulations`` games are played out to find the best action. If that action has had too few
    games for a precise chance, more are played. Where there is one action or a certain win, the
    budget is smaller.
    """
    checked_view = require_view_to_act(view, rng)
    simulations = require_int(simulations, "simulations", 1)
    return cast(tuple[Rating[A_co], ...], rate_actions(checked_view, rng, simulations))


def rate_actions(
    view: View, rng: Random, simulations: int, played: Action | None = None
) -> tuple[Rating[Action], ...]:
    """As :func:`rate`, with extra games if they may show that ``played`` is worse than the best."""
    order = ranked(view, rng)
    certain = certain_wins(view, order, _CERTAIN_WIN_BUDGET)
    if ties := certain_ties(view, order):
        # A tie counts as a win, so these actions are certain too. They are simulated only to put
        # first the one that most often wins alone.
        tie_chances = estimate_chances(ties, view, rng, _reduced_budget(simulations), played=None)
        certain.extend(tie_chances.keys())
    chances = dict.fromkeys(certain, Estimate(1, 1, 1))
    if uncertain := [action for action in order if action not in certain]:
        is_choice_open = len(order) > 1 and not certain
        budget = simulations if is_choice_open else _reduced_budget(simulations)
        chances |= estimate_chances(uncertain, view, rng, budget, played)
    return tuple(
        Rating(action, chance, action in certain, view) for action, chance in chances.items()
    )


def _reduced_budget(simulations: int) -> int:
    """The budget when there is only one action or a certain win, so less depends on the games."""
    return max(1, simulations // 4)
