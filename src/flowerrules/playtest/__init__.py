"""Many games between bots, to see how fair and how long a game is, and what a rule changes.

:func:`run` (``running``) reads the bots into a ``lineup`` and hands batches of deals to workers:
this process, an executor or its own ``processes``. A worker seats the bots (``seating``), plays
the ``games`` and returns a tally. ``summary`` turns the sum of the tallies into a ``report``, with
confidence intervals from ``estimates``, and a ``comparison`` sets two reports side by side. Both
present themselves by passing plain data to ``verdicts``, ``tables`` and ``charts``.
``interrupts`` makes it safe to stop the workers with Ctrl-C.

In this package, a *place* is a position in the turn order, and not a rank at the end of a game.
A *deal* is one seed for the set-up and the dice. Where the bots differ, several games share a deal.
"""

from flowerrules.playtest.comparison import Comparison, compare
from flowerrules.playtest.estimates import Estimate
from flowerrules.playtest.games import BotError
from flowerrules.playtest.report import Report
from flowerrules.playtest.running import run

__all__ = ["BotError", "Comparison", "Estimate", "Report", "compare", "run"]
