"""Starting in the middle of a game, and refusing positions that contradict the rules."""

from collections.abc import Iterable
from itertools import pairwise

from attrs import fields

from flowerrules.core.actors import seat_at
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import exactly, flag, identical, in_order, instance, items
from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD, Card, spell
from flowerrules.kota_bunga.model import CardSet, Rules, State, sorted_cards
from flowerrules.kota_bunga.sets import beats, worth
from flowerrules.kota_bunga.setup import cards_left, hand_size, read_hands
from flowerrules.kota_bunga.transitions import next_in_trick, winners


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
    players = instance(rules, Rules, "the Rules of Kota Bunga").players
    held = read_hands(rules, hands)
    sets = tuple(_read_set(players, pair) for pair in in_order(trick, "sets", len(ALL_CARDS)))
    named = [card for cards in (*held, *(played.cards for played in sets)) for card in cards]
    state = State(
        rules,
        held,
        None if to_act is None else seat_at(players, to_act, "to_act"),
        sets,
        frozenset(seat_at(players, s, "a passed seat") for s in items(passed, "passes", players)),
        frozenset(cards_left(rules, named)),
        flag(opening, "opening"),
    )
    for fault in (_hand_fault, _opening_fault, _trick_fault, _end_fault, _turn_fault):
        if cause := fault(state):
            raise InvalidSetupError(f"impossible position: {cause}")
    return state


def validate(state: State) -> None:
    """Raise :class:`~flowerrules.InvalidSetupError` if ``state`` contradicts the rules."""
    instance(state, State, "a State of Kota Bunga")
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


def _read_set(players: int, pair: object) -> CardSet:
    seat, named = exactly(2, pair, "parts of a (seat, cards) pair")
    cards = sorted_cards(named)
    number = worth(cards)
    if number is None:
        raise InvalidSetupError(f"impossible position: [{spell(cards)}] in the trick is not a set")
    return CardSet(seat_at(players, seat, "the seat of a set"), cards, number)


def _hand_fault(state: State) -> str | None:
    dealt = hand_size(state.rules)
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
    if state.to_act is None or OPENING_CARD not in state.hands[state.to_act]:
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
    if len(state.passed) == state.rules.players - 1:
        return "all but one have passed, so the trick would be over"
    return None


def _end_fault(state: State) -> str | None:
    empty = winners(state)
    if state.to_act is not None:
        return "a hand is empty, so the game is over and nobody is to act" if empty else None
    if not state.trick or empty != {state.trick[-1].seat}:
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
        due = next_in_trick(state.rules.players, seat, state.passed.difference(turns[index:]))
        if following != due:
            return f"seat {due} comes after seat {seat} and had not passed, yet it was skipped"
    return None
