"""Bots by name, for the commands that take ``--bot``."""

import sys
from importlib import import_module
from pathlib import Path

from flowerrules.bots import BY_NAME, Bot
from flowerrules.bots.failures import USER_FAILURES
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.text import did_you_mean

BOT_HELP = f"{', '.join(BY_NAME)}, or your own as module:function."


def find_bot(name: str) -> Bot:
    """One of ours, or a function in a module that can be imported from the current folder."""
    if built_in := BY_NAME.get(name.removesuffix("_bot")):
        return built_in
    module, colon, function = name.partition(":")
    if not colon:
        advice = did_you_mean(name, BY_NAME) or f"; choose {BOT_HELP}"
        raise InvalidSetupError(f"there is no bot {brief_repr(name)}{advice}")
    sys.path.insert(0, str(Path.cwd()))
    try:
        bot: Bot = getattr(import_module(module), function)
    except USER_FAILURES as error:  # a user's module can raise anything
        raise InvalidSetupError(
            f"can't load {brief_repr(name)}: {type(error).__name__}: {error}"
        ) from error
    if not callable(bot):
        raise InvalidSetupError(f"{brief_repr(name)} is not a function")
    return bot
