"""What one seat may know, and the states that it can't tell apart."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from attrs import frozen

from flowerrules.core.actors import Chance, seat_or_none
from flowerrules.core.citations import Violation
from flowerrules.core.draws import below, require_rng, shuffled
from flowerrules.core.inputs import instance
from flowerrules.kota_bunga.cards import OPENING_CARD, Card
from flowerrules.kota_bunga.choices import legal_actions
from flowerrules.kota_bunga.legality import judge
from flowerrules.kota_bunga.model import Action, CardSet, Rules, State
from flowerrules.kota_bunga.setup import cards_left
from flowerrules.kota_bunga.transitions import winners

if TYPE_CHECKING:
    from random import Random


@frozen
class View:
    """What a seat or a spectator may know. Get one from :func:`view`.

    ``rules``, ``to_act``, ``trick``, ``passed``, ``out_of_play`` and ``opening`` are as in
    :class:`State`.
    """

    rules: Rules
    seat: int | None
    """Whose view it is. ``None`` is a spectator."""
    to_act: int | None
    winners: frozenset[int]
    """Empty until the game is over."""
    legal_actions: tuple[Action, ...]
    """Empty unless this seat is to act."""
    hand: tuple[Card, ...]
    """This seat's cards, in order. A spectator has none."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    trick: tuple[CardSet, ...]
    passed: frozenset[int]
    out_of_play: frozenset[Card]
    opening: bool

    def check(self, action: Action) -> Violation | None:
        """What :func:`~flowerrules.kota_bunga.check` says when this seat asks."""
        verdict = judge(self, self.hand, action, self.seat)
        return verdict if isinstance(verdict, Violation) else None


def view(state: State, seat: int | Chance | None) -> View:
    """What ``seat`` may know. ``None`` and ``CHANCE`` see what a spectator sees.

    :rule:`kota.view.public` (ruling kota.ruling.public)
        Everyone knows the size of each hand, the passes, both numbers of every played card and
        whose turn it is. A hand and its order are known to its owner alone.
    """
    viewer = seat_or_none(instance(state, State, "a State of Kota Bunga").rules.players, seat)
    return View(
        rules=state.rules,
        seat=viewer,
        to_act=state.to_act,
        winners=winners(state),
        legal_actions=legal_actions(state) if viewer == state.to_act else (),
        hand=() if viewer is None else state.hands[viewer],
        hand_sizes=tuple(map(len, state.hands)),
        trick=state.trick,
        passed=state.passed,
        out_of_play=state.out_of_play,
        opening=state.opening,
    )


def sample_state(view: View, rng: Random) -> State:
    """A state drawn uniformly from those that have this view."""
    instance(view, View, "a View of Kota Bunga")
    require_rng(rng)
    played = [card for card_set in view.trick for card in card_set.cards]
    unseen = cards_left(view.rules, [*view.hand, *played, *view.out_of_play])
    # Before the opening, everyone knows that the seat to act holds 1/2.
    holder = view.to_act if view.opening and OPENING_CARD in unseen else None
    if holder is not None:
        unseen.remove(OPENING_CARD)
    pile = iter(shuffled(unseen, rng))
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.seat:
            hand = list(view.hand)
        elif seat == holder:
            hand = list(islice(pile, size - 1))
            hand.insert(below(size, rng), OPENING_CARD)
        else:
            hand = list(islice(pile, size))
        hands.append(tuple(hand))
    return State(
        view.rules,
        tuple(hands),
        view.to_act,
        view.trick,
        view.passed,
        view.out_of_play,
        view.opening,
    )
