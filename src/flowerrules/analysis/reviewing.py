"""Each choice of a game, judged by what its seat could see then."""

from collections.abc import Callable
from random import Random
from typing import Generic, cast

from attrs import frozen

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.analysis.rating import SIMULATIONS, Rating, rate_actions
from flowerrules.analysis.solving import solve
from flowerrules.core.actors import seat_at
from flowerrules.core.arguments import require_int, wrong_type
from flowerrules.core.game import A, R, S, V
from flowerrules.core.seeds import generator, read_seed
from flowerrules.match import E, Match
from flowerrules.scoresheet import Scoresheet, as_match_or_sheet, fullest_view

# The limits of the search for a deal on which an action is sure to lose.
_DEALS_TO_SOLVE = 30
_MOVES_PER_DEAL = 5_000


@frozen
class Verdict(Generic[A]):
    """What a review found about one choice."""

    index: int
    """The choice's index in the match's history."""
    seat: int
    """Who chose."""
    played: Rating[A]
    """What they chose."""
    best: Rating[A]
    """The best that there was, which may be the same."""
    mistake: bool
    """Whether ``played`` is clearly worse than ``best``. Usually that means that its confidence
    interval lies entirely below that of ``best``. If ``best`` wins for certain, it means that the
    review found a way for ``played`` to lose."""

    @property
    def loss(self) -> float:
        """How much chance the choice gave away."""
        return max(0, self.best.chance.value - self.played.chance.value)


def review(
    match: Match[R, S, V, A, E] | Scoresheet,
    *,
    seed: int = 0,
    seat: int | None = None,
    simulations: int = SIMULATIONS,
    progress: Callable[[int], object] | None = None,
) -> tuple[Verdict[A], ...]:
    """A verdict on each action that had an alternative, or on those of one ``seat``.

    A verdict reveals something of its seat's hand, so while a game goes on, show players only their
    own verdicts. A scoresheet knows only the hand of the player who keeps it, so only that player's
    actions can be judged. ``progress(1)`` is called after each step of the history.
    """
    game = as_match_or_sheet(match)
    seats = range(len(game.names)) if seat is None else [seat_at(len(game.names), seat)]
    seed = read_seed(seed)
    simulations = require_int(simulations, "simulations", 1)
    if progress is not None and not callable(progress):
        raise wrong_type("a function as progress", progress)
    verdicts = []
    for index in range(len(game.history)):
        view = fullest_view(game, index)
        if view.seat in seats and len(view.legal_actions) > 1:
            rng = generator(seed, "review", index)
            verdicts.append(_judge(index, view, game.history[index].action, rng, simulations))
        if progress:
            progress(1)
    return cast(tuple[Verdict[A], ...], tuple(verdicts))


def _judge(
    index: int, view: View, action: Action, rng: Random, simulations: int
) -> Verdict[Action]:
    ratings = rate_actions(view, rng, simulations, played=action)
    played = next(rating for rating in ratings if rating.action == action)
    best = played if played.certain else ratings[0]
    return Verdict(index, view.seat or 0, played, best, _is_worse(view, played, best, rng))


def _is_worse(view: View, played: Rating[Action], best: Rating[Action], rng: Random) -> bool:
    if not best.certain:
        return played.chance.high < best.chance.low
    if played.chance.value < 1:  # the action lost one of the games that were played out
        return True
    if played.certain or not isinstance(view, kota.View):
        return False
    # The action won every playout. But on some deal, better opponents may be sure to beat it.
    deals = (kota.sample_state(view, rng) for _ in range(_DEALS_TO_SOLVE))
    return any(
        solve(deal, budget=_MOVES_PER_DEAL)[cast(kota.Action, played.action)] is False
        for deal in deals
    )
