"""The start form's meadow and die, which a family copies from its box of Bella Blümchen.

The library decides whether they are valid. To learn which item it refuses and why, we give it trial
rules that each test one thing.
"""

from collections.abc import Sequence

from flowerrules import bella_bluemchen as bella
from web_table.form_errors import blaming
from web_table.store import new_token

Meadow = Sequence[tuple[str, int]]
DEFAULT_RULES = bella.Rules(2)  # with the meadow and the die that the library assumes


def read_meadow(text: str, language: str) -> Meadow:
    with blaming("meadow", "unclear_meadow"):
        meadow = bella.parse_meadow(text, language=language)
    if not meadow:
        return DEFAULT_RULES.meadow
    _check_names([name for name, _ in meadow])
    total = sum(copies for _, copies in meadow)
    # If the total is refused, the message names the square with the most flowers.
    name, copies = max(meadow, key=lambda square: square[1])
    with blaming("meadow", "bad_total", total=total, item=f"{name} {copies}"):
        return bella.Rules(2, meadow=meadow).meadow


def _check_names(names: Sequence[str]) -> None:
    """Try each name alone, then with those before it, and last the whole list."""
    for place, name in enumerate(names):
        with blaming("meadow", "bad_flower", item=name):
            _try_names([name, new_token()])  # a meadow needs a second square
        if place > 0:
            with blaming("meadow", "flower_twice", item=name):
                _try_names(names[: place + 1])
    with blaming("meadow", "one_square", item=names[0]):
        _try_names(names)


def _try_names(names: Sequence[str]) -> None:
    """Raise the library's error if a meadow can't have these names."""
    bella.Rules(2, meadow=[(name, 1) for name in names])


def read_die(text: str, meadow: Meadow, language: str) -> Sequence[bella.Face]:
    with blaming("die", "unclear_die"):
        die = bella.parse_die(text, language=language) or DEFAULT_RULES.die
    for face in die:
        with blaming("die", "bad_face", item=face):
            # A die with Bella on it reaches every square, so only `face` can be refused.
            bella.Rules(2, die=[face, bella.BELLA])
    with blaming("die", "short_reach", item=format_die(die), squares=len(meadow)):
        return bella.Rules(2, meadow=meadow, die=die).die


def format_meadow(meadow: Meadow) -> str:
    squares = []
    for name, copies in meadow:
        squares.append(f"{name} {copies}" if name.isalpha() else f'"{name}" {copies}')
    return ", ".join(squares)


def format_die(die: Sequence[bella.Face]) -> str:
    return ", ".join(map(str, die))
