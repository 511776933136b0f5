"""What to play, why, and where a game was lost. Every budget is a count, so an answer repeats."""

from flowerrules.analysis.rating import Rating, rate
from flowerrules.analysis.reviewing import Verdict, review
from flowerrules.analysis.solving import solve

__all__ = ["Rating", "Verdict", "rate", "review", "solve"]
