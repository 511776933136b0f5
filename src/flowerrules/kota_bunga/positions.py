"""Building a checked state from a known deal or a later position, and sampling one from a view."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from flowerrules.core.actors import seat_at
from flowerrules.core.arguments import (
    as_ordered,
    as_tuple,
    exactly,
    require_bool,
    require_identical,
    require_type,
)
from flowerrules.core.draws import below, require_rng, shuffled
from flowerrules.core.errors import InvalidSetupError, impossible

from . import setup
from .boundary import worth
from .cards import ALL_CARDS, OPENING_CARD, Card, only_cards, sorted_cards, spell
from .consistency import require_consistent
from .guards import as_rules, not_a_state
from .model import CardSet, Hand, Rules, State, new_state
from .views import View

# What to say if ``validate`` finds that one of these fields differs from its rebuilt value.
_CAUSES = (
    ("trick", "a set in the trick has the wrong number, unsorted cards or a wrong type"),
    ("out_of_play", "the hands, the trick and out_of_play must hold each card of the deck once"),
)


def from_hands(rules: Rules, hands: Iterable[Iterable[Card]]) -> State:
    """Start from a known deal: one hand for each seat, each in its order."""
    size = setup.hand_size(as_rules(rules))
    dealt = _read_hands(rules, hands)
    cards_left(rules, [card for hand in dealt for card in hand])  # each is in the deck, once
    for seat, hand in enumerate(dealt):
        if len(hand) != size:
            raise InvalidSetupError(
                f"uneven deal: with {rules.players} players each hand has {size} cards, "
                f"but seat {seat} has {len(hand)}"
            )
    return setup.start(rules, dealt)


def position(
    rules: Rules,
    hands: Iterable[Iterable[Card]],
    *,
    to_act: int | None,
    trick: Iterable[tuple[int, Iterable[Card]]] = (),
    passed: Iterable[int] = (),
    opening: bool = False,
    finished: Iterable[int] = (),
) -> State:
    """A later moment of a game. The cards of the deck that it doesn't name are out of play.

    ``trick`` is (seat, cards) pairs, the latest last. Its earliest sets may be left out.
    ``to_act`` is ``None`` only for a finished game. With ``play_on``, ``finished`` lists the seats
    that are out, in order. The position must agree with the rules, but need not be reachable
    from a full deal. So it may be a puzzle, or a game with small hands.
    """
    players = as_rules(rules).players
    held = _read_hands(rules, hands)
    sets = tuple([_read_set(players, pair) for pair in as_ordered(trick, "sets", len(ALL_CARDS))])
    named = [card for hand in held for card in hand] + _cards_in(sets)
    passers = as_tuple(passed, "passes", players)
    out = as_ordered(finished, "finished seats", players)
    state = State(
        rules=rules,
        hands=held,
        to_act=None if to_act is None else seat_at(players, to_act, "to_act"),
        trick=sets,
        passed=frozenset([seat_at(players, seat, "a passed seat") for seat in passers]),
        out_of_play=frozenset(cards_left(rules, named)),
        opening=require_bool(opening, "opening"),
        finished=tuple([seat_at(players, seat, "a finished seat") for seat in out]),
    )
    require_consistent(state)
    return state


def validate(state: State) -> None:
    """Raise :class:`~flowerrules.InvalidSetupError` if ``state`` contradicts the rules."""
    if not isinstance(state, State):
        raise not_a_state(state)
    sets = [
        require_type(s, CardSet, "a CardSet") for s in as_tuple(state.trick, "sets", len(ALL_CARDS))
    ]
    # ``position`` checks the parts, and computes ``out_of_play`` and the worth of each set afresh.
    rebuilt = position(
        state.rules,
        state.hands,
        to_act=state.to_act,
        trick=[(played.seat, played.cards) for played in sets],
        passed=state.passed,
        opening=state.opening,
        finished=state.finished,
    )
    require_identical(state, rebuilt, _CAUSES)


def sample_state(view: View, rng: Random) -> State:
    """A state drawn uniformly from those that have this view."""
    require_type(view, View, "a View of Kota Bunga")
    unseen = unseen_cards(view)
    # Before the opening, everyone knows that the seat to act holds 1/2.
    holder = view.to_act if view.opening and OPENING_CARD in unseen else None
    to_shuffle = [card for card in unseen if holder is None or card != OPENING_CARD]
    pile = tuple(shuffled(to_shuffle, require_rng(rng)))
    dealt = 0
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.seat:
            hands.append(view.hand)
        elif seat != holder:  # a hidden hand, dealt wholly from the pile
            hands.append(pile[dealt : dealt + size])
            dealt += size
        elif size:  # the hidden hand that holds 1/2
            others = pile[dealt : dealt + size - 1]
            at = below(size, rng)  # where in this hand 1/2 lies
            hands.append((*others[:at], OPENING_CARD, *others[at:]))
            dealt += size - 1
        else:
            raise InvalidSetupError("hand_sizes leaves the opener no card")
    return new_state(
        rules=view.rules,
        hands=tuple(hands),
        to_act=view.to_act,
        trick=view.trick,
        passed=view.passed,
        out_of_play=view.out_of_play,
        opening=view.opening,
        finished=view.finished,
    )


def unseen_cards(view: View) -> list[Card]:
    """The cards in the hands that the view hides."""
    gone = [card for card in ALL_CARDS if card in view.out_of_play]
    return cards_left(view.rules, [*view.hand, *_cards_in(view.trick), *gone])


def cards_left(rules: Rules, taken: Iterable[Card]) -> list[Card]:
    """The cards of the deck that are not in ``taken``, in ascending order.

    Raises :class:`InvalidSetupError` if a card of ``taken`` is repeated, or is not in the deck.
    """
    deck = set(setup.deck(rules))
    times = Counter(taken)
    left = []
    for card in ALL_CARDS:
        count = times[card]
        if count and card not in deck:
            chosen = f" for hands of {rules.hand_size}" if rules.hand_size else ""
            raise InvalidSetupError(
                f"the card {card} is not in the {rules.players}-player deck{chosen}"
            )
        if count > 1:
            raise InvalidSetupError(f"the card {card} appears twice")
        if not count and card in deck:
            left.append(card)
    return left


def _cards_in(trick: tuple[CardSet, ...]) -> list[Card]:
    return [card for played in trick for card in played.cards]


def _read_hands(rules: Rules, hands: Iterable[Iterable[Card]]) -> tuple[Hand, ...]:
    given = exactly(rules.players, hands, "hands")
    return tuple([only_cards(as_ordered(h, "cards in a hand", len(ALL_CARDS))) for h in given])


def _read_set(players: int, pair: object) -> CardSet:
    seat, named = exactly(2, pair, "parts of a (seat, cards) pair")
    cards = sorted_cards(named)
    number = worth(cards)
    if number is None:
        raise impossible(f"[{spell(cards)}] in the trick is not a set")
    return CardSet(seat_at(players, seat, "the seat of a set"), cards, number)
