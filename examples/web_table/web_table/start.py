"""From the start form to a match. The library judges every value, and we name its field."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from flowerrules import AnyMatch, FlowerRulesError, Match, render
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from web_table.store import Settings, new_token

SEATS = 8


class FormError(Exception):
    """``text`` names what to tell in ``texts.toml``. ``cause`` is the library's, in English."""

    def __init__(self, field: str, text: str, cause: str = "", **facts: object) -> None:
        self.field, self.text, self.cause, self.facts = field, text, cause, facts


@contextmanager
def _blaming(field: str, text: str, **facts: object) -> Iterator[None]:
    try:
        yield
    except FlowerRulesError as error:
        raise FormError(field, text, str(error), **facts) from error


def _choice(form: Mapping[str, str], field: str, choices: Sequence[object]) -> str:
    """Left out, it is the first."""
    if (chosen := form.get(field, str(choices[0]))) not in map(str, choices):
        raise FormError(field, "bad_choice")
    return chosen


def read(form: Mapping[str, str]) -> tuple[AnyMatch, Settings]:
    language, seats = _choice(form, "language", render.LANGUAGES), range(2, SEATS + 1)
    names = _names(form, int(_choice(form, "seats", seats)))
    rules: kota.Rules | bella.Rules
    if _choice(form, "game", [kota.ID, bella.ID]) == kota.ID:
        rules, first = _kota_rules(form, len(names)), None
    else:
        chosen = _choice(form, "first", ["", *range(1, len(names) + 1)])
        rules, first = _bella_rules(form, len(names)), int(chosen) - 1 if chosen else None
    taken = [name.casefold() for name in names]
    unused = (f"Bot {number}" for number in count(1) if f"bot {number}" not in taken)
    with _blaming("name1", "bad_name", seat=1):
        match = begin(rules, [name or next(unused) for name in names], first)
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
    ours = bella.Rules(rules.players)
    return Box(rules.meadow, rules.die, is_our_meadow=rules.meadow == ours.meadow)


def _names(form: Mapping[str, str], seats: int) -> list[str]:
    """By seat, with tidy spaces. A seat without a name is a bot's."""
    names = [" ".join(form.get(f"name{n}", "").split()) for n in range(1, seats + 1)]
    if not any(names):
        raise FormError("name1", "nobody")
    for seat, name in enumerate(names, 1):
        if name:  # the library judges it beside those before it, at a table of two or more
            so_far = [*filter(None, names[:seat]), new_token()]
            with _blaming(f"name{seat}", "bad_name", seat=seat):
                begin(bella.Rules(len(so_far)), so_far, None)
    return names


def _kota_rules(form: Mapping[str, str], players: int) -> kota.Rules:
    size = form.get("hand_size", "").strip()[:9]
    with _blaming("hand_size", "bad_hand_size", players=players, most=min(14, 45 // players)):
        return kota.Rules(
            players,
            "opening_alone" in form,
            hand_size=int(size) if size.isdecimal() else 0 if size else None,
            binding_passes="free_passes" not in form,
            play_on="play_on" in form,
        )


def _bella_rules(form: Mapping[str, str], players: int) -> bella.Rules:
    ours = bella.Rules(players)
    with _blaming("meadow", "bad_meadow"):
        meadow = bella.parse_meadow(form.get("meadow", "")) or ours.meadow
        bella.Rules(players, meadow=meadow)
    with _blaming("die", "bad_die"):
        die = bella.parse_die(form.get("die", "")) or ours.die
        return bella.Rules(players, "either_direction" in form, meadow, die)
