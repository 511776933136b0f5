"""A game's options: the fields of its ``Rules`` that have an :class:`Option` as their metadata.

The command line, transcripts, JSON, the adapters, the strategies and the docs all find the options
through this metadata.
"""

from collections.abc import Callable
from typing import Any, cast

from attrs import evolve, fields, frozen

from flowerrules.core.arguments import require_bool
from flowerrules.core.citations import is_house


@frozen(kw_only=True)
class Option:
    """What every option has. :func:`options_of` fills in ``name`` and ``default``."""

    help: str
    basis: str  # the id of the clause, ruling or house rule behind it
    name: str = ""
    default: Any = None

    @property
    def is_house_rule(self) -> bool:
        return is_house(self.basis)


@frozen(kw_only=True)
class Switch(Option):
    """On or off."""


@frozen(kw_only=True)
class Number(Option):
    """A whole number."""

    least: int
    most: int
    # The rulebook's maximum, if it is below ``most`` and only a house rule allows more.
    published: int | None = None


@frozen(kw_only=True)
class Listing(Option):
    """A list, such as the meadow or the die, which ``write`` turns into one line of text.

    Each such option needs a definition under its name in the JSON schema, and a parser in
    ``typed_input.boxes``.
    """

    write: Callable[[Any], str]


def options_of(rules_class: type) -> list[Option]:
    """The options of a game, in the order of their fields."""
    return [
        evolve(field.metadata["option"], name=field.name, default=field.default)
        for field in fields(rules_class)
        if "option" in field.metadata
    ]


def players_option(rules_class: type) -> Number:
    """The number of players, which is every game's first option."""
    return cast(Number, options_of(rules_class)[0])


def changed_options(rules: object) -> list[Option]:
    """The options that are not at their defaults."""
    options = options_of(type(rules))
    return [option for option in options if getattr(rules, option.name) != option.default]


def switches_of(rules_class: type, house_rules: bool) -> list[Switch]:
    """A game's on-or-off options. House rules are included only if ``house_rules`` is true."""
    switches = [option for option in options_of(rules_class) if isinstance(option, Switch)]
    return [switch for switch in switches if house_rules or not switch.is_house_rule]


def house_rules_in(rules: object) -> list[Option]:
    """The house rules that are in force."""
    return [option for option in changed_options(rules) if option.is_house_rule]


def spell_option(option: Option, value: object) -> str:
    """An option's value as a transcript has it."""
    return option.write(value) if isinstance(option, Listing) else str(value).lower()


def require_switches(rules: object) -> None:
    """Refuse a switch that is neither ``True`` nor ``False``."""
    rules_class: type = type(rules)
    for field in fields(rules_class):
        if isinstance(field.metadata.get("option"), Switch):
            require_bool(getattr(rules, field.name), field.name)
