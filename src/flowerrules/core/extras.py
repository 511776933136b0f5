"""A helpful error for a missing optional dependency."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around an import: if it fails, say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed. It comes with the extra {extra!r}: in a clone of "
            f'flowerrules, run: pip install ".[{extra}]"',
            name=error.name,
        ) from None
