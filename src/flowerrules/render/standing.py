"""How a game stands, in a line."""

from flowerrules import bella_bluemchen as bella
from flowerrules._games import View
from flowerrules._games.payoffs import is_for_places
from flowerrules.render.words import Words


def describe_standing(view: View, words: Words) -> str:
    """Who is to act or, after the game, who has won. A game for places also lists the places."""
    if isinstance(view.to_act, int):  # a seat, as opposed to chance or nobody
        return words.say("{name} is to act.", name=words.names[view.to_act])
    if isinstance(view, bella.View) and not view.winners:  # chance is to act
        if view.step is bella.NextStep.ROLL:
            return words.say("{name} is to roll.", name=words.names[view.turn])
        return words.say("{name} is to reveal.", name=words.names[view.turn])
    result = _describe_winners(view, words)
    if not is_for_places(view.rules):
        return result
    ranking = sorted(zip(view.places, words.names, strict=True))
    places = ", ".join(f"{place}. {name}" for place, name in ranking)
    return result + " " + words.say("Places: {places}.", places=places)


def _describe_winners(view: View, words: Words) -> str:
    *others, last = (words.names[seat] for seat in sorted(view.winners))
    if others:
        return words.say("{others} and {last} win.", others=", ".join(others), last=last)
    return words.say("{name} wins.", name=last)
