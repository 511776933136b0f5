"""Hints, and the moments that decided a game."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from flowerrules import AnyMatch, render
from flowerrules.analysis import Rating, Verdict, rate, review

_MOMENTS, _SIMULATIONS = 3, 300  # fewer games than by default, since someone is waiting


class Advice(NamedTuple):
    move: str
    percent: int | None  # of first place, while that is open
    reason: str
    cards: list[str]


def told(match: AnyMatch, view: Any, rating: Rating[Any], language: str) -> Advice:
    """An action's first event is the same on any deal, and says what the action is."""
    event = match.game.events(match.game.sample_state(view, Random(0)), rating.action)[0]
    percent = 100 if rating.certain else min(99, round(100 * rating.chance.value))
    return Advice(
        render.sentence(event, match.rules, names=match.names, language=language),
        None if 1 in view.places else percent,
        render.reason(rating, language=language),
        list(map(str, getattr(rating.action, "cards", ()))),
    )


def hint(match: AnyMatch, seat: int, language: str) -> Advice:
    view = match.view(seat)
    return told(match, view, rate(view, Random(0))[0], language)


@lru_cache(maxsize=32)  # everyone at a table asks for the same
def moments(match: AnyMatch) -> list[Verdict[Any]]:
    """The costliest mistakes, in the order of play."""
    mistakes = [each for each in review(match, simulations=_SIMULATIONS) if each.mistake]
    worst = sorted(mistakes, key=lambda each: -each.loss)[:_MOMENTS]
    return sorted(worst, key=lambda each: each.index)
