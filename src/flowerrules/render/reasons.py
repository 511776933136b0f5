"""A rating's reason as a sentence."""

from flowerrules.analysis import facts
from flowerrules.bots.ranking import Kind
from flowerrules.render.words import Words


def describe_reason(reason: facts.Fact, words: Words) -> str:
    match reason:
        case facts.GoesOut():
            return words.say("That empties your hand.")
        case facts.ThenGoesOut(played, count):
            return words.say_count(
                "Nobody can beat {cards}, and your last card then goes out.",
                "Nobody can beat {cards}, and your last {count} cards then go out together.",
                count,
                cards=_set(played, words),
            )
        case facts.Forces(Kind() as played):
            return words.say(
                "Nobody can beat {cards}, and you can then force the win.",
                cards=_set(played, words),
            )
        case facts.Forces():
            return words.say("From there you can force the win, whatever the others hold.")
        case facts.KeepsTheLead(played, count):
            return words.say(
                "Nobody can beat {cards}, so you lead next, and need {count} more sets.",
                cards=_set(played, words),
                count=count,
            )
        case facts.MayLetOut(played, count):
            return words.say_count(
                "Someone may beat {cards} with their last card.",
                "Someone may beat {cards} with their last {count} cards.",
                count,
                cards=_set(played, words),
            )
        case facts.Leaves(played, best_left, count):
            return words.say_count(
                "Someone may beat {cards}, but the rest of your hand is one set.",
                "Someone may beat {cards}, but you keep {best} and need {count} more sets.",
                count,
                best=_set(best_left, words),
                cards=_set(played, words),
            )
        case facts.MustPass(played):
            return words.say("Nothing in your hand beats {cards}.", cards=_set(played, words))
        case facts.PassKeeps(best_left, count):
            return words.say_count(
                "Passing keeps your hand as one set.",
                "Passing keeps {best}, in a hand that goes out in {count} sets.",
                count,
                best=_set(best_left, words),
            )
        case facts.OutOfReach(count, may_be_shared=False):
            return words.say("Nobody can catch up with your tower of {count}.", count=count)
        case facts.OutOfReach(count):
            return words.say(
                "Nobody can overtake your tower of {count}, but the win may be shared.", count=count
            )
        case facts.TakesTheLast(is_tie=True):
            return words.say("It ends the game, and the win is shared.")
        case facts.TakesTheLast(count):
            return words.say_count(
                "It takes the last flower.", "It takes the last {count} flowers.", count
            )
    return words.say_count(
        "It takes {count} flower, and {good} of {sides} rolls then reach a pile that is left.",
        "It takes {count} flowers, and {good} of {sides} rolls then reach a pile that is left.",
        reason.flowers,
        good=reason.good_rolls,
        sides=reason.sides,
    )


def _set(kind: Kind, words: Words) -> str:
    """Such as "three 7s", as the object of a sentence."""
    size, number = kind
    if size < 2:
        return words.say("a lone {number}", number=number)
    sizes = words.say("two three four five six seven eight nine").split()
    return words.say("{size} {number}s", size=sizes[min(size, 9) - 2], number=number)
