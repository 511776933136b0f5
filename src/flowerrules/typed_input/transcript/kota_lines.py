"""What is Kota Bunga's own in a transcript: the hands or a position, and one action to a line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

from flowerrules import kota_bunga as kota
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.text import fold
from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD, spell
from flowerrules.kota_bunga.positions import cards_left
from flowerrules.match import KotaMatch, Match
from flowerrules.scoresheet import Scoresheet, read_hand
from flowerrules.typed_input.lists import split_items
from flowerrules.typed_input.transcript.header import TO_ACT, Header

Kept: TypeAlias = KotaMatch | Scoresheet
_OTHER_SIZES = "; other sizes need our house rule, as in 'Options: hand_size=7'"
_SET = re.compile(r"(.*?)((?: \d+ ?[^\w ] ?\d+)+)\.?")  # a name, and cards


def labels(header: Header) -> list[str]:
    if header.is_position:
        return [*_hand_labels(header.names), TO_ACT, "Trick", "Passed", "Finished", "Opening"]
    hides_hands = sum(key.startswith("hand ") for key in header.keys) < 2
    return _hand_labels(header.names) + ["First"] * hides_hands


def _hand_labels(names: tuple[str, ...]) -> list[str]:
    return [f"Hand {name}" for name in names]


def reads_as_move(text: str) -> bool:
    return bool(re.match(r"pass\W*$|\d+ ?[^\w ] ?\d", fold(text[:20])))


def split_moves(text: str) -> list[str]:
    return [text]


def begin(header: Header, rules: kota.Rules) -> Kept:
    if header.is_position:
        return Match.from_state(_position(header, rules), names=header.names, real_dice=True)
    hands: dict[int, tuple[kota.Card, ...]] = {}
    for seat, label in enumerate(_hand_labels(header.names)):
        if label in header.lines or "first" not in header.labels:
            with (line := header.required(label)).blamed():
                hand = kota.parse_cards(line.value)
                cards_left(rules, [card for each in (*hands.values(), hand) for card in each])
                try:
                    hands[seat] = read_hand(rules, hand)
                except InvalidSetupError as error:
                    hint = "" if rules.hand_size or hands else _OTHER_SIZES
                    raise InvalidSetupError(f"{error}{hint}") from None
    if len(hands) < rules.players:
        return _scoresheet(header, rules, hands)
    start = kota.from_hands(rules, hands.values())
    return Match.from_state(start, names=header.names, real_dice=True)


def _scoresheet(
    header: Header, rules: kota.Rules, hands: dict[int, tuple[kota.Card, ...]]
) -> Scoresheet:
    seat, hand = next(iter(hands.items()), (None, None))
    first, line = header.first(), header.lines.get("First")
    if not line and seat is not None and hand and (OPENING_CARD in hand) != (first == seat):
        # The hand shows that the first line is out of turn, which is then refused as that.
        first = (seat + 1) % rules.players if first == seat else seat
    if not line and not header.moves and first != seat and (seat is None or rules.players > 2):
        header.required("First")
    with (line or header.required("Players")).blamed():
        return Scoresheet.start(rules, first=first, seat=seat, hand=hand, names=header.names)


def _position(header: Header, rules: kota.Rules) -> kota.State:
    hands = [header.read(label, _cards, needed=True) for label in _hand_labels(header.names)]
    to_act = header.read(TO_ACT, header.seat_of)
    trick = header.read("Trick", lambda text: [_set(header, each) for each in _items(text)])
    passed, finished = (
        header.read(label, lambda text: list(map(header.seat_of, _items(text))))
        for label in ("Passed", "Finished")
    )
    opening = header.read("Opening", _is_yes)
    with header.required(TO_ACT).blamed():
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
    return [] if fold(text) == "none" else split_items(text, "items", len(ALL_CARDS))


def _set(header: Header, text: str) -> tuple[int, tuple[kota.Card, ...]]:
    if not (found := _SET.fullmatch(text[:300])):
        raise InvalidRecordError(
            f"expected a name and cards, as in 'A 2/5 2/7', not {brief_repr(text)}"
        )
    return header.seat_of(found[1]), kota.parse_cards(found[2])


def _is_yes(text: str) -> bool:
    if fold(text) not in ("yes", "no", ""):
        raise InvalidRecordError(f"expected yes or no, not {brief_repr(text)}")
    return fold(text) == "yes"


def play(header: Header, kept: Kept, seat: int, text: str) -> Kept:
    return kept.play(text, seat=seat)


def write_start(kept: Kept) -> list[str] | None:
    names, labels = kept.names, _hand_labels(kept.names)
    if isinstance(kept, Scoresheet):
        view = kept.view_at(0)
        own = [] if view.seat is None else [f"{labels[view.seat]}: {spell(view.hand)}"]
        return own if kept.history else [*own, f"First: {names[view.to_act or 0]}"]
    start = kept.state_at(0)
    hands = [f"{label}: {spell(x) or 'none'}" for label, x in zip(labels, start.hands, strict=True)]
    with suppress(InvalidSetupError):
        if start == kota.from_hands(start.rules, start.hands):
            return hands
    if start.to_act is None:
        return None
    parts = {
        "Trick": [f"{names[each.seat]} {spell(each.cards)}" for each in start.trick],
        "Passed": [names[seat] for seat in sorted(start.passed)],
        "Finished": [names[seat] for seat in start.finished],
        "Opening": ["yes"] * start.opening,
        TO_ACT: [names[start.to_act]],
    }
    return hands + [f"{label}: {', '.join(items)}" for label, items in parts.items() if items]


def write_moves(kept: Kept) -> Iterator[tuple[int, str]]:
    for step in kept.history:
        if isinstance(step.actor, int):
            yield step.actor, kota.format_action(kept.rules, step.action)
