"""Playing games out from one seat's view, with the greedy bot's rules of thumb in every seat."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol

from flowerrules._games import Action


class Outcome(NamedTuple):
    """Of one game, for the seat whose view it is."""

    has_won: bool  # alone or not
    score: float  # a tie is divided, and a game for places pays by the place


class Playouts(Protocol):
    """Each game has its own, which is made from the view of the seat to act."""

    def play(self, actions: Iterable[Action], rng: Random) -> list[Outcome]:
        """One game after each action. All meet the same deal or dice, so that luck cancels out."""
