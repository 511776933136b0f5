"""What to play, why, and where a game was lost. Every budget is a count, so an answer repeats.

``rating`` gives each action a chance, from the games and searches of :mod:`flowerrules.bots`, and a
reason: one of the ``facts``, which ``reasons`` chooses. ``reviewing`` rates each choice of a whole
game. ``solving`` judges a position with open hands exactly.
"""

from flowerrules.analysis.rating import Rating, rate
from flowerrules.analysis.reviewing import Verdict, review
from flowerrules.analysis.solving import solve

__all__ = ["Rating", "Verdict", "rate", "review", "solve"]
