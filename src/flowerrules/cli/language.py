"""The language that a command speaks."""

import os
import re

import click

from flowerrules.cli import windows
from flowerrules.render import LANGUAGES


def _system_language() -> str:
    """The user's language, or English if we don't have theirs.

    It comes from the environment variables that gettext reads, or else from Windows' display
    language. The locale that they name need not be installed.
    """
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    if _language_of(locale) in ("C", "POSIX"):  # these mean no translation, whatever LANGUAGE says
        return "en"
    preferences = os.environ.get("LANGUAGE") or locale or windows.display_language()
    for preference in preferences.split(":"):
        if _language_of(preference) in LANGUAGES:
            return _language_of(preference)
    return "en"


def _language_of(locale: str) -> str:
    """The language in a locale's name: ``de`` in ``de_AT.UTF-8``."""
    return re.split(r"[-_.@]", locale)[0]


language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=_system_language,
    help="What to speak.  [default: the system's, or en]",
)
