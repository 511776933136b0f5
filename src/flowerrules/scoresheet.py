"""Kota Bunga at a real table, where nobody knows all the hands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self, TypeAlias

from attrs import evolve, field, frozen

from flowerrules import kota_bunga as kota
from flowerrules._games import View
from flowerrules.core.actors import WHOEVER, Asker, seat_at, seat_or_none
from flowerrules.core.arguments import as_ordered, require_int, wrong_type
from flowerrules.core.errors import IllegalActionError, InvalidSetupError
from flowerrules.core.text.names import player_names
from flowerrules.kota_bunga import following, turn
from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD, only_cards
from flowerrules.kota_bunga.guards import as_rules
from flowerrules.kota_bunga.positions import cards_left, unseen_cards
from flowerrules.kota_bunga.setup import hand_size
from flowerrules.match import EitherMatch, Match, Step


@frozen(repr=False)
class Scoresheet:
    """A game as one player or an onlooker knows it. It is frozen: every move gives a new one.

    That player or onlooker is the scoresheet's *keeper*. Get a scoresheet from :meth:`start`. The
    constructor is not public.
    """

    names: tuple[str, ...]
    """The players' names, by seat."""
    history: tuple[Step[kota.Action, kota.Event], ...]
    """Every step so far."""
    # The view at the start, and the view after each step. The first view and the steps determine
    # the others, so ``==`` compares only the first.
    _views: tuple[kota.View, ...] = field(eq=lambda views: views[0])

    @staticmethod
    def start(
        rules: kota.Rules,
        *,
        first: int,
        seat: int | None = None,
        hand: Iterable[kota.Card] | None = None,
        names: Iterable[str] | None = None,
    ) -> Scoresheet:
        """Start a scoresheet just after the deal.

        The seat ``first`` holds 1/2 (:rule:`kota.opening.holder`). A player gives their ``seat``,
        and their ``hand`` from left to right. An onlooker gives neither.
        """
        players = as_rules(rules).players
        first = seat_at(players, first, "first")
        seat = seat_or_none(players, seat)
        if (seat is None) != (hand is None):
            raise InvalidSetupError("give both a seat and its hand or, to look on, neither")
        cards = () if hand is None else read_hand(rules, hand)
        if seat == first and OPENING_CARD not in cards:
            raise InvalidSetupError("whoever holds 1/2 is first, and this hand lacks it")
        if seat != first and OPENING_CARD in cards:
            raise InvalidSetupError("whoever holds 1/2 is first, and this hand has it")
        view = kota.view(_any_deal(rules, first, seat, cards), seat)
        return Scoresheet(player_names(players, names), (), (view,))

    @property
    def view(self) -> kota.View:
        """What the keeper knows now, to pass to a bot or :func:`~flowerrules.analysis.rate`."""
        return self._views[-1]

    @property
    def rules(self) -> kota.Rules:
        """The options of this game."""
        return self.view.rules

    @property
    def unseen(self) -> tuple[kota.Card, ...]:
        """The cards in the hands that the keeper can't see, in ascending order."""
        return tuple(unseen_cards(self.view))

    def view_at(self, index: int) -> kota.View:
        """The view before ``history[index]``. With ``len(history)``, the view now."""
        return self._views[require_int(index, "the step", most=len(self.history))]

    def play(self, action: kota.Action | str, *, seat: Asker = WHOEVER) -> Self:
        """The scoresheet after the seat to act takes ``action``, which may be given in notation.

        ``seat`` says who asks, and any seat but the one to act is refused. The action is judged by
        :func:`~flowerrules.kota_bunga.follow`.
        """
        view = self.view
        asker = view.to_act if seat is WHOEVER else seat_or_none(len(self.names), seat)
        if violation := turn.check_turn(view, asker):
            raise IllegalActionError(violation)
        if isinstance(action, str):
            action = kota.parse_action(view.rules, action)
        after = kota.follow(view, action)
        events = kota.events(following.stand_in(view, action), action)
        # ``or 0`` is for the type checker: ``check_turn`` has refused an asker without a seat.
        step = Step(asker or 0, action, events)
        return evolve(self, history=(*self.history, step), views=(*self._views, after))

    def undo(self) -> Self:
        """Take back the last step. Raises :class:`InvalidSetupError` if there is none."""
        if not self.history:
            raise InvalidSetupError("there is no move to undo")
        return evolve(self, history=self.history[:-1], views=self._views[:-1])

    def with_hand(self, hand: Iterable[kota.Card]) -> Scoresheet:
        """Replay the steps on a corrected ``hand``, given from left to right as it was dealt.

        The cards that the correction removes are paired, from left to right, with those that it
        adds. If the keeper has played a removed card, the added card is played instead.

        Raises :class:`IllegalActionError` if a step no longer fits. Its ``where`` names the first
        such step, counted from 1.

        Before the first step, the correction may change who opens. If the hand gains 1/2, the
        keeper opens. If it loses 1/2 in a game of two, the other player opens. With more players
        the new opener is unknown, so this raises :class:`InvalidSetupError`.

        An onlooker has no hand, so an onlooker's scoresheet also raises :class:`InvalidSetupError`.
        """
        if self.view.seat is None:
            raise InvalidSetupError("an onlooker has no hand to correct")
        hand = read_hand(self.rules, hand)
        first = self._opener_with(hand)
        sheet = self.start(
            self.rules, first=first, seat=self.view.seat, hand=hand, names=self.names
        )
        dealt = self._views[0].hand
        wrong_cards = [card for card in dealt if card not in hand]
        new_cards = [card for card in hand if card not in dealt]
        replacements = dict(zip(wrong_cards, new_cards, strict=True))
        for number, step in enumerate(self.history, 1):
            action = step.action
            if isinstance(action, kota.Play):
                action = kota.Play(tuple(replacements.get(card, card) for card in action.cards))
            try:
                sheet = sheet.play(action)
            except IllegalActionError as error:
                raise IllegalActionError(error.violation, f"step {number}") from None
        return sheet

    def _opener_with(self, hand: tuple[kota.Card, ...]) -> int:
        """The seat that holds 1/2, given that the keeper was dealt ``hand``.

        The recorded opener is kept, unless ``hand`` rules that seat out. This raises if the first
        step shows that another seat had 1/2, or if ``hand`` leaves the opener unknown.
        """
        first_view = self._views[0]
        gains_or_loses_it = (OPENING_CARD in hand) != (OPENING_CARD in first_view.hand)
        if self.history and gains_or_loses_it:
            # The first set had 1/2 in it, so it does not fit. The check says why.
            violation = following.check(evolve(first_view, hand=hand), self.history[0].action)
            if violation:
                raise IllegalActionError(violation, "step 1")
        seats = seats_that_may_open(self.rules, first_view.seat, hand)
        recorded_opener = first_view.to_act
        if recorded_opener is not None and recorded_opener in seats:
            return recorded_opener
        if len(seats) > 1:
            raise InvalidSetupError(
                "this hand lacks 1/2, and it is not known who holds it: start a new scoresheet"
            )
        return seats[0]

    def __repr__(self) -> str:
        return f"<Scoresheet of {kota.NAME}: {', '.join(self.names)}; {len(self.history)} steps>"


