"""What to play, why, and where a game was lost.

Every budget is a count and not a time, so the same arguments and seed give the same answer.

``rating`` finds the certain wins, and gets the ``chances`` of the remaining actions from
the games of :mod:`flowerrules.bots`. ``reviewing`` rates each choice of a whole game, and
``solving`` judges a position with open hands exactly. An action is explained when someone asks:
``reasons`` chooses one of the ``facts`` about it, and ``comparing`` one of the ``contrasts``
between it and another.
"""

from flowerrules.analysis.rating import Rating, rate
from flowerrules.analysis.reviewing import Verdict, review
from flowerrules.analysis.solving import solve

__all__ = ["Rating", "Verdict", "rate", "review", "solve"]
