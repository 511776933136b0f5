"""Actions that are nearly legal, one of each kind. ``machines`` and ``hosts`` try them.

This module only proposes actions. The rules decide which of them are refused, and why.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from random import Random
from typing import NamedTuple

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State, game_of
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.draws import pick
from flowerrules.testing import bella_kinds, kota_kinds

# How often the action with the highest ``_gain`` is played. Such actions also hasten the end.
_SHARE_OF_GREEDY_ACTIONS = 0.25
# The largest table of Bella Blümchen at which every seat tries to act out of turn.
_SMALL_TABLE_SEATS = 5


class Attempt(NamedTuple):
    """Someone submits an action: a seat, ``CHANCE``, or ``None`` for a spectator."""

    seat: int | Chance | None
    action: Action


def near_misses(state: State, rng: Random) -> list[Attempt]:
    """Attempts that the rules refuse.

    Whoever is to act submits one illegal action of each kind. The others submit plausible actions
    out of turn.
    """
    game = game_of(state)
    actor = game.to_act(state)
    attempts = list(_out_of_turn(state, rng))
    if actor is None:
        return attempts
    by_kind: dict[Hashable, list[Action]] = defaultdict(list)
    for action in dict.fromkeys(_candidates(state, rng)):
        if violation := game.check(state, action):
            by_kind[violation.reason, _kind_of(state, action)].append(action)
    return attempts + [Attempt(actor, pick(actions, rng)) for actions in by_kind.values()]


def pick_legal_action(state: State, rng: Random) -> Action:
    """A legal action that may expose a bug. Rare kinds, such as long sets, get an equal chance."""
    legal = game_of(state).legal_actions(state)
    if rng.random() < _SHARE_OF_GREEDY_ACTIONS:
        return max(legal, key=lambda action: _gain(state, action) + rng.random())
    by_kind: dict[Hashable, list[Action]] = defaultdict(list)
    for action in legal:
        by_kind[_kind_of(state, action)].append(action)
    actions_of_one_kind = pick(list(by_kind.values()), rng)
    return pick(actions_of_one_kind, rng)


def _gain(state: State, action: Action) -> int:
    """How many cards the action sheds, or the size of the pile that it takes or adds to."""
    if isinstance(state, bella.State) and isinstance(action, bella.Move | bella.Reveal):
        return state.face_up[action.square]
    return len(action.cards) if isinstance(action, kota.Play) else 0


def _candidates(state: State, rng: Random) -> Iterator[Action]:
    if isinstance(state, kota.State):
        return kota_kinds.candidates(state, rng)
    return bella_kinds.candidates(state, rng)


def _kind_of(state: State, action: Action) -> Hashable:
    if isinstance(state, kota.State):
        return kota_kinds.kind_of(state, action)
    return bella_kinds.kind_of(state, action)


def _out_of_turn(state: State, rng: Random) -> Iterator[Attempt]:
    """Attempts by those who are not to act.

    Each submits one of the actor's legal actions, and actions that would suit their own turn.
    """
    game = game_of(state)
    actor = game.to_act(state)
    legal = game.legal_actions(state)
    askers: list[int | Chance | None] = [*_some_seats(state, rng), CHANCE, None]
    for asker in askers:
        if actor is not None and asker == actor:
            continue
        actions = [pick(legal, rng)] if legal else []
        actions += _plausible_for(state, asker, rng)
        yield from (Attempt(asker, action) for action in dict.fromkeys(actions))


def _some_seats(state: State, rng: Random) -> list[int]:
    """The seats that try to act out of turn. Usually these are all the seats.

    At a large table of Bella Blümchen, they are the seat whose turn it is, its two neighbours and
    one random seat.
    """
    seats = range(state.rules.players)
    if isinstance(state, kota.State) or len(seats) <= _SMALL_TABLE_SEATS:
        return list(seats)
    nearby = [(state.turn + offset) % len(seats) for offset in (-1, 0, 1)]
    return list(dict.fromkeys([*nearby, pick(seats, rng)]))


def _plausible_for(state: State, asker: int | Chance | None, rng: Random) -> list[Action]:
    """Actions that ``asker`` might take if it were their turn."""
    if isinstance(state, bella.State):
        face = pick(state.rules.die, rng)
        if asker is CHANCE:
            return [bella.Roll(face)]
        rolled = evolve(state, step=bella.NextStep.MOVE, face=state.face or face)
        return [pick(bella.legal_actions(rolled), rng)]
    if not isinstance(asker, int) or not state.hands[asker]:
        return [kota.Pass()]
    their_turn = evolve(state, to_act=asker, opening=False)
    plays = [action for action in kota.legal_actions(their_turn) if isinstance(action, kota.Play)]
    return [kota.Pass(), pick(plays or [kota.Play(state.hands[asker][:1])], rng)]
