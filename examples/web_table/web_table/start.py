"""From the start form to a match.

The library validates the values. When it refuses one, this module says which field was wrong.
"""

from collections.abc import Mapping, Sequence
from itertools import count

from flowerrules import AnyMatch, Match, hand_sizes
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from web_table import box
from web_table.form_errors import FormError, blaming
from web_table.store import Settings, Table, new_token
from web_table.texts import LANGUAGES

MOST_SEATS = 8


def _choice(form: Mapping[str, str], field: str, choices: Sequence[object]) -> str:
    """The value of a drop-down list. If the field is left out, it is the first choice."""
    chosen = form.get(field, str(choices[0]))
    if chosen not in map(str, choices):
        raise FormError(field, "bad_choice")
    return chosen


def read(form: Mapping[str, str], form_language: str = "en") -> tuple[AnyMatch, Settings]:
    """The match and settings that the start form asks for. A wrong field raises ``FormError``.

    ``form_language`` is for the library's messages about the meadow and die. It may differ from the
    language that is chosen for the table.
    """
    language = _choice(form, "language", LANGUAGES)
    players = int(_choice(form, "seats", range(2, MOST_SEATS + 1)))
    names = _names(form, players)
    rules: kota.Rules | bella.Rules
    if _choice(form, "game", [kota.ID, bella.ID]) == kota.ID:
        first = None  # the deal decides
        rules = _kota_rules(form, players)
    else:
        chosen = _choice(form, "first", ["", *range(1, players + 1)])
        first = int(chosen) - 1 if chosen else None
        rules = _bella_rules(form, players, form_language)
    # _names has checked each typed name. An error here has no field of its own, so blame the first.
    with blaming("name1", "bad_name", seat=1):
        match = begin(rules, _with_bot_names(names), first)
    bots = tuple(seat for seat, name in enumerate(names) if not name)
    return match, Settings(language, bots, hints="hints" in form, first=first)


def begin(rules: kota.Rules | bella.Rules, names: Sequence[str], first: int | None) -> AnyMatch:
    return Match.start(rules, names=names, first=first, auto_chance=False)


def form_like(table: Table) -> dict[str, str]:
    """The start form, filled in with a table's people and rules."""
    match = table.match
    rules = match.rules
    form = {"game": match.game.ID, "language": table.settings.language, "seats": str(rules.players)}
    for seat, name in enumerate(match.names):
        if seat not in table.settings.bots:
            form[f"name{seat + 1}"] = name
    switches = {"hints": table.settings.hints}
    if isinstance(rules, kota.Rules):
        form["hand_size"] = str(rules.hand_size or "")
        switches["opening_alone"] = rules.opening_alone
        switches["free_passes"] = not rules.binding_passes
        switches["play_on"] = rules.play_on
    else:
        switches["either_direction"] = rules.either_direction
        if rules.meadow != box.DEFAULT_RULES.meadow:
            form["meadow"] = box.format_meadow(rules.meadow)
        if rules.die != box.DEFAULT_RULES.die:
            form["die"] = box.format_die(rules.die)
    return form | {name: "on" for name, is_on in switches.items() if is_on}


def _names(form: Mapping[str, str], seats: int) -> list[str]:
    """Each seat's name, without extra spaces. A seat with an empty name is a bot's."""
    names = [" ".join(form.get(f"name{n}", "").split()) for n in range(1, seats + 1)]
    if not any(names):
        raise FormError("name1", "nobody")
    for seat_number, name in enumerate(names, 1):
        if name:
            # A trial match lets the library judge this name beside those before it. A match needs
            # two players, so a random name is added.
            so_far = [*filter(None, names[:seat_number]), new_token()]
            with blaming(f"name{seat_number}", "bad_name", seat=seat_number):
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
    with blaming("hand_size", "bad_hand_size", players=players, most=hand_sizes(players)[-1]):
        return kota.Rules(
            players,
            opening_alone="opening_alone" in form,
            hand_size=_hand_size(form.get("hand_size", "")),
            binding_passes="free_passes" not in form,
            play_on="play_on" in form,
        )


def _bella_rules(form: Mapping[str, str], players: int, form_language: str) -> bella.Rules:
    meadow = box.read_meadow(form.get("meadow", ""), form_language)
    die = box.read_die(form.get("die", ""), meadow, form_language)
    return bella.Rules(players, either_direction="either_direction" in form, meadow=meadow, die=die)
