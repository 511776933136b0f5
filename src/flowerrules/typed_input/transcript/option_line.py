"""Options in a transcript: ``Options: may_stay=false``, and a line of its own for a listing."""

import re

from flowerrules._games import EitherGame
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.options import Listing, Switch, changed_options, options_of, spell_option
from flowerrules.core.text import did_you_mean, fold, read_number, strip_end_punctuation
from flowerrules.typed_input.lists import read_list

_TRUTH = {
    **dict.fromkeys(("true", "yes", "on", "1", "ja", "ya"), True),
    **dict.fromkeys(("false", "no", "off", "0", "nein", "tidak"), False),
}
_NO_OPTIONS = ("none", "-", "keine", "tidak ada")


def option_labels(game: EitherGame) -> dict[str, Listing]:
    return {o.name.capitalize(): o for o in options_of(game.Rules) if isinstance(o, Listing)}


def parse_options(game: EitherGame, text: str) -> dict[str, int | None]:
    """Read ``either_direction=true, may_stay=false``. A switch without a value is on."""
    _players, *others = options_of(game.Rules)
    known = {option.name: option for option in others if not isinstance(option, Listing)}
    if (text := strip_end_punctuation(fold(text))) in _NO_OPTIONS:
        return {}

    def is_option(item: str) -> bool:
        return _name_and_value(item)[0] in known or " " not in item

    chosen = {}
    for item in read_list(re.sub(" ?[=:] ?", "=", text), "options", 16, is_option):
        name, word = _name_and_value(item)
        if name not in known:
            hint = did_you_mean(name, known) or f"; it has {', '.join(known)}"
            raise InvalidRecordError(f"{game.NAME} has no option {brief_repr(name)}{hint}")
        is_switch = isinstance(known[name], Switch)
        value = (
            _TRUTH.get("true" if word is None else word) if is_switch else read_number(word or "")
        )
        if value is None and not (word == "none" and known[name].default is None):
            wanted = f"{name}={'true or false' if is_switch else 'a number'}"
            hint = did_you_mean(word or "", _TRUTH) if is_switch else ""
            raise InvalidRecordError(f"expected {wanted}, not {brief_repr(item)}{hint}")
        if name in chosen:
            raise InvalidRecordError(f"the option {name} is given twice")
        chosen[name] = value
    return chosen


def _name_and_value(item: str) -> tuple[str, str | None]:
    """``hand size=7`` as ``hand_size`` and ``7``."""
    valued = re.fullmatch(r"([^=]*)=(\S*)", item) or re.fullmatch(
        r"(.+) (\d+|true|false|yes|no|ja|nein)", item
    )
    name, word = valued.groups() if valued else (item, None)
    return re.sub("[- ]", "_", name), word


def write_options(rules: object) -> list[str]:
    """The lines for the options that are not at their defaults."""
    pairs, lines = [], []
    for option in changed_options(rules)[1:]:  # the players have a line of their own
        value = spell_option(option, getattr(rules, option.name))
        if isinstance(option, Listing):
            lines.append(f"{option.name.capitalize()}: {value}")
        else:
            pairs.append(f"{option.name}={value}")
    return [f"Options: {', '.join(pairs)}", *lines] if pairs else lines
