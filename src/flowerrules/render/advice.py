"""A rating in words: its move, its chance and its reason."""

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, Rules, View
from flowerrules.analysis import Rating
from flowerrules.kota_bunga.cards import spell
from flowerrules.render.reasons import describe_reason
from flowerrules.render.words import Words


def describe_move(action: Action, rules: Rules, words: Words) -> str:
    """An action as a person would type it."""
    if isinstance(rules, kota.Rules):
        return spell(action.cards) if isinstance(action, kota.Play) else words.say("pass")
    if isinstance(action, bella.Move | bella.Reveal):
        return words.flower(rules.meadow[action.square][0])
    return str(getattr(action, "face", ""))


def percent(rating: Rating[Action]) -> int:
    """Only a certain win is 100."""
    return 100 if rating.certain else min(99, round(100 * rating.chance.value))


def describe_rating(rating: Rating[Action], view: View, words: Words) -> str:
    action = describe_move(rating.action, view.rules, words)
    said = words.say(
        "{move}, which wins about {percent}% of games.",
        move=action,
        percent=percent(rating),
    )
    if 1 in view.places:  # a chance is of first place, and that is taken
        said = f"{action}."
    elif rating.certain and isinstance(view, bella.View):  # the others may put the end off for ever
        said = words.say("{move}, after which you can't lose.", move=action)
    elif rating.certain:
        said = words.say("{move}, which wins for certain.", move=action)
    return f"{said} {describe_reason(rating._reason, words)}"
