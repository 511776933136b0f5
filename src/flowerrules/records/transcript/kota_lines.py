"""What is Kota Bunga's own in a transcript: the hands, and one action to a line."""

import re
from collections.abc import Iterator
from contextlib import suppress

from flowerrules import kota_bunga as kota
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.text import fold
from flowerrules.kota_bunga.cards import spell
from flowerrules.kota_bunga.positions import cards_left
from flowerrules.kota_bunga.setup import hand_size
from flowerrules.match import KotaMatch
from flowerrules.records.transcript.header import Header

_OTHER_SIZES = "; other sizes need our house rule, as in 'Options: hand_size=7'"


def labels(names: tuple[str, ...]) -> list[str]:
    return [f"Hand {name}" for name in names]


def reads_as_move(text: str) -> bool:
    return bool(re.match(r"pass\W*$|\d+ ?[^\w ] ?\d", fold(text[:20])))


def split_moves(text: str) -> list[str]:
    return [text]


def read_start(header: Header, rules: kota.Rules) -> kota.State:
    hands: list[tuple[kota.Card, ...]] = []
    for label in labels(header.names):
        line = header.required(label)
        with line.blamed():
            hands.append(kota.parse_cards(line.value))
            cards_left(rules, [card for hand in hands for card in hand])
            if len(hands[-1]) != hand_size(rules):
                raise InvalidSetupError(
                    f"uneven deal: this hand has {len(hands[-1])} cards, not {hand_size(rules)}"
                    + ("" if rules.hand_size or hands[:-1] else _OTHER_SIZES)
                )
    return kota.from_hands(rules, hands)


def play(header: Header, match: KotaMatch, seat: int, text: str) -> KotaMatch:
    return match.play(text, seat=seat)


def write_start(match: KotaMatch) -> list[str] | None:
    start = match.state_at(0)
    with suppress(InvalidSetupError):
        if start == kota.from_hands(start.rules, start.hands):
            hands = zip(labels(match.names), start.hands, strict=True)
            return [f"{label}: {spell(hand)}" for label, hand in hands]
    return None


def write_moves(match: KotaMatch) -> Iterator[tuple[int, str]]:
    for step in match.history:
        if isinstance(step.actor, int):
            yield step.actor, kota.format_action(match.rules, step.action)