def _any_deal(
    rules: kota.Rules, first: int, seat: int | None, hand: tuple[kota.Card, ...]
) -> kota.State:
    """A deal that gives ``hand`` to ``seat`` and 1/2 to ``first``.

    The other hands are arbitrary, because they don't affect what ``seat`` sees.
    """
    size = hand_size(rules)
    unseen = cards_left(rules, hand)  # ascending, so 1/2 goes to the seat that is dealt first
    hands = {}
    for offset in range(rules.players):
        receiver = (first + offset) % rules.players
        if receiver == seat:
            hands[receiver] = hand
        else:
            hands[receiver] = tuple(unseen[:size])
            del unseen[:size]
    return kota.from_hands(rules, [hands[receiver] for receiver in range(rules.players)])


def read_hand(rules: kota.Rules, cards: Iterable[kota.Card]) -> tuple[kota.Card, ...]:
    """``cards``, if they can be dealt to one player."""
    hand = only_cards(as_ordered(cards, "cards in a hand", len(ALL_CARDS)))
    cards_left(rules, hand)  # refuses a card that is repeated or not in the deck
    if len(hand) != hand_size(rules):
        raise InvalidSetupError(
            f"uneven deal: this hand has {len(hand)} cards, not {hand_size(rules)}"
        )
    return hand


def seats_that_may_open(
    rules: kota.Rules, seat: int | None, hand: Iterable[kota.Card]
) -> list[int]:
    """The seats that may hold 1/2, given the hand of ``seat``.

    The public ``flowerrules.possible_openers`` validates its arguments and then calls this.
    """
    if seat is not None and OPENING_CARD in hand:
        return [seat]
    return [other for other in range(rules.players) if other != seat]


# A game with its history, whether or not all its hands are known.
MatchOrSheet: TypeAlias = EitherMatch | Scoresheet


def as_match_or_sheet(value: object) -> MatchOrSheet:
    if not isinstance(value, Match | Scoresheet):
        raise wrong_type("a Match or a Scoresheet", value)
    return value


def fullest_view(record: MatchOrSheet, index: int | None = None) -> View:
    """The view before ``history[index]``, or by default the view now.

    For a scoresheet, it is the keeper's view. For a match, it is the view of the seat to act, or
    a spectator's if no seat is to act.
    """
    if index is None:
        index = len(record.history)
    if isinstance(record, Scoresheet):
        return record.view_at(index)
    state = record.state_at(index)
    return record.game.view(state, record.game.to_act(state))
