"""The arguments that several commands share: a game, and the options of its rules."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from flowerrules._games import GAMES, EitherGame, Rules, find_game, rules_of
from flowerrules.core.options import Listing, Switch, options_of
from flowerrules.typed_input.boxes import BOX_READERS

F = TypeVar("F", bound=Callable[..., None])


def given_options() -> list[str]:
    """The options and arguments that the user gave to the running command, by their names."""
    context = click.get_current_context()
    return [
        each.opts[0] if isinstance(each, click.Option) else (each.name or "").upper()
        for each in context.command.params
        if context.get_parameter_source(each.name or "") is ParameterSource.COMMANDLINE
        and context.params[each.name or ""] != ()  # click 8.2 counts no words as given
    ]


def game_argument(*, required: bool) -> Callable[[F], F]:
    return click.argument(
        "game",
        required=required,
        callback=lambda ctx, param, name: None if name is None else find_game(name),
    )


def rules_options(command: F) -> F:
    """Add every option of both games' ``Rules``. One that is not given is ``None``."""
    options = {each.name: (g, each) for g in GAMES.values() for each in options_of(g.Rules)}
    for game, option in reversed(options.values()):
        flag, help = option.name.replace("_", "-"), option.help
        if option.name != "players":
            whose = f"{game.NAME}, our house rule" if option.is_house_rule else game.NAME
            help = f"{whose}: {help}"
        if isinstance(option, Switch):
            help += f"  [default: {'yes' if option.default else 'no'}]"
            declare = click.option(f"--{flag}/--no-{flag}", default=None, help=help)
        else:
            kind = str if isinstance(option, Listing) else int
            declare = click.option(f"--{flag}", type=kind, help=help)
        command = declare(command)
    return command


def make_rules(
    game: EitherGame, options: Mapping[str, Any], *, players: int = 2, lenient: bool = False
) -> Rules:
    """The rules that :func:`rules_options` gave. Unless ``lenient``, all must be this game's."""
    own = {option.name: option for option in options_of(game.Rules)}
    chosen: dict[str, object] = {"players": players}
    for name, value in options.items():
        if value is not None and (option := own.get(name)):
            chosen[name] = BOX_READERS[name](value) if isinstance(option, Listing) else value
        elif value is not None and not lenient:
            raise click.UsageError(f"--{name.replace('_', '-')} is not an option of {game.NAME}")
    return rules_of(game, chosen)


GAME_HELP = (
    f"GAME is {' or '.join(GAMES)}, or just kota or bella. Two play, unless --players says more."
)
