"""What an action brings about, as everyone at the table sees it."""

from typing import ClassVar, TypeAlias

from attrs import frozen

from flowerrules.core.citations import Clause
from flowerrules.kota_bunga import rulebook
from flowerrules.kota_bunga.cards import Card
from flowerrules.kota_bunga.model import Action, Play, State
from flowerrules.kota_bunga.transitions import apply, winners


@frozen
class SetPlayed:
    """``seat`` put ``cards`` on the table, and they are worth ``number``."""

    seat: int
    cards: tuple[Card, ...]
    number: int
    clause: ClassVar[Clause] = rulebook.FROM_HAND


@frozen
class Passed:
    """``seat`` passed."""

    seat: int
    clause: ClassVar[Clause] = rulebook.PASS_BINDING


@frozen
class TrickWon:
    """The trick is over, and ``seat`` leads the next."""

    seat: int
    clause: ClassVar[Clause] = rulebook.TRICK_WON


@frozen
class GameWon:
    """The game is over. ``seats`` holds the one winner."""

    seats: frozenset[int]
    clause: ClassVar[Clause] = rulebook.FIRST_OUT


Event: TypeAlias = SetPlayed | Passed | TrickWon | GameWon


def events(state: State, action: Action) -> tuple[Event, ...]:
    """What ``action`` brings about, in order. Raises as :func:`apply` does."""
    after = apply(state, action)
    if isinstance(action, Play):
        top = after.trick[-1]
        played = SetPlayed(top.seat, top.cards, top.number)
        return (played, GameWon(winners(after))) if after.to_act is None else (played,)
    assert state.to_act is not None  # for the type checker: apply() refuses a finished game
    passed = Passed(state.to_act)
    return (passed,) if after.trick else (passed, TrickWon(state.trick[-1].seat))
