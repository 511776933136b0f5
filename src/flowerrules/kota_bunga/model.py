"""The values of Kota Bunga: rules, actions and the state."""

from collections.abc import Iterable
from typing import Final, Protocol, TypeAlias

from attrs import field, frozen

from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import flag, items, show, whole
from flowerrules.kota_bunga.cards import ALL_CARDS, Card, only_cards

Hand: TypeAlias = tuple[Card, ...]


def player_count(players: int) -> int:
    """``players``, if that many can play.

    :rule:`kota.setup.players` (Key Point, bullet 2)
        The game is for two, three, four or five players.
    """
    return whole(players, "the number of players", 2, 5)


def sorted_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    """A selection of cards in ascending order, which tells nothing about a hand."""
    return tuple(sorted(only_cards(items(cards, "cards", len(ALL_CARDS)))))


@frozen
class Rules:
    """The options of a game."""

    players: int = field(converter=player_count)
    """From 2 to 5."""
    opening_alone: bool = False
    """Whether 1/2 must open with no other card (:ruling:`kota.ruling.opening-alone`)."""

    def __attrs_post_init__(self) -> None:
        flag(self.opening_alone, "opening_alone")


@frozen
class Play:
    """Put cards on the table. Any selection can be named: :func:`check` judges it."""

    cards: tuple[Card, ...] = field(converter=sorted_cards)
    """Given in any order and kept sorted, so that the action is safe to broadcast."""


@frozen
class Pass:
    """Stay out of the rest of this trick."""


Action: TypeAlias = Play | Pass
PASS: Final = Pass()


def not_a_state(value: object) -> InvalidSetupError:
    """The error for something that is no state of this game. A view is the likeliest."""
    return InvalidSetupError(f"expected a State of Kota Bunga, not {show(value)}")


def not_an_action(value: object) -> InvalidSetupError:
    """The error for something that is no action of this game."""
    return InvalidSetupError(f"expected a Play or Pass of Kota Bunga, not {show(value)}")


@frozen
class CardSet:
    """A set on the table."""

    seat: int
    """Who played it."""
    cards: tuple[Card, ...]
    """Its cards, sorted."""
    number: int
    """What it is worth."""


@frozen
class State:
    """A moment of a game, secrets included.

    Get one from :func:`new_game`, :func:`from_hands` or :func:`position`. The constructor is not
    public and checks nothing.
    """

    rules: Rules
    """The options of this game."""
    hands: tuple[Hand, ...]
    """Each seat's cards, in their fixed order."""
    to_act: int | None
    """Whose turn it is, or ``None`` once the game is over."""
    trick: tuple[CardSet, ...]
    """The sets of the current trick, the latest last."""
    passed: frozenset[int]
    """The seats that have passed in this trick."""
    out_of_play: frozenset[Card]
    """The cards of earlier tricks. With the hands and the trick they make up the deck."""
    opening: bool
    """True until the first set is played."""


class Table(Protocol):
    """What everyone can see, and both a state and a view hold."""

    @property
    def rules(self) -> Rules: ...
    @property
    def to_act(self) -> int | None: ...
    @property
    def trick(self) -> tuple[CardSet, ...]: ...
    @property
    def passed(self) -> frozenset[int]: ...
    @property
    def opening(self) -> bool: ...
