"""The ``flowerrules`` command."""

import io
import os
import sys
import warnings
from pathlib import Path

import click

from flowerrules import __version__
from flowerrules.cli import windows
from flowerrules.cli.conform import conform
from flowerrules.cli.demo import demo
from flowerrules.cli.follow import follow
from flowerrules.cli.play import play
from flowerrules.cli.playtest import playtest
from flowerrules.cli.replay import replay
from flowerrules.cli.review import review
from flowerrules.cli.rules import rules
from flowerrules.cli.terminal import INTERRUPTED, Failure
from flowerrules.core.errors import FlowerRulesError
from flowerrules.core.text.names import escape_controls


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        if os.environ.get("NO_COLOR") or not windows.enable_escape_codes():
            ctx.color = False
        try:
            try:
                with warnings.catch_warnings():
                    warnings.filterwarnings("always", r"line \d+: ", UserWarning)
                    warnings.showwarning = _show_warning
                    return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # so that a closed pipe is noticed while click can hush it
        except KeyboardInterrupt:  # click would exit with 1, which here means a wrong move
            click.echo(err=True)  # ends the line that shows ^C
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            raise
        except OSError as error:
            where = "" if error.filename is None else f"{error.filename}: "
            raise Failure(f"{where}{error.strerror or error}") from error
        except (FlowerRulesError, ModuleNotFoundError) as error:
            raise Failure(str(error)) from error


def _show_warning(message: object, *where: object, **more: object) -> None:
    click.echo(f"Warning: {escape_controls(str(message))}", err=True)


@click.group(
    cls=_Commands,
    commands=[demo, play, follow, rules, replay, review, playtest, conform],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="flowerrules")
def commands() -> None:
    """The rules of Kota Bunga and Bella Blümchen."""


def main() -> None:
    """Run the command line."""
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    if sys.stdout is None:
        Failure("standard output is closed").show()
        sys.exit(Failure.exit_code)
    # A character that the terminal lacks is spelt out, and a byte that it mistypes is replaced.
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    commands(prog_name="flowerrules")
