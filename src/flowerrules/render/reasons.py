"""A rating's reason as a sentence."""

from flowerrules.analysis.reasons import Reason
from flowerrules.render.words import Words


def describe_reason(reason: Reason, words: Words) -> str:
    count, cards = reason.count, _set(reason.size, reason.number, words)
    match reason.kind:
        case "out":
            return words.say("That empties your hand.")
        case "then out":
            return words.say_count(
                "Nobody can beat {cards}, and your last card then goes out.",
                "Nobody can beat {cards}, and your last {count} cards then go out together.",
                count,
                cards=cards,
            )
        case "then forced":
            return words.say(
                "Nobody can beat {cards}, and you can then force the win.", cards=cards
            )
        case "forced":
            return words.say("From there you can force the win, whatever the others hold.")
        case "unbeaten":
            return words.say(
                "Nobody can beat {cards}, so you lead next, and need {count} more sets.",
                cards=cards,
                count=count,
            )
        case "may lose":
            return words.say_count(
                "Someone may beat {cards} with their last card.",
                "Someone may beat {cards} with their last {count} cards.",
                count,
                cards=cards,
            )
        case "leaves":
            return words.say_count(
                "Someone may beat {cards}, but the rest of your hand is one set.",
                "Someone may beat {cards}, but you keep {best} and need {count} more sets.",
                count,
                best=_set(*reason.kept, words),
                cards=cards,
            )
        case "must pass":
            return words.say("Nothing in your hand beats {cards}.", cards=cards)
        case "keeps":
            return words.say_count(
                "Passing keeps your hand as one set.",
                "Passing keeps {best}, in a hand that goes out in {count} sets.",
                count,
                best=_set(*reason.kept, words),
            )
        case "out of reach":
            return words.say("Nobody can catch up with your tower of {count}.", count=count)
        case "at least a tie":
            return words.say(
                "Nobody can overtake your tower of {count}, but the win may be shared.", count=count
            )
        case "ends in a tie":
            return words.say("It ends the game, and the win is shared.")
        case "last flowers":
            return words.say_count(
                "It takes the last flower.", "It takes the last {count} flowers.", count
            )
    return words.say_count(
        "It takes {count} flower, and {good} of {sides} rolls then reach a pile that is left.",
        "It takes {count} flowers, and {good} of {sides} rolls then reach a pile that is left.",
        count,
        good=reason.number,
        sides=reason.size,
    )


def _set(size: int, number: int, words: Words) -> str:
    """Such as "three 7s", as the object of a sentence."""
    if size < 2:
        return words.say("a lone {number}", number=number)
    sizes = words.say("two three four five six seven eight nine").split()
    return words.say("{size} {number}s", size=sizes[min(size, 9) - 2], number=number)
