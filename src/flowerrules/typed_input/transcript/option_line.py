"""The options of the rules in a transcript.

Switches and numbers share one line, as in ``Options: may_stay=false``. An option whose value is a
list, such as the meadow, is a ``Listing`` and has a line of its own.
"""

import re
from typing import NamedTuple

from flowerrules._games import EitherGame
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.options import (
    Listing,
    Option,
    Switch,
    changed_options,
    options_of,
    spell_option,
)
from flowerrules.core.text import did_you_mean, fold, read_number, strip_end_punctuation
from flowerrules.typed_input.lists import read_list
from flowerrules.typed_input.vocabulary import NO, NONE, YES, any_of

_SWITCH_VALUES = dict.fromkeys((*YES, "on", "1"), True) | dict.fromkeys((*NO, "off", "0"), False)
_WITH_EQUALS_SIGN = re.compile(r"(?P<name>[^=]*)=(?P<value>\S*)")
_WITH_SPACE = re.compile(rf"(?P<name>.+) (?P<value>\d+|{any_of(YES + NO)})")
_MOST_OPTIONS = 16


class _Setting(NamedTuple):
    """An item of the line, such as ``hand size=7``."""

    name: str  # spelt as in Rules: hand_size
    value: str | None


def option_labels(game: EitherGame) -> list[str]:
    """The labels of the options that have a line of their own, such as ``Meadow``."""
    options = options_of(game.Rules)
    return [option.name.capitalize() for option in options if isinstance(option, Listing)]


def options_except_players(game: EitherGame) -> list[Option]:
    """The game's options, without the number of players, which the line ``Players:`` gives."""
    return [option for option in options_of(game.Rules) if option.name != "players"]


def parse_options(game: EitherGame, text: str) -> dict[str, int | None]:
    """Read ``either_direction=true, may_stay=false``. A switch without a value is on."""
    options = {
        option.name: option
        for option in options_except_players(game)
        if not isinstance(option, Listing)
    }
    text = strip_end_punctuation(fold(text))
    if text in NONE or text == "-":
        return {}

    def is_option(item: str) -> bool:
        return _split_setting(item).name in options or " " not in item

    values: dict[str, int | None] = {}
    for item in read_list(re.sub(" ?[=:] ?", "=", text), "options", _MOST_OPTIONS, is_option):
        setting = _split_setting(item)
        name = setting.name
        if name not in options:
            hint = did_you_mean(name, options) or f"; it has {', '.join(options)}"
            raise InvalidRecordError(f"{game.NAME} has no option {brief_repr(name)}{hint}")
        value: int | None
        if setting.value == "none" and options[name].default is None:
            value = None
        elif isinstance(options[name], Switch):
            value = _switch_value(setting, item)
        else:
            value = _number_value(setting, item)
        if name in values:
            raise InvalidRecordError(f"the option {name} is given twice")
        values[name] = value
    return values


def _split_setting(item: str) -> _Setting:
    match = _WITH_EQUALS_SIGN.fullmatch(item) or _WITH_SPACE.fullmatch(item)
    name = match["name"] if match else item
    value = match["value"] if match else None
    return _Setting(re.sub("[- ]", "_", name), value)


def _switch_value(setting: _Setting, item: str) -> bool:
    if setting.value is None:
        return True
    if setting.value not in _SWITCH_VALUES:
        hint = did_you_mean(setting.value, _SWITCH_VALUES)
        raise InvalidRecordError(
            f"expected {setting.name}=true or false, not {brief_repr(item)}{hint}"
        )
    return _SWITCH_VALUES[setting.value]


def _number_value(setting: _Setting, item: str) -> int:
    number = read_number(setting.value or "")
    if number is None:
        raise InvalidRecordError(f"expected {setting.name}=a number, not {brief_repr(item)}")
    return number


def write_options(rules: object) -> list[str]:
    """The lines for the options that are not at their defaults."""
    settings = []
    lines = []
    # The players have no default, so they always count as changed. They have a line of their own.
    _players, *options = changed_options(rules)
    for option in options:
        value = spell_option(option, getattr(rules, option.name))
        if isinstance(option, Listing):
            lines.append(f"{option.name.capitalize()}: {value}")
        else:
            settings.append(f"{option.name}={value}")
    if settings:
        lines.insert(0, f"Options: {', '.join(settings)}")
    return lines
