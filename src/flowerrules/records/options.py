"""The line ``Options: either_direction=true, may_stay=false``."""

import re
from typing import Any

import attrs

from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import show
from flowerrules.core.text import did_you_mean, fold, loose, split_items

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def _switches(rules_class: Any) -> dict[str, bool]:
    return {f.name: f.default for f in attrs.fields(rules_class) if isinstance(f.default, bool)}


def read_options(game: AnyGame, text: str) -> dict[str, bool]:
    switches, chosen = _switches(game.Rules), {}
    for item in split_items(re.sub(r"(=\s*\w+)\s", r"\1,", loose(fold(text))), "options", 16):
        written, _, value = (part.strip() for part in item.partition("="))
        name = written.replace("-", "_").replace(" ", "_")
        if name not in switches:
            hint = did_you_mean(name, switches) or f"; it has {', '.join(switches)}"
            raise InvalidRecordError(f"{game.NAME} has no option {show(written)}{hint}")
        if value not in _TRUTH:
            hint = did_you_mean(value, _TRUTH)
            raise InvalidRecordError(f"expected {name}=true or false, not {show(item)}{hint}")
        if name in chosen:
            raise InvalidRecordError(f"the option {name} is given twice")
        chosen[name] = _TRUTH[value]
    return chosen


def write_options(rules: object) -> list[str]:
    """The line, if any switch is not at its default."""
    changed = [
        f"{name}={str(not default).lower()}"
        for name, default in _switches(type(rules)).items()
        if getattr(rules, name) != default
    ]
    return [f"Options: {', '.join(changed)}"] if changed else []
