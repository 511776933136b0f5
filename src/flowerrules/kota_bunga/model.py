"""The values of Kota Bunga: rules, actions and the state."""

from typing import Final, Protocol, TypeAlias

from attrs import field, frozen

from flowerrules.core.growth import grows
from flowerrules.core.inputs import whole
from flowerrules.core.options import Number, Switch, require_switches

from .cards import Card, sorted_cards

Hand: TypeAlias = tuple[Card, ...]

PLAYERS: Final = Number(help="How many play.", basis="kota.setup.players", least=2, most=5)
_OPENING_ALONE = Switch(help="1/2 must open alone.", basis="kota.ruling.opening-alone")


def player_count(players: int) -> int:
    """``players``, if that many can play.

    :rule:`kota.setup.players` (Key Point, bullet 2)
        The game is for two, three, four or five players.
    """
    return whole(players, "the number of players", PLAYERS.least, PLAYERS.most)


@grows
@frozen
class Rules:
    """The options of a game, which :ref:`a table <kota-bunga-options>` explains."""

    players: int = field(converter=player_count, metadata={"option": PLAYERS})
    opening_alone: bool = field(default=False, metadata={"option": _OPENING_ALONE})

    def __attrs_post_init__(self) -> None:
        require_switches(self)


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


@frozen
class CardSet:
    """A set on the table."""

    seat: int
    """Who played it."""
    cards: tuple[Card, ...]
    """Its cards, sorted."""
    number: int
    """What it is worth."""


@grows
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


def new_state(
    *,
    rules: Rules,
    hands: tuple[Hand, ...],
    to_act: int | None,
    trick: tuple[CardSet, ...],
    passed: frozenset[int],
    out_of_play: frozenset[Card],
    opening: bool,
) -> State:
    """A state by its fields' names. A function takes keywords far faster than a class does."""
    return State(rules, hands, to_act, trick, passed, out_of_play, opening)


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
