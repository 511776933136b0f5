"""States from outside: a known deal, a later moment, or one that fits a view."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from attrs import fields

from flowerrules.core.actors import seat_at
from flowerrules.core.arguments import (
    as_ordered,
    as_tuple,
    exactly,
    identical,
    require_bool,
    require_type,
)
from flowerrules.core.draws import below, require_rng, shuffled
from flowerrules.core.errors import InvalidSetupError

from . import setup
from .boundary import worth
from .cards import ALL_CARDS, OPENING_CARD, Card, only_cards, sorted_cards, spell
from .consistency import fault_of
from .guards import as_rules, not_a_state
from .model import CardSet, Hand, Rules, State
from .views import View


def from_hands(rules: Rules, hands: Iterable[Iterable[Card]]) -> State:
    """Start from a known deal: one hand for each seat, each in its order."""
    size, dealt = setup.hand_size(as_rules(rules)), _read_hands(rules, hands)
    cards = [card for hand in dealt for card in hand]
    cards_left(rules, cards)
    for seat, hand in enumerate(dealt):
        if len(hand) != size:
            raise InvalidSetupError(
                f"uneven deal: with {rules.players} players each hand has {size} cards, "
                f"but seat {seat} has {len(hand)}"
            )
    return setup.deal(rules, cards)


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
    that are out, in order. The position must agree with the rules, but no full deal has to lead
    to it, so a puzzle or a game with small hands is welcome.
    """
    players = as_rules(rules).players
    held = _read_hands(rules, hands)
    sets = tuple(_read_set(players, pair) for pair in as_ordered(trick, "sets", len(ALL_CARDS)))
    named = [card for cards in (*held, *(played.cards for played in sets)) for card in cards]
    passers, out = (
        as_tuple(passed, "passes", players),
        as_ordered(finished, "finished seats", players),
    )
    state = State(
        rules=rules,
        hands=held,
        to_act=None if to_act is None else seat_at(players, to_act, "to_act"),
        trick=sets,
        passed=frozenset(seat_at(players, seat, "a passed seat") for seat in passers),
        out_of_play=frozenset(cards_left(rules, named)),
        opening=require_bool(opening, "opening"),
        finished=tuple(seat_at(players, seat, "a finished seat") for seat in out),
    )
    if cause := fault_of(state):
        raise InvalidSetupError(f"impossible position: {cause}")
    return state


def validate(state: State) -> None:
    """Raise :class:`~flowerrules.InvalidSetupError` if ``state`` contradicts the rules."""
    if not isinstance(state, State):
        raise not_a_state(state)
    sets = [
        require_type(s, CardSet, "a CardSet") for s in as_tuple(state.trick, "sets", len(ALL_CARDS))
    ]
    rebuilt = position(
        state.rules,
        state.hands,
        to_act=state.to_act,
        trick=[(played.seat, played.cards) for played in sets],
        passed=state.passed,
        opening=state.opening,
        finished=state.finished,
    )
    causes = {
        "trick": "a set in the trick has the wrong number, unsorted cards or a wrong type",
        "out_of_play": "the hands, the trick and out_of_play must hold each card of the deck once",
    }
    for name in (field.name for field in fields(State)):
        if not identical(getattr(state, name), getattr(rebuilt, name)):
            cause = causes.get(name, f"{name} is of the wrong type")
            raise InvalidSetupError(f"impossible position: {cause}")


def sample_state(view: View, rng: Random) -> State:
    """A state drawn uniformly from those that have this view."""
    require_type(view, View, "a View of Kota Bunga")
    played = [card for card_set in view.trick for card in card_set.cards]
    unseen = cards_left(view.rules, [*view.hand, *played, *view.out_of_play])
    # Before the opening, everyone knows that the seat to act holds 1/2.
    holder = view.to_act if view.opening and OPENING_CARD in unseen else None
    if holder is not None:
        unseen.remove(OPENING_CARD)
    pile = iter(shuffled(unseen, require_rng(rng)))
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.seat:
            hand = list(view.hand)
        elif seat != holder:
            hand = list(islice(pile, size))
        elif size:
            hand = list(islice(pile, size - 1))
            hand.insert(below(size, rng), OPENING_CARD)
        else:
            raise InvalidSetupError("hand_sizes leaves the opener no card")
        hands.append(tuple(hand))
    public = {each.name: getattr(view, each.name) for each in fields(State) if each.name != "hands"}
    return State(hands=tuple(hands), **public)


def cards_left(rules: Rules, taken: Iterable[Card]) -> list[Card]:
    """The deck without ``taken``, each of which must be in it once."""
    cards = setup.deck(rules)
    left = set(cards)
    for card in taken:
        if card not in left:
            absent = f"is not in the {rules.players}-player deck"
            absent += f" for hands of {rules.hand_size}" if rules.hand_size else ""
            raise InvalidSetupError(
                f"the card {card} {'appears twice' if card in cards else absent}"
            )
        left.remove(card)
    return [card for card in cards if card in left]


def _read_hands(rules: Rules, hands: Iterable[Iterable[Card]]) -> tuple[Hand, ...]:
    return tuple(
        only_cards(as_ordered(hand, "cards in a hand", len(ALL_CARDS)))
        for hand in exactly(rules.players, hands, "hands")
    )


def _read_set(players: int, pair: object) -> CardSet:
    seat, named = exactly(2, pair, "parts of a (seat, cards) pair")
    cards = sorted_cards(named)
    number = worth(cards)
    if number is None:
        raise InvalidSetupError(f"impossible position: [{spell(cards)}] in the trick is not a set")
    return CardSet(seat_at(players, seat, "the seat of a set"), cards, number)
