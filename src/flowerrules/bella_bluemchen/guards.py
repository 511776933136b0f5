"""Refusing rules, a state or an action that is not of this game."""

from flowerrules.core.arguments import wrong_type
from flowerrules.core.errors import InvalidSetupError

from .model import Move, Reveal, Roll, Rules

ACTIONS = (Roll, Move, Reveal)


def as_rules(value: object) -> Rules:
    if type(value) is not Rules:
        raise wrong_type("the Rules of Bella Blümchen", value)
    return value


def not_a_state(value: object) -> InvalidSetupError:
    return wrong_type("a State of Bella Blümchen", value)


def not_an_action(value: object) -> InvalidSetupError:
    return wrong_type("a Roll, Move or Reveal of Bella Blümchen", value)
