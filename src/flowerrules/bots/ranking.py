"""The order of Kota Bunga's sets, found by asking the rules which set may follow which."""

from collections.abc import Iterator
from functools import cmp_to_key, lru_cache
from typing import NamedTuple

from flowerrules import kota_bunga as kota
from flowerrules.core.actors import NOBODY
from flowerrules.kota_bunga.cards import ALL_CARDS, LONGEST_SET, NUMBERS


class Kind(NamedTuple):
    """A set's size and the number that it is worth. These alone decide what it beats."""

    size: int
    number: int


@lru_cache
def kinds_in_order(rules: kota.Rules) -> tuple[Kind, ...]:
    """Every kind of set, the weakest first. Each beats those before it."""
    examples = dict(_examples())

    def compare(kind: Kind, other: Kind) -> int:
        """1 if a set of ``kind`` may be played on a set of ``other``, and -1 if not."""
        cards = examples[kind]
        # No real game reaches this state. Only seat 0's hand and the set on the table matter.
        state = kota.State(
            rules,
            hands=(cards,) * rules.players,
            to_act=0,
            trick=(kota.CardSet(1, examples[other], other.number),),
            passed=NOBODY,
            out_of_play=frozenset(),
            opening=False,
        )
        return 1 if kota.check(state, kota.Play(cards)) is None else -1

    if any(compare(kind, kind) > 0 for kind in examples):
        raise NotImplementedError("the search needs rules under which no set beats its equal")
    return tuple(sorted(examples, key=cmp_to_key(compare)))


def _examples() -> Iterator[tuple[Kind, tuple[kota.Card, ...]]]:
    """Every kind of set, with cards that form such a set. A kind may come more than once."""
    for card in ALL_CARDS:
        yield Kind(1, kota.worth([card]) or 0), (card,)
    for size in range(2, LONGEST_SET + 1):
        for number in NUMBERS:
            cards_with_number = tuple(card for card in ALL_CARDS if number in (card.low, card.high))
            yield Kind(size, number), cards_with_number[:size]
