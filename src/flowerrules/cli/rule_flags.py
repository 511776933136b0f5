"""Choosing a game and its rules on the command line."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from flowerrules._games import GAMES, EitherGame, Rules, find_game, rules_of
from flowerrules.core.options import Listing, Option, Switch, options_of
from flowerrules.typed_input.boxes import BOX_READERS

F = TypeVar("F", bound=Callable[..., None])

GAME_HELP = (
    f"GAME is {' or '.join(GAMES)}, or just kota or bella. Two play, unless --players says more."
)


def game_argument(*, required: bool) -> Callable[[F], F]:
    """Add the argument GAME. The command gets the game's module, or ``None``."""
    return click.argument(
        "game",
        required=required,
        callback=lambda ctx, param, name: None if name is None else find_game(name),
    )


def rules_options(command: F) -> F:
    """Add every option of both games' ``Rules``. One that is not given is ``None``."""
    decorators: dict[str, Callable[[F], F]] = {}  # by name, since both games have "players"
    for game in GAMES.values():
        for option in options_of(game.Rules):
            decorators[option.name] = _click_option(game, option)
    for decorate in reversed(decorators.values()):  # the help lists the last one applied first
        command = decorate(command)
    return command


def _click_option(game: EitherGame, option: Option) -> Callable[[F], F]:
    flag = option.name.replace("_", "-")
    if option.name == "players":
        help_text = option.help
    elif option.is_house_rule:
        help_text = f"{game.NAME}, our house rule: {option.help}"
    else:
        help_text = f"{game.NAME}: {option.help}"
    if isinstance(option, Switch):
        help_text += f"  [default: {'yes' if option.default else 'no'}]"
        return click.option(f"--{flag}/--no-{flag}", default=None, help=help_text)
    value_type = str if isinstance(option, Listing) else int
    return click.option(f"--{flag}", type=value_type, help=help_text)


def any_rule_given(options: Mapping[str, object]) -> bool:
    """Whether the user gave any of the :func:`rules_options`."""
    return any(value is not None for value in options.values())


def make_rules(
    game: EitherGame,
    options: Mapping[str, Any],
    *,
    default_players: int = 2,
    ignore_other_game: bool = False,
) -> Rules:
    """The rules that the flags of :func:`rules_options` describe.

    A flag that belongs to the other game is an error, unless ``ignore_other_game`` is true.
    """
    game_options = {option.name: option for option in options_of(game.Rules)}
    chosen: dict[str, object] = {"players": default_players}
    for name, value in options.items():
        if value is None:
            continue
        if name in game_options:
            is_listing = isinstance(game_options[name], Listing)
            chosen[name] = BOX_READERS[name](value) if is_listing else value
        elif not ignore_other_game:
            raise click.UsageError(f"--{name.replace('_', '-')} is not an option of {game.NAME}")
    return rules_of(game, chosen)
