"""The interface that ``kota_playouts`` and ``bella_playouts`` implement.

A playout is a simulated game. It starts from one seat's view, and every seat then plays by the
greedy bot's rules of thumb.
"""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol

from flowerrules._games import Action


class Outcome(NamedTuple):
    """The result of one playout, for the seat whose view it started from."""

    has_won: bool  # a shared win counts too
    score: float  # the seat's share of the win or, in a game for places, the score of its place


class Playouts(Protocol):
    """A simulator that starts from the view of the seat to act. Each game has its own class."""

    def play(self, actions: Iterable[Action], rng: Random) -> list[Outcome]:
        """Play one game for each action. All get the same deal or dice, so luck cancels out."""
