"""A game's rules as OpenSpiel's parameters, which are numbers, truth values and text."""

from collections.abc import Callable
from typing import Any

from attrs import NOTHING

from flowerrules import bella_bluemchen as bella
from flowerrules._games import EitherGame, Rules, rules_of
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import Listing, Number, Option, options_of
from flowerrules.typed_input.boxes import split_die, split_meadow

# These are the lenient readers. The public ones, ``parse_meadow`` and ``parse_die``, demand commas
# or quotation marks in ambiguous text. They won't do here: a parameter can hold no comma (see
# ``_read_listing``), and the parameters of a game that OpenSpiel has saved must still load.
_LISTING_READERS: dict[str, Callable[[str], object]] = {"meadow": split_meadow, "die": split_die}


def default_parameters(game: EitherGame) -> dict[str, object]:
    parameters = {option.name: _default(option) for option in options_of(game.Rules)}
    if game.Rules is bella.Rules:
        parameters["max_moves"] = 1_000  # its games need not end
    return parameters


def _default(option: Option) -> object:
    """OpenSpiel takes a parameter's type from its default, and has no null."""
    if isinstance(option, Number) and option.default is NOTHING:
        return option.least
    if isinstance(option, Listing):
        return "default"
    return 0 if option.default is None else option.default


def read_parameters(game: EitherGame, parameters: dict[str, Any]) -> Rules:
    """The rules that a full set of parameters gives."""
    chosen = {}
    for option in options_of(game.Rules):
        value = parameters[option.name]
        if option.default is not NOTHING and value == _default(option):
            continue
        if isinstance(option, Listing):
            value = _read_listing(option.name, value)
        chosen[option.name] = value
    return rules_of(game, chosen)


def _read_listing(name: str, text: str) -> object:
    # OpenSpiel saves a game as `name(key=value,...)`, and would read a lone 3 as a number.
    if any(mark in text for mark in ",()=") or text.isdigit():
        raise InvalidSetupError(
            f"in OpenSpiel, end each item of the {name} with ; and use none of , ( ) ="
        )
    return _LISTING_READERS[name](text)
