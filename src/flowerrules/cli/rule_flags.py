"""The arguments that several commands share: a game, and the options of its rules."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs
import click
from click.core import ParameterSource

from flowerrules._games import GAMES, EitherGame, Rules, find_game, rules_of
from flowerrules.core.errors import FlowerRulesError
from flowerrules.core.options import Listing, Option, Switch, options_of

F = TypeVar("F", bound=Callable[..., None])


def parsed_by(
    parse: Callable[[str], object],
) -> Callable[[click.Context, object, str | None], object]:
    """A click callback that reads a value, and blames the option for our errors."""

    def callback(ctx: click.Context, param: object, value: str | None) -> object:
        try:
            return None if value is None else parse(value)
        except FlowerRulesError as error:
            raise click.BadParameter(str(error)) from error

    return callback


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
    return click.argument("game", required=required, callback=parsed_by(find_game))


def rules_options(command: F) -> F:
    """Add every option of both games' ``Rules``. One that is not given is ``None``."""
    owners: dict[str, list[tuple[EitherGame, Option]]] = {}
    for game in GAMES.values():
        for option in options_of(game.Rules):
            owners.setdefault(option.name, []).append((game, option))
    for (game, option), *others in reversed(owners.values()):
        flag, help = option.name.replace("_", "-"), option.help
        if not others:
            whose = f"{game.NAME}, our house rule" if option.is_house_rule else game.NAME
            help = f"{whose}: {help}"
        if isinstance(option, Switch):
            help += f"  [default: {'yes' if option.default else 'no'}]"
            declare = click.option(f"--{flag}/--no-{flag}", default=None, help=help)
        elif isinstance(option, Listing):
            declare = click.option(f"--{flag}", callback=parsed_by(option.read), help=help)
        else:
            declare = click.option(f"--{flag}", type=int, help=help)
        command = declare(command)
    return command


def make_rules(
    game: EitherGame, options: Mapping[str, Any], *, players: int = 2, lenient: bool = False
) -> Rules:
    """The rules that :func:`rules_options` gave. Unless ``lenient``, all must be this game's."""
    given = {name: value for name, value in options.items() if value is not None}
    own = attrs.fields_dict(game.Rules)
    for name in given:
        if name not in own and not lenient:
            raise click.UsageError(f"--{name.replace('_', '-')} is not an option of {game.NAME}")
    return rules_of(game, {"players": players} | {name: given[name] for name in given.keys() & own})


GAME_HELP = (
    f"GAME is {' or '.join(GAMES)}, or just kota or bella. Two play, unless --players says more."
)
