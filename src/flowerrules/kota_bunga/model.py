"""The values of Kota Bunga: rules, actions and the state.

A seat is *out* once it has played all its cards. A pass *binds* if it lasts for the rest of the
trick, as it does under the published rules. The *owner* of a set is the seat that played it.
"""

from typing import Final, Protocol, TypeAlias

from attrs import field, frozen

from flowerrules.core.arguments import as_integer, brief_repr, require_int
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import Number, Switch, require_switches
from flowerrules.core.pickles import reads_old_pickles

from .cards import ALL_CARDS, Card, sorted_cards

Hand: TypeAlias = tuple[Card, ...]

PUBLISHED_PLAYERS: Final = 5
PLAYERS: Final = Number(
    help="How many play.", basis="kota.setup.players", least=2, most=8, published=PUBLISHED_PLAYERS
)
HAND_SIZE: Final = Number(
    help="How many cards each is dealt. Six to eight players need it.",
    basis="kota.house.hand-size",
    least=2,
    most=14,
)
_OPENING_ALONE = Switch(help="1/2 must open alone.", basis="kota.ruling.opening-alone")
_BINDING = Switch(help="A pass lasts for the whole trick.", basis="kota.house.passes")
_PLAY_ON = Switch(help="Play on for the other places.", basis="kota.house.play-on")


def player_count(players: int) -> int:
    """``players``, if that many can play under some rules."""
    count = as_integer(players)
    if count is None or not PLAYERS.least <= count <= PLAYERS.most:
        raise _wrong_count(players, f"our house rule hand_size seats up to {PLAYERS.most}")
    return count


def _wrong_count(players: object, way_out: str) -> InvalidSetupError:
    """The error for a wrong number of players.

    The message gives the published range. ``way_out`` ends it, and says how to seat more players.
    """
    return InvalidSetupError(
        f"the number of players must be a whole number from {PLAYERS.least} to "
        f"{PUBLISHED_PLAYERS}, not {brief_repr(players)}; {way_out}"
    )


def _cards_each(size: int | None) -> int | None:
    """The converter of ``hand_size``, which turns a NumPy integer into an ``int``.

    Any other value is returned unchanged, and :func:`require_table` validates it.
    """
    number = as_integer(size)
    return size if number is None else number


def hand_sizes(players: int) -> range:
    """The hand sizes that :rule:`kota.house.hand-size` allows for this number of players."""
    return range(HAND_SIZE.least, min(HAND_SIZE.most, len(ALL_CARDS) // players) + 1)


def require_table(players: int, hand_size: int | None) -> None:
    """Refuse a number of players and a hand size for which there is no deal.

    :rule:`kota.setup.players` (Key Point, bullet 2)
        The game is for two, three, four or five players.
    """
    most = hand_sizes(players)[-1]
    if hand_size is None and players > PUBLISHED_PLAYERS:
        way_out = f"so many need our house rule hand_size, and the largest that fits is {most}"
        raise _wrong_count(players, way_out)
    if hand_size is not None:
        require_int(hand_size, f"hand_size for {players} players", HAND_SIZE.least, most)


@reads_old_pickles
@frozen
class Rules:
    """The options of a game, which :ref:`a table <kota-bunga-options>` explains.

    The last three select :doc:`our house rules </house-rules>`. Their defaults give the publisher's
    rules.
    """

    players: int = field(converter=player_count, metadata={"option": PLAYERS})
    opening_alone: bool = field(default=False, metadata={"option": _OPENING_ALONE})
    hand_size: int | None = field(
        default=None, kw_only=True, converter=_cards_each, metadata={"option": HAND_SIZE}
    )
    binding_passes: bool = field(default=True, kw_only=True, metadata={"option": _BINDING})
    play_on: bool = field(default=False, kw_only=True, metadata={"option": _PLAY_ON})

    def __attrs_post_init__(self) -> None:
        require_switches(self)
        require_table(self.players, self.hand_size)


@frozen
class Play:
    """Put cards on the table. Any selection can be named: :func:`check` judges it."""

    cards: tuple[Card, ...] = field(converter=sorted_cards)
    """Given in any order and kept sorted, which hides the order that they had in the hand."""


@frozen
class Pass:
    """Play no set. With ``binding_passes``, the player takes no further part in this trick."""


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


@reads_old_pickles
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
    """The seats that have passed in this trick. Without ``binding_passes``, each set empties it."""
    out_of_play: frozenset[Card]
    """The cards of earlier tricks. With the hands and the trick they make up the deck."""
    opening: bool
    """True until the first set is played."""
    finished: tuple[int, ...] = field(default=(), kw_only=True)
    """The seats that have emptied their hands, in order. Always empty without ``play_on``."""


def new_state(
    *,
    rules: Rules,
    hands: tuple[Hand, ...],
    to_act: int | None,
    trick: tuple[CardSet, ...],
    passed: frozenset[int],
    out_of_play: frozenset[Card],
    opening: bool,
    finished: tuple[int, ...],
) -> State:
    """Build a state from keyword arguments.

    Python passes keywords to a function far faster than to a class, so this is quicker than
    ``State(rules=..., ...)``.
    """
    # ``finished`` is keyword-only and usually empty, so it is passed only when it has to be.
    if finished:
        return State(rules, hands, to_act, trick, passed, out_of_play, opening, finished=finished)
    return State(rules, hands, to_act, trick, passed, out_of_play, opening)


class Table(Protocol):
    """The public fields that the rules read from either a ``State`` or a ``View``."""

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
    @property
    def finished(self) -> tuple[int, ...]: ...
