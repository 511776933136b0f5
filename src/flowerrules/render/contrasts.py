"""An action's advantage over another as a sentence."""

from flowerrules.analysis import contrasts
from flowerrules.kota_bunga.cards import spell
from flowerrules.render.reasons import describe_set
from flowerrules.render.words import Words


def describe_contrast(contrast: contrasts.Contrast, other: str, words: Words) -> str:
    """``other`` is the other action in words, such as "playing 3/7" or "passing"."""
    match contrast:
        case contrasts.Blocks(seat, risk, other_risk, has_other_rivals=True):
            return words.say(
                "Unless someone else steps in, the risk that {name} can go out next is {risk}%, "
                "but {other_risk}% after {other}.",
                name=words.names[seat],
                risk=_percent(risk),
                other_risk=_percent(other_risk),
                other=other,
            )
        case contrasts.Blocks(seat, risk, other_risk):
            return words.say(
                "The risk that {name} can go out next is {risk}%, but {other_risk}% after {other}.",
                name=words.names[seat],
                risk=_percent(risk),
                other_risk=_percent(other_risk),
                other=other,
            )
        case contrasts.Builds(cards):
            return words.say(
                "It keeps {cards}, which make one set once the cards between them are gone, but "
                "{other} spoils that.",
                cards=spell(cards),
                other=other,
            )
        case contrasts.Joins(cards, plays, other_plays) if plays == other_plays:
            return words.say(
                "Unlike {other}, it joins {cards} into one set.",
                cards=spell(cards),
                other=other,
            )
        case contrasts.Joins(cards, plays, other_plays):
            return words.say_count(
                "It joins {cards}, and leaves {count} set to play, but {other} leaves {more}.",
                "It joins {cards}, and leaves {count} sets to play, but {other} leaves {more}.",
                plays,
                cards=spell(cards),
                more=other_plays,
                other=other,
            )
        case contrasts.SavesPlays(plays, other_plays):
            return words.say_count(
                "It leaves {count} set to play, but {other} leaves {more}.",
                "It leaves {count} sets to play, but {other} leaves {more}.",
                plays,
                more=other_plays,
                other=other,
            )
        case contrasts.KeepsASet(kept, may_win_the_lead=False):
            return words.say(
                "Unlike {other}, it keeps {cards} together.",
                cards=describe_set(kept, words),
                other=other,
            )
        case contrasts.KeepsASet(kept):
            return words.say(
                "Unlike {other}, it keeps {cards} to win the lead back.",
                cards=describe_set(kept, words),
                other=other,
            )
        case contrasts.ShedsMore(cards, other_cards):
            return words.say_count(
                "It sheds {count} card, but {other} sheds {fewer}.",
                "It sheds {count} cards, but {other} sheds {fewer}.",
                cards,
                fewer=other_cards or words.say("none"),
                other=other,
            )
        case contrasts.HoldsTheTrick(played, risk, other_risk) if other_risk is not None:
            return words.say(
                "The risk that someone can beat {cards} is about {risk}%, but about {other_risk}% "
                "after {other}.",
                cards=describe_set(played, words),
                risk=_rough_percent(risk),
                other_risk=_rough_percent(other_risk),
                other=other,
            )
        case contrasts.HoldsTheTrick(played, risk):
            return words.say(
                "Unlike passing, it may win the lead: the risk that someone can beat {cards} is "
                "about {risk}%.",
                cards=describe_set(played, words),
                risk=_rough_percent(risk),
            )
        case contrasts.Sheds(played):
            return words.say(
                "It gets rid of {cards}, which {other} leaves with no neighbour to go out with.",
                cards=describe_set(played, words),
                other=other,
            )
        case contrasts.TakesMore(flowers, other_flowers):
            return words.say_count(
                "It takes {count} flower, but {other} takes {fewer}.",
                "It takes {count} flowers, but {other} takes {fewer}.",
                flowers,
                fewer=other_flowers or words.say("none"),
                other=other,
            )
        case contrasts.FewerGoodRolls(seat, sides, good_rolls, other_good_rolls):
            return words.say(
                "Next, {name} reaches a pile with only {good} of {sides} rolls, but with {more} "
                "after {other}.",
                name=words.names[seat],
                good=good_rolls,
                sides=sides,
                more=other_good_rolls,
                other=other,
            )
    # The one contrast that is left is SmallerPiles.
    return words.say(
        "Next, {name} can reach {flowers} flowers on average, but {more} after {other}.",
        name=words.names[contrast.seat],
        flowers=_decimal(contrast.flowers, words),
        more=_decimal(contrast.other_flowers, words),
        other=other,
    )


def _percent(share: float) -> int:
    """A rounded percentage. Only what can't happen is 0, and only what must happen is 100."""
    percent = round(100 * share)
    if share in (0, 1):
        return percent
    return min(99, max(1, percent))


def _rough_percent(share: float) -> int:
    """A sampled share as a percentage, to the nearest five but never rounded to 0 or 100."""
    rounded = 5 * round(20 * share)
    return _percent(share) if rounded in (0, 100) else rounded


def _decimal(number: float, words: Words) -> str:
    """The number to two places, with the decimal separator of the language."""
    whole, hundredths = f"{number:.2f}".split(".")
    return words.say("{whole}.{hundredths}", whole=whole, hundredths=hundredths)
