"""A rating in words: its move, its chance and its reason."""

from collections.abc import Sequence
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, Rules, View
from flowerrules.analysis import Rating, facts
from flowerrules.analysis.comparing import advantage
from flowerrules.analysis.reasons import reason_for
from flowerrules.analysis.stored import Reason
from flowerrules.kota_bunga.cards import spell
from flowerrules.render.contrasts import describe_contrast
from flowerrules.render.reasons import describe_fact
from flowerrules.render.words import Words

# These facts are stated even when the caller asks for a comparison with another action.
_SUFFICIENT_FACTS = (facts.GoesOut, facts.ThenGoesOut, facts.OutOfReach)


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


def describe_hint(ratings: Sequence[Rating[Action]], view: View, words: Words) -> str:
    """The first rating in words, compared with the best of those that are clearly worse."""
    best, *others = ratings
    beaten = next((other for other in others if _clearly_beats(best, other)), None)
    return describe_rating(best, view, words, instead_of=beaten)


def _clearly_beats(best: Rating[Action], other: Rating[Action]) -> bool:
    if best.certain:
        return other.chance.value < 1
    return other.chance.high < best.chance.low


def describe_rating(
    rating: Rating[Action], view: View, words: Words, instead_of: Rating[Action] | None = None
) -> str:
    chance = _describe_chance(rating, view, words)
    return f"{chance} {describe_reason(rating, instead_of, words)}"


def describe_reason(rating: Rating[Action], other: Rating[Action] | None, words: Words) -> str:
    """The action's advantage over ``other``, or else the main fact about it.

    If the action wins more often but has no advantage that we can name, the sentence gives the
    chance of ``other``.
    """
    view = rating._view
    if view is None:  # a rating from an older pickle holds its reason instead
        return describe_fact(cast(Reason, rating._reason).as_fact(), words)
    fact = reason_for(view, rating.action, rating.certain)
    if other is None or other.action == rating.action or isinstance(fact, _SUFFICIENT_FACTS):
        return describe_fact(fact, words)
    other_move = _describe_as_alternative(other.action, view.rules, words)
    if contrast := advantage(view, rating.action, other.action):
        return describe_contrast(contrast, other_move, words)
    if rating.certain or percent(rating) <= percent(other):
        return describe_fact(fact, words)
    return words.say(
        "No one fact sets it apart, but {other} wins about {percent}% of games.",
        other=other_move,
        percent=percent(other),
    )


def _describe_as_alternative(action: Action, rules: Rules, words: Words) -> str:
    move = describe_move(action, rules, words)
    if isinstance(action, kota.Pass):
        return words.say("passing")
    if isinstance(action, kota.Play):
        return words.say("playing {cards}", cards=move)
    return words.say("going to {flower}", flower=move)


def _describe_chance(rating: Rating[Action], view: View, words: Words) -> str:
    move = describe_move(rating.action, view.rules, words)
    is_first_place_taken = 1 in view.places
    if is_first_place_taken:  # so there is no chance of winning to state
        return f"{move}."
    if not rating.certain:
        return words.say(
            "{move}, which wins about {percent}% of games.", move=move, percent=percent(rating)
        )
    if isinstance(view, bella.View):  # not "wins", since the others may put the end off for ever
        return words.say("{move}, which can no longer lose.", move=move)
    return words.say("{move}, which wins for certain.", move=move)
