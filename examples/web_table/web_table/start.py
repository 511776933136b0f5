"""From the start form to a match. The library judges every value, and we name its field."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from flowerrules import AnyMatch, FlowerRulesError, Match, hand_sizes
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from web_table.store import Settings, new_token
from web_table.texts import LANGUAGES

SEATS = 8


class FormError(Exception):
    """A wrong field. ``text`` is a key of ``texts.toml``, and ``facts`` fill in that text.

    ``cause`` is the library's own message, in English.
    """

    def __init__(self, field: str, text: str, cause: str = "", **facts: object) -> None:
        self.field = field
        self.text = text
        self.cause = cause
        self.facts = facts


@contextmanager
def _blaming(field: str, text: str, **facts: object) -> Iterator[None]:
    """Turn an error of the library into an error in this field."""
    try:
        yield
    except FlowerRulesError as error:
        raise FormError(field, text, str(error), **facts) from error


def _choice(form: Mapping[str, str], field: str, choices: Sequence[object]) -> str:
    """The value of a drop-down list. If the field is left out, it is the first choice."""
    chosen = form.get(field, str(choices[0]))
    if chosen not in map(str, choices):
        raise FormError(field, "bad_choice")
    return chosen


def read(form: Mapping[str, str]) -> tuple[AnyMatch, Settings]:
    language = _choice(form, "language", LANGUAGES)
    players = int(_choice(form, "seats", range(2, SEATS + 1)))
    names = _names(form, players)
    rules: kota.Rules | bella.Rules
    if _choice(form, "game", [kota.ID, bella.ID]) == kota.ID:
        first = None  # the deal decides
        rules = _kota_rules(form, players)
    else:
        chosen = _choice(form, "first", ["", *range(1, players + 1)])
        first = int(chosen) - 1 if chosen else None
        rules = _bella_rules(form, players)
    with _blaming("name1", "bad_name", seat=1):
        match = begin(rules, _with_bot_names(names), first)
    bots = tuple(seat for seat, name in enumerate(names) if not name)
    return match, Settings(language, bots, hints="hints" in form, first=first)


def begin(rules: kota.Rules | bella.Rules, names: Sequence[str], first: int | None) -> AnyMatch:
    return Match.start(rules, names=names, first=first, auto_chance=False)


class Box(NamedTuple):
    """A meadow and a die, for the host to compare with what was meant."""

    squares: Sequence[tuple[str, int]]
    faces: Sequence[bella.Face]
    is_our_meadow: bool


def box_of(match: AnyMatch) -> Box | None:
    """Only Bella Blümchen has one."""
    rules = match.rules
    if not isinstance(rules, bella.Rules):
        return None
    defaults = bella.Rules(rules.players)
    return Box(rules.meadow, rules.die, is_our_meadow=rules.meadow == defaults.meadow)


def _names(form: Mapping[str, str], seats: int) -> list[str]:
    """By seat, with tidy spaces. A seat without a name is a bot's."""
    names = [" ".join(form.get(f"name{n}", "").split()) for n in range(1, seats + 1)]
    if not any(names):
        raise FormError("name1", "nobody")
    for seat, name in enumerate(names, 1):
        if name:
            # A trial match lets the library judge this name beside those before it. A match needs
            # two players, so a random name is added.
            so_far = [*filter(None, names[:seat]), new_token()]
            with _blaming(f"name{seat}", "bad_name", seat=seat):
                begin(bella.Rules(len(so_far)), so_far, None)
    return names


def _with_bot_names(names: Sequence[str]) -> list[str]:
    """Each empty name becomes "Bot 1", "Bot 2" and so on, skipping those that people took."""
    taken = [name.casefold() for name in names]
    unused = (f"Bot {number}" for number in count(1) if f"bot {number}" not in taken)
    return [name or next(unused) for name in names]


def _hand_size(text: str) -> int | None:
    """An empty field means the published deal."""
    text = text.strip()[:9]  # int() refuses very long numbers
    if not text:
        return None
    return int(text) if text.isdecimal() else 0  # the library refuses 0


def _kota_rules(form: Mapping[str, str], players: int) -> kota.Rules:
    with _blaming("hand_size", "bad_hand_size", players=players, most=hand_sizes(players)[-1]):
        return kota.Rules(
            players,
            opening_alone="opening_alone" in form,
            hand_size=_hand_size(form.get("hand_size", "")),
            binding_passes="free_passes" not in form,
            play_on="play_on" in form,
        )


def _bella_rules(form: Mapping[str, str], players: int) -> bella.Rules:
    defaults = bella.Rules(players)
    with _blaming("meadow", "bad_meadow"):
        meadow = bella.parse_meadow(form.get("meadow", "")) or defaults.meadow
        bella.Rules(players, meadow=meadow)  # so that its faults are not blamed on the die
    with _blaming("die", "bad_die"):
        die = bella.parse_die(form.get("die", "")) or defaults.die
        return bella.Rules(
            players, either_direction="either_direction" in form, meadow=meadow, die=die
        )
