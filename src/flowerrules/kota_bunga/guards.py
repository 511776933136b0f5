"""Refusing rules, a state or an action that is not of this game."""

from flowerrules.core.arguments import wrong_type
from flowerrules.core.errors import InvalidSetupError

from .model import Pass, Play, Rules

ACTIONS = (Play, Pass)


def as_rules(value: object) -> Rules:
    if type(value) is not Rules:
        raise wrong_type("the Rules of Kota Bunga", value)
    return value


def not_a_state(value: object) -> InvalidSetupError:
    return wrong_type("a State of Kota Bunga", value)


def not_an_action(value: object) -> InvalidSetupError:
    return wrong_type("a Play or Pass of Kota Bunga", value)
