"""What one seat may know."""

from attrs import field, frozen

from flowerrules.core.citations import Violation
from flowerrules.core.pickles import reads_old_pickles

from . import choices, turn
from .cards import Card
from .guards import ACTIONS, not_an_action
from .model import Action, CardSet, Rules, State


@reads_old_pickles
@frozen(slots=False, getstate_setstate=True)  # built often and read little: quicker without slots
class View:
    """What a seat or a spectator may know. Get one from :func:`view`.

    ``rules``, ``to_act``, ``trick``, ``passed``, ``out_of_play``, ``opening`` and ``finished`` are
    as in :class:`State`.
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
    finished: tuple[int, ...] = field(default=(), kw_only=True)

    @property
    def places(self) -> tuple[int | None, ...]:
        """What :func:`~flowerrules.kota_bunga.places` gives."""
        return turn.places(self)

    def check(self, action: Action) -> Violation | None:
        """What :func:`~flowerrules.kota_bunga.check` says when this seat asks."""
        if violation := turn.check_turn(self, self.seat):
            return violation
        if type(action) not in ACTIONS:
            raise not_an_action(action)
        return turn.check_action(self, self.hand, action)


def view(state: State, seat: int | None) -> View:
    """What ``seat`` may know. ``None`` is a spectator.

    :rule:`kota.view.public` (ruling kota.ruling.public)
        Everyone knows the size of each hand, the passes, both numbers of every played card and
        whose turn it is. A hand and its order are known to its owner alone.
    """
    hand = () if seat is None else state.hands[seat]
    is_to_act = seat is not None and seat == state.to_act
    legal_actions = choices.legal_actions(state, hand) if is_to_act else ()
    winners = turn.winners(state)
    hand_sizes = tuple(map(len, state.hands))
    return View(
        state.rules,
        seat,
        state.to_act,
        winners,
        legal_actions,
        hand,
        hand_sizes,
        state.trick,
        state.passed,
        state.out_of_play,
        state.opening,
        finished=state.finished,
    )
