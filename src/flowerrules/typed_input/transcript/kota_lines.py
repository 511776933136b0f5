"""Kota Bunga in a transcript: the hands or a position, and one action to a line.

The public functions are those of :class:`dialects.Dialect`, which describes them.
"""

import re
from collections.abc import Iterator
from typing import TypeAlias

from flowerrules import kota_bunga as kota
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.text import fold
from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD, spell
from flowerrules.kota_bunga.positions import cards_left
from flowerrules.match import KotaMatch, Match
from flowerrules.scoresheet import Scoresheet, read_hand
from flowerrules.typed_input.lists import split_parts
from flowerrules.typed_input.transcript.header import TO_ACT, Header, missing_line_error
from flowerrules.typed_input.transcript.lines import folded_start

KotaRecord: TypeAlias = KotaMatch | Scoresheet
_HAND_SIZE_HINT = "; other sizes need our house rule, as in 'Options: hand_size=7'"
_NAME_AND_CARDS = re.compile(r"(?P<name>.*?)(?P<cards>(?: \d+ ?[^\w ] ?\d+)+)\.?")  # A 2/5 2/7
_LONGEST_NAME_AND_CARDS = 300  # characters; the pattern is slow on a longer text
_ACTION_START = re.compile(r"pass\W*$|\d+ ?[^\w ] ?\d")


def labels(header: Header) -> list[str]:
    if header.is_position:
        return [*_hand_labels(header.names), TO_ACT, "Trick", "Passed", "Finished", "Opening"]
    if _is_scoresheet(header):  # its hands don't show who holds the opening card
        return [*_hand_labels(header.names), "First"]
    return _hand_labels(header.names)


def _is_scoresheet(header: Header) -> bool:
    """Whether the transcript gives one hand or none."""
    hand_count = sum(key.startswith("hand ") for key in header.all_keys)
    return hand_count < 2


def _hand_labels(names: tuple[str, ...]) -> list[str]:
    return [f"Hand {name}" for name in names]


def looks_like_turn(text: str) -> bool:
    return bool(_ACTION_START.match(folded_start(text)))


def split_actions(text: str) -> list[str]:
    return [text]


def begin(header: Header, rules: kota.Rules) -> KotaRecord:
    if header.is_position:
        return Match.from_state(_position(header, rules), names=header.names, real_dice=True)
    hands = _dealt_hands(header, rules)
    if len(hands) < rules.players:
        return _scoresheet(header, rules, hands)
    start = kota.from_hands(rules, hands.values())
    return Match.from_state(start, names=header.names, real_dice=True)


def _dealt_hands(header: Header, rules: kota.Rules) -> dict[int, tuple[kota.Card, ...]]:
    """The hands by seat: all of them for a match, and one or none for a scoresheet."""
    is_scoresheet = _is_scoresheet(header)
    hands: dict[int, tuple[kota.Card, ...]] = {}
    dealt_cards: list[kota.Card] = []
    for seat, label in enumerate(_hand_labels(header.names)):
        if is_scoresheet and label not in header.lines:
            continue
        line = header.required(label)
        with line.numbered_in_errors():
            hand = kota.parse_cards(line.value)
            dealt_cards += hand
            cards_left(rules, dealt_cards)  # refuses a card that is dealt twice, or not in the deck
            try:
                hands[seat] = read_hand(rules, hand)
            except InvalidSetupError as error:
                is_first_hand = not hands
                may_want_other_size = is_first_hand and not rules.hand_size
                hint = _HAND_SIZE_HINT if may_want_other_size else ""
                raise InvalidSetupError(f"{error}{hint}") from None
    return hands


def _scoresheet(
    header: Header, rules: kota.Rules, hands: dict[int, tuple[kota.Card, ...]]
) -> Scoresheet:
    seat = next(iter(hands), None)
    hand = None if seat is None else hands[seat]
    first = _first_seat(header, rules, seat, hand)
    line_to_blame = header.lines.get("First") or header.required("Players")
    with line_to_blame.numbered_in_errors():
        return Scoresheet.start(rules, first=first, seat=seat, hand=hand, names=header.names)


