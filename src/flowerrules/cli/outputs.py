"""Checks on the files that a command is asked to write its results to."""

from importlib import import_module
from pathlib import Path

import click

from flowerrules import files
from flowerrules.cli.parameters import DASH, is_same_file
from flowerrules.core.text.names import escape_controls


def require_usable_outputs(json_path: Path | None, json_mark: bytes, plot: Path | None) -> None:
    """Check that ``--json`` and ``--plot`` can be written, before the long work starts.

    An existing JSON file may be overwritten only if it matches the pattern ``json_mark``, which
    shows that the same command wrote it.
    """
    if json_path and json_path != DASH:
        files.require_replaceable(json_path, json_mark)
    if is_same_file(json_path, plot):
        raise click.UsageError("--json and --plot name the same file")
    if plot:
        # Imported here, so that a review without charts does not load the playtests.
        from flowerrules.playtest.chart_files import chart_path

        chart_path(plot)  # it refuses a wrong ending, and a file that is not our chart
        import_module("flowerrules.playtest.charts")  # it fails if the extra is not installed


def may_write(path: Path, interrupted: bool) -> bool:
    """Whether to write to ``path``. An interrupted run overwrites no file, and says so."""
    if interrupted and files.has_content(path):
        notice = f"{path} is left as it is, since this run was cut short."
        click.echo(escape_controls(notice), err=True)
        return False
    return True
