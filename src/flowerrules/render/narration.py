"""A match in English sentences, told from its public history."""

from typing import Any

from flowerrules import kota_bunga
from flowerrules.core.actors import CHANCE
from flowerrules.match import AnyMatch, Step
from flowerrules.render import bella_text, kota_text


def tell(match: AnyMatch, step: Step[Any, Any]) -> str:
    """What happened in one step of ``match``."""
    if match.game is kota_bunga:
        return " ".join(kota_text.tell(event, match.names) for event in step.events)
    return " ".join(bella_text.tell(event, match.names, match.rules) for event in step.events)


def result(match: AnyMatch) -> str:
    """The winners by name, or who is to act."""
    if match.to_act is CHANCE:
        return f"{match.names[match.state.turn]} is to {match.state.step}."
    if match.to_act is not None:
        return f"{match.names[match.to_act]} is to act."
    *others, last = (match.names[seat] for seat in sorted(match.winners))
    return f"{', '.join(others)} and {last} win." if others else f"{last} wins."
