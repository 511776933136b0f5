"""The language that a command speaks."""

import os
import re

import click

from flowerrules.cli import windows
from flowerrules.render import LANGUAGES


def _system_language() -> str:
    """By the variables that gettext reads, or else Windows'. The locale need not be installed."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, settings), "")
    if _language_of(locale) in ("C", "POSIX"):  # it asks for no translation, whatever LANGUAGE says
        return "en"
    preferences = os.environ.get("LANGUAGE") or locale or windows.display_language()
    wanted = map(_language_of, preferences.split(":"))
    return next((each for each in wanted if each in LANGUAGES), "en")


def _language_of(locale: str) -> str:
    """``de`` of ``de_AT.UTF-8``."""
    return re.split(r"[-_.@]", locale)[0]


language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=_system_language,
    help="What to speak.  [default: the system's, or en]",
)
