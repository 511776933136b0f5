"""The language that a command speaks."""

import os

import click

from flowerrules.render import LANGUAGES


def _of_the_locale() -> str:
    """By the variables that gettext reads. The locale need not be installed."""
    settings = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    wanted = [each[:2] for each in next(filter(None, settings), "").split(":")]
    return next((each for each in wanted if each in LANGUAGES), "en")


language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=_of_the_locale,
    help="What to speak.  [default: the locale's, or en]",
)
