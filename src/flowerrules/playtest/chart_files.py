"""Where a chart may be written. This needs no matplotlib, so it can be checked before a run."""

from os import PathLike
from pathlib import Path

from flowerrules import files
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidSetupError

CHART_MARK = "Drawn by flowerrules playtest"  # in the metadata of each of our charts


def chart_path(path: object, interrupted: bool = False) -> Path:
    """Check that a chart may be written to ``path``, and return it as a ``Path``.

    A new chart may replace an earlier chart of ours. But if the run was ``interrupted``, its chart
    may replace nothing.
    """
    if not isinstance(path, str | PathLike):
        raise InvalidSetupError(f"the path must be text or a Path, not {brief_repr(path)}")
    file = Path(path)
    if file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InvalidSetupError(f"a chart's file must end in .png, .svg or .pdf, not {file.name!r}")
    mark_of_replaceable_file = None if interrupted else CHART_MARK.encode()
    files.require_replaceable(file, mark_of_replaceable_file)
    return file
