"""Many games between bots, to see how fair and how long a game is, and what a rule changes."""

from flowerrules.playtest.comparison import Comparison, compare
from flowerrules.playtest.estimates import Estimate
from flowerrules.playtest.games import BotError
from flowerrules.playtest.report import Report
from flowerrules.playtest.running import run

__all__ = ["BotError", "Comparison", "Estimate", "Report", "compare", "run"]
