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
    if isinstance(action, kota.Play):
        return spell(action.cards)
    if isinstance(action, bella.Roll):
        return str(action.face)
    if isinstance(action, bella.Move | bella.Reveal) and isinstance(rules, bella.Rules):
        flower, _ = rules.meadow[action.square]
        return words.flower(flower)
    return words.say("pass")


def percent(rating: Rating[Action]) -> int:
    """The chance of winning, rounded. Only a certain win is 100."""
    return 100 if rating.certain else min(99, round(100 * rating.chance.value))


def describe_rating(rating: Rating[Action], view: View, words: Words) -> str:
    return f"{_describe_chance(rating, view, words)} {describe_reason(rating._reason, words)}"


def _describe_chance(rating: Rating[Action], view: View, words: Words) -> str:
    move = describe_move(rating.action, view.rules, words)
    if 1 in view.places:  # the chance is that of first place, which is already taken
        return f"{move}."
    if not rating.certain:
        return words.say(
            "{move}, which wins about {percent}% of games.", move=move, percent=percent(rating)
        )
    if isinstance(view, bella.View):  # not "wins", since the others may put the end off for ever
        return words.say("{move}, after which you can't lose.", move=move)
    return words.say("{move}, which wins for certain.", move=move)
