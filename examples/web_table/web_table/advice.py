"""Hints, and the mistakes that decided a game."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from random import Random
from threading import Lock
from typing import Any, NamedTuple

from flowerrules import AnyMatch, bella_bluemchen, kota_bunga, render
from flowerrules.analysis import Verdict, rate, review

_MOST_MISTAKES = 3  # in a review

# Reviews take turns on one thread of their own, so the server's threads stay free for play.
_reviewer = ThreadPoolExecutor(max_workers=1)
# Without this lock, simultaneous requests would all miss the cache and each start a review.
_review_cache_lock = Lock()


class Hint(NamedTuple):
    text: str
    selected: tuple[kota_bunga.Card | bella_bluemchen.Move, ...]  # to mark in the picture


def hint(match: AnyMatch, seat: int, language: str) -> Hint:
    ratings = rate(match.view(seat), Random(0))
    text = render.hint(ratings, names=match.names, language=language)
    best = ratings[0].action
    if isinstance(best, kota_bunga.Play):
        return Hint(text, tuple(best.cards))
    if isinstance(best, bella_bluemchen.Move):
        return Hint(text, (best,))
    return Hint(text, ())


def worst_mistakes(match: AnyMatch) -> list[Verdict[Any]] | None:
    """The costliest mistakes, in the order of play, or ``None`` while they are being worked out."""
    with _review_cache_lock:
        work = start_review(match)
    return work.result() if work.done() else None


@lru_cache(maxsize=32)  # everyone at a table asks for the same review
def start_review(match: AnyMatch) -> Future[list[Verdict[Any]]]:
    return _reviewer.submit(_costliest_mistakes, match)


def _costliest_mistakes(match: AnyMatch) -> list[Verdict[Any]]:
    mistakes = [verdict for verdict in review(match) if verdict.mistake]
    mistakes.sort(key=lambda verdict: verdict.loss, reverse=True)
    return sorted(mistakes[:_MOST_MISTAKES], key=lambda verdict: verdict.index)
