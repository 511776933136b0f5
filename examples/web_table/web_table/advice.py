"""Hints, and the moments that decided a game."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from flowerrules import AnyMatch, kota_bunga, render
from flowerrules.analysis import Verdict, rate, review

_MOMENTS = 3  # in a review


class Hint(NamedTuple):
    text: str
    cards: list[str]  # to lift in the picture


def hint(match: AnyMatch, seat: int, language: str) -> Hint:
    ratings = rate(match.view(seat), Random(0))
    best = ratings[0]
    cards = best.action.cards if isinstance(best.action, kota_bunga.Play) else ()
    return Hint(render.hint(ratings, names=match.names, language=language), list(map(str, cards)))


@lru_cache(maxsize=32)  # everyone at a table asks for the same
def moments(match: AnyMatch) -> list[Verdict[Any]]:
    """The costliest mistakes, in the order of play."""
    mistakes = [verdict for verdict in review(match) if verdict.mistake]
    mistakes.sort(key=lambda verdict: verdict.loss, reverse=True)
    return sorted(mistakes[:_MOMENTS], key=lambda verdict: verdict.index)
