"""Many games between bots, to see how fair and how long a game is."""

from flowerrules.playtest.games import BotError
from flowerrules.playtest.report import Estimate, Report
from flowerrules.playtest.running import run

__all__ = ["BotError", "Estimate", "Report", "run"]
