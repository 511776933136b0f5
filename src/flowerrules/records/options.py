"""Options in a transcript: ``Options: may_stay=false``, and a line of its own for a listing."""

import re
from typing import Any

from attrs import evolve

from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import show
from flowerrules.core.options import Listing, Switch, changed_options, options_of, spell_option
from flowerrules.core.text import did_you_mean, fold, loose, read_number, split_items
from flowerrules.records.header import Header

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def option_labels(game: AnyGame) -> dict[str, Listing]:
    return {o.name.capitalize(): o for o in options_of(game.Rules) if isinstance(o, Listing)}


def read_rules(game: AnyGame, players: int, header: Header) -> Any:
    line = header.lines.get("Options")
    with (line or header.required("Players")).blamed():
        rules = game.Rules(players, **parse_options(game, line.value if line else ""))
    for label, option in option_labels(game).items():
        if line := header.lines.get(label):
            with line.blamed():
                rules = evolve(rules, **{option.name: option.read(line.value)})
    return rules


def parse_options(game: AnyGame, text: str) -> dict[str, int | None]:
    """Read ``either_direction=true, may_stay=false``."""
    _players, *others = options_of(game.Rules)
    known = {option.name: option for option in others if not isinstance(option, Listing)}
    chosen = {}
    for item in split_items(re.sub(r"(=\s*\w+)\s", r"\1,", loose(fold(text))), "options", 16):
        written, _, word = (part.strip() for part in item.partition("="))
        name = written.replace("-", "_").replace(" ", "_")
        if name not in known:
            hint = did_you_mean(name, known) or f"; it has {', '.join(known)}"
            raise InvalidRecordError(f"{game.NAME} has no option {show(written)}{hint}")
        is_switch = isinstance(known[name], Switch)
        value = _TRUTH.get(word) if is_switch else read_number(word)
        if value is None and not (word == "none" and known[name].default is None):
            wanted = f"{name}={'true or false' if is_switch else 'a number'}"
            hint = did_you_mean(word, _TRUTH) if is_switch else ""
            raise InvalidRecordError(f"expected {wanted}, not {show(item)}{hint}")
        if name in chosen:
            raise InvalidRecordError(f"the option {name} is given twice")
        chosen[name] = value
    return chosen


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
