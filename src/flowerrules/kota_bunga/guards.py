"""Refusing a value that is not of this game."""

from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import expected, instance

from .model import Pass, Play, Rules

ACTIONS = (Play, Pass)


def as_rules(value: object) -> Rules:
    return instance(value, Rules, "the Rules of Kota Bunga")


def not_a_state(value: object) -> InvalidSetupError:
    return expected("a State of Kota Bunga", value)


def not_an_action(value: object) -> InvalidSetupError:
    return expected("a Play or Pass of Kota Bunga", value)
