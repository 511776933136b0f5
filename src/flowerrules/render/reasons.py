"""A fact about one action as a sentence. No sentence says "you", since anyone may read it."""

from flowerrules.analysis import facts
from flowerrules.bots.ranking import Kind
from flowerrules.render.words import Words


def describe_fact(fact: facts.Fact, words: Words) -> str:
    match fact:
        case facts.GoesOut():
            return words.say("That empties the hand.")
        case facts.ThenGoesOut(played, cards_left):
            return words.say_count(
                "Nobody can beat {cards}, and the last card then goes out.",
                "Nobody can beat {cards}, and the last {count} cards then go out together.",
                cards_left,
                cards=describe_set(played, words),
            )
        case facts.Forces(Kind() as played):
            return words.say(
                "Nobody can beat {cards}, and the win can then be forced.",
                cards=describe_set(played, words),
            )
        case facts.Forces():
            return words.say("From there the win can be forced, whatever the others hold.")
        case facts.KeepsTheLead(played, plays_left):
            return words.say(
                "Nobody can beat {cards}, so it wins the lead, with {count} sets left to play.",
                cards=describe_set(played, words),
                count=plays_left,
            )
        case facts.MayLetOut(played, last_cards, seat):
            return words.say_count(
                "{name} may beat {cards} with their last card.",
                "{name} may beat {cards} with their last {count} cards.",
                last_cards,
                name=words.say("Someone") if seat is None else words.names[seat],
                cards=describe_set(played, words),
            )
        case facts.Leaves(played, best_left, plays_left):
            return words.say_count(
                "The rest of the hand is one set, but someone may beat {cards}.",
                "It keeps {best}, with {count} sets left to play, but someone may beat {cards}.",
                plays_left,
                best=describe_set(best_left, words),
                cards=describe_set(played, words),
            )
        case facts.MustPass(to_beat):
            return words.say(
                "Nothing in the hand beats {cards}.", cards=describe_set(to_beat, words)
            )
        case facts.PassKeeps(best_left, plays_left):
            return words.say_count(
                "Passing keeps the hand as one set.",
                "Passing keeps {best}, in a hand that goes out in {count} sets.",
                plays_left,
                best=describe_set(best_left, words),
            )
        case facts.OutOfReach(tower, may_be_shared=False):
            return words.say("Nobody can catch up with a tower of {count}.", count=tower)
        case facts.OutOfReach(tower):
            return words.say(
                "Nobody can overtake a tower of {count}, but the win may be shared.", count=tower
            )
        case facts.TakesTheLast(is_tie=True):
            return words.say("It ends the game, and the win is shared.")
        case facts.TakesTheLast(flowers):
            return words.say_count(
                "It takes the last flower.", "It takes the last {count} flowers.", flowers
            )
    # The one fact that is left is Takes.
    seat = fact.next_seat
    return words.say_count(
        "It takes {count} flower. Next, {name} reaches a pile with {good} of {sides} rolls.",
        "It takes {count} flowers. Next, {name} reaches a pile with {good} of {sides} rolls.",
        fact.flowers,
        name=words.say("another player") if seat is None else words.names[seat],
        good=fact.good_rolls,
        sides=fact.sides,
    )


def describe_set(kind: Kind, words: Words) -> str:
    """A kind of set in words, such as "three 7s", in the form for the object of a sentence."""
    if kind.size == 1:
        return words.say("a lone {number}", number=kind.number)
    sizes_from_two = words.say("two three four five six seven eight nine").split()
    return words.say("{size} {number}s", size=sizes_from_two[kind.size - 2], number=kind.number)
