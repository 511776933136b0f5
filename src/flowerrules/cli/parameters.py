"""Helpers for declaring click's parameters, and for asking which of them were given."""

from pathlib import Path

import click
from click.core import ParameterSource

DASH = Path("-")  # standard input or output

FILE = click.Path(dir_okay=False, path_type=Path)
FILE_OR_DASH = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def given_parameters() -> list[str]:
    """What the user gave to the running command: options as ``--seed``, arguments as ``GAME``."""
    context = click.get_current_context()
    given = []
    for parameter in context.command.params:
        name = parameter.name or ""
        if context.get_parameter_source(name) is not ParameterSource.COMMANDLINE:
            continue
        if context.params[name] == ():  # click 8.2 counts an empty list of arguments as given
            continue
        given.append(parameter.opts[0] if isinstance(parameter, click.Option) else name.upper())
    return given


def is_same_file(first: Path | None, second: Path | None) -> bool:
    """Whether two options were both given, and name one file."""
    return first is not None and second is not None and first.resolve() == second.resolve()
