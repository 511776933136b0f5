"""Mutants of kinds that mutmut does not make, as (module, old text, new text)."""

import re

from tests.mutation.scope import MODULES, PACKAGE

_SWAPS = {"all": "any", "any": "all", "min": "max", "max": "min"}
_KOTA, _BELLA = "kota_bunga/", "bella_bluemchen/"
_CHOSEN = [
    (_KOTA + "cards.py", "combinations(range(1, 11), 2)", "combinations(range(1, 10), 2)"),
    (_KOTA + "cards.py", "Final = Card(1, 2)", "Final = Card(1, 3)"),
    (_KOTA + "cards.py", '"low", numbers[0]', '"low", numbers[1]'),
    (_KOTA + "cards.py", "if numbers not in _made:", "if True:"),
    (_KOTA + "model.py", "opening_alone: bool = False", "opening_alone: bool = True"),
    (_KOTA + "model.py", "field(converter=player_count)", "field()"),
    (_KOTA + "model.py", "field(converter=sorted_cards)", "field(converter=tuple)"),
    (_KOTA + "sets.py", "CardSet(seat, cards, number)", "CardSet(seat, cards, cards[0].high)"),
    (_KOTA + "sets.py", "CardSet(seat, cards, number)", "CardSet(0, cards, number)"),
    (_KOTA + "choices.py", "sum({one.low, one.high} & ", "sum({one.low} & "),
    (_KOTA + "choices.py", "{card: Play([card])", "{card: Play([card, card])"),
    (_KOTA + "event_log.py", "rulebook.TRICK_WON", "rulebook.FOLLOW"),
    (_BELLA + "board.py", "24 // len", "32 // len"),
    (_BELLA + "board.py", '"daisy", "poppy"', '"poppy", "daisy"'),
    (_BELLA + "board.py", "(1, 2, 3, 4, 5, BELLA)", "(1, 2, 3, 4, 6, BELLA)"),
    (_BELLA + "model.py", "either_direction: bool = False", "either_direction: bool = True"),
    (_BELLA + "model.py", "may_stay: bool = True", "may_stay: bool = False"),
    (_BELLA + "model.py", "reveal_after_miss: bool = True", "reveal_after_miss: bool = False"),
    (_BELLA + "model.py", "field(converter=player_count)", "field()"),
    (_BELLA + "model.py", "converter=read_die", "converter=tuple"),
    (_BELLA + "model.py", "converter=read_meadow", "converter=tuple"),
    (_BELLA + "choices.py", "for face in dict.fromkeys(die)", "for face in die"),
    (_BELLA + "choices.py", "range(1, MAX_DOTS + 1)", "range(1, MAX_DOTS)"),
    (
        _BELLA + "choices.py",
        "map(Reveal, range(MAX_SQUARES))",
        "map(Reveal, range(1, MAX_SQUARES))",
    ),
    (_BELLA + "choices.py", "map(Move, range(MAX_SQUARES))", "map(Move, range(MAX_SQUARES - 1))"),
    (_BELLA + "event_log.py", "rulebook.MISS", "rulebook.TAKE"),
]
# It changes nothing, so it must survive. If the tests "kill" it, their verdicts mean nothing.
HARMLESS = (_KOTA + "sets.py", "return first.high", "return first.high + 0")


def planted():
    """The chosen mutants, and every swap of all with any and of min with max."""
    yield from _CHOSEN
    for module in MODULES:
        for line in (PACKAGE / module).read_text(encoding="utf-8").splitlines():
            for call in re.finditer(r"\b(all|any|min|max)(?=\()", line):
                yield module, line, line[: call.start()] + _SWAPS[call[1]] + line[call.end() :]
