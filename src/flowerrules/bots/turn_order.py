"""Whose turn comes next in Kota Bunga, in a form that is quick to follow.

The order of turns does not depend on which cards are played. So the rules are asked once about each
turn, in a state with stand-in cards, and a search then only follows the links between turns.
"""

from functools import cached_property, lru_cache

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import ALL_CARDS
from flowerrules.kota_bunga.turn import take_turn

_PLAYED, _SPARE = ALL_CARDS[:2]  # the stand-in cards


class Turn:
    """Who is to act, with a link to the turn after each kind of action."""

    def __init__(self, state: kota.State) -> None:
        self._state = state
        self.seat = state.to_act or 0  # it has no meaning once the game is over
        self.is_over = state.to_act is None
        self.is_lead = not state.trick

    @cached_property
    def after_pass(self) -> "Turn":
        return turn_at(take_turn(self._state, self.seat, kota.Pass()))

    @cached_property
    def after_set(self) -> "Turn":
        """After a set that leaves its player some cards."""
        return turn_at(take_turn(self._state, self.seat, kota.Play([_PLAYED])))

    @cached_property
    def after_last_set(self) -> "Turn":
        """After a set that empties its player's hand."""
        hands = list(self._state.hands)
        hands[self.seat] = (_PLAYED,)
        state = evolve(self._state, hands=tuple(hands))
        return turn_at(take_turn(state, self.seat, kota.Play([_PLAYED])))


def turn_at(position: kota.State | kota.View) -> Turn:
    """The turn that is to be taken in this state or view."""
    last_to_play = position.trick[-1].seat if position.trick else None
    finished = frozenset(position.finished)
    return _turn(position.rules, position.to_act, last_to_play, position.passed, finished)


@lru_cache(maxsize=1 << 12)
def _turn(
    rules: kota.Rules,
    seat: int | None,
    last_to_play: int | None,
    passed: frozenset[int],
    finished: frozenset[int],
) -> Turn:
    hands = [() if other in finished else (_PLAYED, _SPARE) for other in range(rules.players)]
    trick = () if last_to_play is None else (kota.CardSet(last_to_play, (_SPARE,), _SPARE.high),)
    state = kota.State(
        rules,
        hands=tuple(hands),
        to_act=seat,
        trick=trick,
        passed=passed,
        out_of_play=frozenset(),
        opening=False,
        finished=tuple(finished),
    )
    return Turn(state)