def _first_seat(
    header: Header, rules: kota.Rules, seat: int | None, hand: tuple[kota.Card, ...] | None
) -> int:
    """Who opens a scoresheet's game. ``seat`` holds ``hand``, if one is known.

    The evidence is, from the strongest: a line ``First:``, the hand, and the first turn.
    """
    if "First" in header.lines:
        return header.first_seat()
    if seat is not None and hand:
        if OPENING_CARD in hand:
            return seat
        if rules.players == 2:  # only the opponent can hold 1/2
            return 1 - seat
    if not header.has_turns:
        raise missing_line_error("First")
    seat_of_first_turn = header.actions[0].seat
    if seat_of_first_turn == seat:
        # This seat lacks 1/2, so its turn is illegal. Make another seat the opener, so that the
        # rules refuse the turn as out of turn.
        return (seat_of_first_turn + 1) % rules.players
    return seat_of_first_turn


def _position(header: Header, rules: kota.Rules) -> kota.State:
    def read_seats(text: str) -> list[int]:
        return [header.seat_of(name) for name in _items(text)]

    def read_trick(text: str) -> list[tuple[int, tuple[kota.Card, ...]]]:
        return [_seat_and_cards(header, item) for item in _items(text)]

    hands = [header.read(label, _cards, is_required=True) for label in _hand_labels(header.names)]
    to_act = header.read(TO_ACT, header.seat_of)
    trick = header.read("Trick", read_trick)
    passed = header.read("Passed", read_seats)
    finished = header.read("Finished", read_seats)
    opening = header.read("Opening", _read_yes_or_no)
    with header.required(TO_ACT).numbered_in_errors():
        return kota.position(
            rules,
            hands,
            to_act=to_act,
            trick=trick,
            passed=passed,
            finished=finished,
            opening=opening,
        )


def _cards(text: str) -> tuple[kota.Card, ...]:
    return () if fold(text) == "none" else kota.parse_cards(text)


def _items(text: str) -> list[str]:
    return [] if fold(text) == "none" else split_parts(text, "items", len(ALL_CARDS))


def _seat_and_cards(header: Header, text: str) -> tuple[int, tuple[kota.Card, ...]]:
    fields = _NAME_AND_CARDS.fullmatch(text[:_LONGEST_NAME_AND_CARDS])
    if not fields:
        raise InvalidRecordError(
            f"expected a name and cards, as in 'A 2/5 2/7', not {brief_repr(text)}"
        )
    return header.seat_of(fields["name"]), kota.parse_cards(fields["cards"])


def _read_yes_or_no(text: str) -> bool:
    if fold(text) not in ("yes", "no", ""):
        raise InvalidRecordError(f"expected yes or no, not {brief_repr(text)}")
    return fold(text) == "yes"


def play(header: Header, record: KotaRecord, seat: int, text: str) -> KotaRecord:
    return record.play(text, seat=seat)


def write_start(record: KotaRecord) -> list[str] | None:
    if isinstance(record, Scoresheet):
        return _write_scoresheet_start(record)
    start = record.state_at(0)
    lines = []
    for label, hand in zip(_hand_labels(record.names), start.hands, strict=True):
        lines.append(f"{label}: {spell(hand) or 'none'}")
    if _is_fresh_deal(start):
        return lines
    if start.to_act is None:
        return None

    names = record.names
    lists = {
        "Trick": [f"{names[played.seat]} {spell(played.cards)}" for played in start.trick],
        "Passed": [names[seat] for seat in sorted(start.passed)],
        "Finished": [names[seat] for seat in start.finished],
    }
    lines += [f"{label}: {', '.join(items)}" for label, items in lists.items() if items]
    if start.opening:
        lines.append("Opening: yes")
    lines.append(f"{TO_ACT}: {names[start.to_act]}")
    return lines


def _write_scoresheet_start(sheet: Scoresheet) -> list[str]:
    view = sheet.view_at(0)
    lines = []
    if view.seat is not None:
        lines.append(f"{_hand_labels(sheet.names)[view.seat]}: {spell(view.hand)}")
    if not sheet.history:  # otherwise the first turn says it
        opener = view.to_act or 0  # to_act is None only after the end of a game
        lines.append(f"First: {sheet.names[opener]}")
    return lines


def _is_fresh_deal(state: kota.State) -> bool:
    try:
        return state == kota.from_hands(state.rules, state.hands)
    except InvalidSetupError:
        return False


def write_turns(record: KotaRecord) -> Iterator[tuple[int, str]]:
    for step in record.history:
        if isinstance(step.actor, int):
            yield step.actor, kota.format_action(record.rules, step.action)
