"""The ``flowerrules`` command, and ``python -m flowerrules``."""

import sys
from importlib.util import find_spec

from flowerrules.core.errors import missing_extra

_NEEDED = ("click", "chardet", "filelock")


def main() -> None:
    """Run the command, or say how to install what it needs."""
    for package in _NEEDED:
        if find_spec(package) is None:
            print(missing_extra(package, "cli"), file=sys.stderr)
            sys.exit(2)
    from flowerrules import cli

    cli.main()


if __name__ == "__main__":
    main()
