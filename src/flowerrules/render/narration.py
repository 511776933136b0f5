"""A match in English sentences, told from its public history."""

from typing import Any

from flowerrules.match import SomeMatch, Step
from flowerrules.render.parts import writer
from flowerrules.render.words import Words


def tell(match: SomeMatch, step: Step[Any, Any]) -> str:
    """What happened in one step of ``match``."""
    told, words = writer(match.game).tell, Words(match.names, {})
    return " ".join(told(event, words, match.rules) for event in step.events)
