"""A match in English sentences, told from its public history."""

from typing import Any

from flowerrules.core.actors import CHANCE
from flowerrules.games import inside
from flowerrules.match import SomeMatch, Step
from flowerrules.render.parts import writer
from flowerrules.render.words import Words


def tell(match: SomeMatch, step: Step[Any, Any]) -> str:
    """What happened in one step of ``match``."""
    told, words = writer(match.game).tell, Words(match.names, {})
    return " ".join(told(event, words, match.rules) for event in step.events)


def result(match: SomeMatch) -> str:
    """The winners by name, with the places if those were played for, or who is to act."""
    game = inside(match.game)
    if (seat := match.seat_to_act) is not None:
        due = game.due(match.state) if match.to_act is CHANCE else "act"
        return f"{match.names[seat]} is to {due}."
    *others, last = (match.names[seat] for seat in sorted(match.winners))
    won = f"{', '.join(others)} and {last} win." if others else f"{last} wins."
    if not game.is_for_places(match.rules):
        return won
    order = sorted(zip(match.places, match.names, strict=True))
    return f"{won} Places: {', '.join(f'{place}. {name}' for place, name in order)}."
