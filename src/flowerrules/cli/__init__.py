"""The ``flowerrules`` command.

Each subcommand is a function in the module of its name, which is imported only when it is needed.
The subcommands share their parameters (``parameters``, ``rule_flags``, ``language``), read files
through ``reading``, and print through ``terminal`` and ``narration``. ``play`` and ``follow`` both
set up a game and hand it to ``game_loop``, which asks the bots or the ``keyboard`` for each move
and writes the game to a ``savefile``. This module turns whatever goes wrong into a message and an
exit status.

A *table* is the picture of a game's cards or board, and a *real table* is a game with physical
cards or dice. The *box* is Bella Blümchen's meadow and die, which the rulebook does not describe.
The *scorekeeper* is the player at a real table who types in the game, and whose hand is known.
In the code, ``game`` is the module of one of the two games, and ``record`` is a game that is being
played or has been played: a ``Match`` or a ``Scoresheet``.
"""

import io
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, MutableMapping
from importlib import import_module
from pathlib import Path
from typing import cast

import click

from flowerrules import __version__
from flowerrules.cli import windows
from flowerrules.cli.exits import INTERRUPTED, Failure
from flowerrules.core.errors import FlowerRulesError
from flowerrules.core.text.names import escape_controls

_SUBCOMMANDS = ("demo", "play", "follow", "rules", "replay", "review", "playtest", "conform")


class _Subcommands(Mapping[str, click.Command]):
    """The subcommands by name. Looking one up imports its module."""

    def __getitem__(self, name: str) -> click.Command:
        if name not in _SUBCOMMANDS:
            raise KeyError(name)
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_SUBCOMMANDS)

    def __len__(self) -> int:
        return len(_SUBCOMMANDS)


class _ErrorReportingGroup(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        if os.environ.get("NO_COLOR") or not windows.enable_escape_codes():
            ctx.color = False
        try:
            return self._invoke_showing_warnings(ctx)
        except KeyboardInterrupt:  # click would exit with 1, which here means an illegal move
            click.echo(err=True)  # ends the line that shows ^C
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:  # click ends the program quietly
            raise
        except OSError as error:
            file_name = "" if error.filename is None else f"{error.filename}: "
            raise Failure(f"{file_name}{error.strerror or error}") from error
        except (FlowerRulesError, ModuleNotFoundError) as error:  # bad input, or a missing extra
            raise Failure(str(error)) from error

    def _invoke_showing_warnings(self, ctx: click.Context) -> object:
        try:
            with warnings.catch_warnings():
                # The transcript reader warns of each line that it ignores.
                warnings.filterwarnings("always", r"line \d+: ", UserWarning)
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        finally:
            sys.stdout.flush()  # so that a closed pipe is noticed while click can still handle it


def _show_warning(message: object, *args: object, **kwargs: object) -> None:
    click.echo(f"Warning: {escape_controls(str(message))}", err=True)


@click.group(
    cls=_ErrorReportingGroup,
    # click writes to this mapping only in add_command, which we never call.
    commands=cast(MutableMapping[str, click.Command], _Subcommands()),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="flowerrules")
def commands() -> None:
    """The rules of Kota Bunga and Bella Blümchen."""


def main() -> None:
    """Run the command line."""
    # Python sets a standard stream to None if the program was started with that stream closed.
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    if sys.stdout is None:
        Failure("standard output is closed").show()
        sys.exit(Failure.exit_code)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # for bytes that are not in the input's encoding
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for characters that the terminal lacks
    commands(prog_name="flowerrules")
