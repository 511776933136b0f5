"""States from outside: a known deal, a later moment, or one that fits a view."""

from collections.abc import Iterable
from itertools import islice, pairwise
from random import Random

from attrs import fields

from flowerrules.core.actors import seat_at
from flowerrules.core.draws import below, require_rng, shuffled
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import exactly, flag, identical, in_order, instance, items

from . import setup, turn
from .boundary import beats, worth
from .cards import ALL_CARDS, OPENING_CARD, Card, only_cards, sorted_cards, spell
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
) -> State:
    """A later moment of a game. The cards of the deck that it doesn't name are out of play.

    ``trick`` is (seat, cards) pairs, the latest last. Its earliest sets may be left out.
    ``to_act`` is ``None`` only for a finished game. The position must agree with the rules, but
    no full deal has to lead to it, so a puzzle or a game with small hands is welcome.
    """
    players = as_rules(rules).players
    held = _read_hands(rules, hands)
    sets = tuple(_read_set(players, pair) for pair in in_order(trick, "sets", len(ALL_CARDS)))
    named = [card for cards in (*held, *(played.cards for played in sets)) for card in cards]
    passers = items(passed, "passes", players)
    state = State(
        rules=rules,
        hands=held,
        to_act=None if to_act is None else seat_at(players, to_act, "to_act"),
        trick=sets,
        passed=frozenset(seat_at(players, seat, "a passed seat") for seat in passers),
        out_of_play=frozenset(cards_left(rules, named)),
        opening=flag(opening, "opening"),
    )
    for fault in (_hand_fault, _opening_fault, _trick_fault, _end_fault, _turn_fault):
        if cause := fault(state):
            raise InvalidSetupError(f"impossible position: {cause}")
    return state


def validate(state: State) -> None:
    """Raise :class:`~flowerrules.InvalidSetupError` if ``state`` contradicts the rules."""
    if not isinstance(state, State):
        raise not_a_state(state)
    sets = [instance(s, CardSet, "a CardSet") for s in items(state.trick, "sets", len(ALL_CARDS))]
    rebuilt = position(
        state.rules,
        state.hands,
        to_act=state.to_act,
        trick=[(played.seat, played.cards) for played in sets],
        passed=state.passed,
        opening=state.opening,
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
    instance(view, View, "a View of Kota Bunga")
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
            raise InvalidSetupError(
                f"the card {card} {'appears twice' if card in cards else absent}"
            )
        left.remove(card)
    return [card for card in cards if card in left]


def _read_hands(rules: Rules, hands: Iterable[Iterable[Card]]) -> tuple[Hand, ...]:
    return tuple(
        only_cards(in_order(hand, "cards in a hand", len(ALL_CARDS)))
        for hand in exactly(rules.players, hands, "hands")
    )


def _read_set(players: int, pair: object) -> CardSet:
    seat, named = exactly(2, pair, "parts of a (seat, cards) pair")
    cards = sorted_cards(named)
    number = worth(cards)
    if number is None:
        raise InvalidSetupError(f"impossible position: [{spell(cards)}] in the trick is not a set")
    return CardSet(seat_at(players, seat, "the seat of a set"), cards, number)


def _hand_fault(state: State) -> str | None:
    dealt = setup.hand_size(state.rules)
    for seat, hand in enumerate(state.hands):
        had = len(hand) + sum(len(played.cards) for played in state.trick if played.seat == seat)
        if had > dealt:
            return f"seat {seat} has {had} cards in hand and trick, but is dealt only {dealt}"
    return None


def _opening_fault(state: State) -> str | None:
    if not state.opening:
        untouched = not state.trick and not state.out_of_play
        return "no card has been played, so opening must be true" if untouched else None
    if state.trick:
        return "the trick must be empty before the opening"
    if state.to_act is None or state.to_act != setup.opener(state.hands):
        return "the seat to act must hold 1/2 before the opening"
    return None


def _trick_fault(state: State) -> str | None:
    if not state.trick:
        return "nobody can have passed before the lead" if state.passed else None
    for earlier, later in pairwise(state.trick):
        if not beats(later, earlier):
            return f"{spell(later.cards)} does not beat {spell(earlier.cards)}"
    if state.trick[-1].seat in state.passed:
        return "the player of the latest set can't have passed"
    if turn.is_trick_over(state.rules.players, state.passed):
        return "all but one have passed, so the trick would be over"
    return None


def _end_fault(state: State) -> str | None:
    empty = {seat for seat, hand in enumerate(state.hands) if not hand}
    if state.to_act is not None:
        return "a hand is empty, so the game is over and nobody is to act" if empty else None
    if not state.trick or empty != turn.winners(state):
        return "in a finished game exactly one hand is empty: that of the latest set's player"
    return None


def _turn_fault(state: State) -> str | None:
    if state.to_act in state.passed:
        return f"seat {state.to_act} has passed, so it can't be to act"
    turns = [played.seat for played in state.trick]
    if state.to_act is not None:
        turns.append(state.to_act)
    for index, (seat, following) in enumerate(pairwise(turns)):
        if following == seat:
            return f"seat {seat} can't follow its own set"
        # A seat that takes this turn or a later one had not passed yet.
        due = turn.next_in_trick(state.rules.players, seat, state.passed.difference(turns[index:]))
        if following != due:
            return f"seat {due} comes after seat {seat} and had not passed, yet it was skipped"
    return None
