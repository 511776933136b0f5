"""Refusing a value that is not of this game."""

from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import expected, instance

from .model import Move, Reveal, Roll, Rules

ACTIONS = (Roll, Move, Reveal)


def as_rules(value: object) -> Rules:
    return instance(value, Rules, "the Rules of Bella Blümchen")


def not_a_state(value: object) -> InvalidSetupError:
    return expected("a State of Bella Blümchen", value)


def not_an_action(value: object) -> InvalidSetupError:
    return expected("a Roll, Move or Reveal of Bella Blümchen", value)
