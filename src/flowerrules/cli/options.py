"""The arguments that several commands share: a game, and the options of its rules."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs
import click

from flowerrules.bella_bluemchen.options import parse_die, parse_meadow
from flowerrules.core.errors import FlowerRulesError
from flowerrules.core.game import AnyGame
from flowerrules.games import GAMES, find_game

F = TypeVar("F", bound=Callable[..., Any])


def parsed_by(parse: Callable[[str], object]) -> Callable[[click.Context, object, Any], object]:
    """A click callback that reads a value, and blames the option for our errors."""

    def callback(ctx: click.Context, param: object, value: str | None) -> object:
        try:
            return None if value is None else parse(value)
        except FlowerRulesError as error:
            raise click.BadParameter(str(error)) from error

    return callback


def game_argument(*, required: bool) -> Callable[[F], F]:
    return click.argument("game", required=required, callback=parsed_by(find_game))


def _switch(name: str, help: str) -> Callable[[F], F]:
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


def rules_options(command: F) -> F:
    """Add an option for every field of both games' ``Rules``. One that is not given is ``None``."""
    options: list[Callable[[F], F]] = [
        click.option("--players", type=int, help="How many play.  [default: 2]"),
        _switch("opening-alone", "Kota Bunga: 1/2 must open alone.  [default: no]"),
        _switch("either-direction", "Bella: play the variation.  [default: no]"),
        _switch("may-stay", "Bella: she may stay put on the Bella face.  [default: yes]"),
        _switch("reveal-after-miss", "Bella: a miss turns a flower too.  [default: yes]"),
        click.option(
            "--meadow",
            callback=parsed_by(parse_meadow),
            help="Bella: your own meadow, clockwise, such as 'daisy 3, rose 4, stone 0'.",
        ),
        click.option(
            "--die",
            callback=parsed_by(parse_die),
            help="Bella: your own die, such as '1, 2, 3, bella'.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def make_rules(
    game: AnyGame, options: dict[str, Any], *, players: int = 2, lenient: bool = False
) -> Any:
    """The rules that :func:`rules_options` gave. Unless ``lenient``, all must be this game's."""
    given = {name: value for name, value in options.items() if value is not None}
    own = attrs.fields_dict(game.Rules)
    for name in given:
        if name not in own and not lenient:
            raise click.UsageError(f"--{name.replace('_', '-')} is not an option of {game.NAME}")
    return game.Rules(**{"players": players} | {name: given[name] for name in given if name in own})


GAME_HELP = f"GAME is {' or '.join(GAMES)}, or just kota or bella."
