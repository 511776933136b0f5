"""From the start form to a match. The library judges every value, and we name its field."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count

from flowerrules import AnyMatch, FlowerRulesError, Match, render
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota

SEATS = 8
FIELDS = {
    "game": "Game",
    "seats": "Seats",
    "name1": "Names",
    "language": "Language",
    "hand_size": "Cards each",
    "first": "Who begins",
    "meadow": "Meadow",
    "die": "Die",
}


class FormError(Exception):
    def __init__(self, field: str, cause: str) -> None:
        cause = cause.replace("hand_size", f"“{FIELDS['hand_size']}”")
        super().__init__(f"{FIELDS[field]}: {cause}.")
        self.field = field


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except FlowerRulesError as error:
        raise FormError(field, str(error)) from error


def _number(field: str, text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text.strip()):
        raise FormError(field, f"“{text}” is not a whole number")
    return int(text)


def read_language(form: Mapping[str, str]) -> str:
    if (language := form.get("language", "en")) not in render.LANGUAGES:
        raise FormError("language", f"choose one of {', '.join(render.LANGUAGES)}")
    return language


def read_names(form: Mapping[str, str]) -> list[str]:
    """By seat, with tidy spaces. A seat without a name is a bot's."""
    if "names" in form:  # a script may send them all in one field
        return [" ".join(name.split()) for name in form["names"].split(",") if name.strip()]
    names = [" ".join(form.get(f"name{n}", "").split()) for n in range(1, SEATS + 1)]
    if not 2 <= (seats := _number("seats", form.get("seats", ""))) <= SEATS:
        raise FormError("seats", f"this table has 2 to {SEATS}")
    if not any(names[:seats]):
        raise FormError("name1", "at least one seat needs a person's name")
    return names[:seats]


def read_match(form: Mapping[str, str], names: list[str]) -> AnyMatch:
    game, first = form.get("game"), None
    if game == kota.ID:
        rules: kota.Rules | bella.Rules = _kota_rules(form, len(names))
    elif game in (bella.ID, "bella-variation"):
        rules = _bella_rules(form, len(names))
        if form.get("first") and not 0 <= (first := _number("first", form["first"]) - 1) < len(
            names
        ):
            raise FormError("first", f"there are only {len(names)} seats")
    else:
        raise FormError("game", f"choose {kota.NAME} or {bella.NAME}")
    taken = [name.casefold() for name in names]
    bots = (f"Bot {number}" for number in count(1) if f"bot {number}" not in taken)
    with _blaming("name1"):
        seated = [name or next(bots) for name in names]
        return begin(rules, seated, first)


def begin(rules: kota.Rules | bella.Rules, names: list[str], first: int | None = None) -> AnyMatch:
    return Match.start(rules, names=names, first=first, auto_chance=False)


def _kota_rules(form: Mapping[str, str], players: int) -> kota.Rules:
    size = _number("hand_size", form["hand_size"]) if form.get("hand_size", "").strip() else None
    with _blaming("seats" if size is None else "hand_size"):
        return kota.Rules(
            players,
            "opening_alone" in form,
            hand_size=size,
            binding_passes="free_passes" not in form,
            play_on="play_on" in form,
        )


def _bella_rules(form: Mapping[str, str], players: int) -> bella.Rules:
    either = "either_direction" in form or form["game"] == "bella-variation"
    with _blaming("name1"):
        rules = bella.Rules(players, either)
    with _blaming("meadow"):
        meadow = bella.parse_meadow(form.get("meadow", "")) or rules.meadow
        bella.Rules(players, meadow=meadow)
    with _blaming("die"):
        die = bella.parse_die(form.get("die", "")) or rules.die
        return bella.Rules(players, either, meadow, die)
