"""What is wrong in the start form, as data that a page can word in any language."""

from collections.abc import Iterator
from contextlib import contextmanager

from flowerrules import FlowerRulesError


class FormError(Exception):
    """A wrong field. ``text`` is a key of ``texts.toml``, and ``facts`` fill in that text."""

    def __init__(self, field: str, text: str, **facts: object) -> None:
        self.field = field
        self.text = text
        self.facts = facts


@contextmanager
def blaming(field: str, text: str, **facts: object) -> Iterator[None]:
    """Turn an error of the library into a ``FormError`` for this field.

    The library's message is added to ``facts`` under the key ``cause``.
    """
    try:
        yield
    except FlowerRulesError as error:
        raise FormError(field, text, cause=str(error), **facts) from error
