"""What we decided where the rulebook of Kota Bunga is silent or unclear."""

from flowerrules.core.citations import Ruling

RULINGS = (
    Ruling(
        "kota.ruling.four-player-deck",
        "Which cards are left out with four players?",
        choice="Only the card 9/10.",
        other="Every card with a 9 or a 10, as with two players.",
        why="Only this gives the 44 cards that the rulebook counts.",
        clauses=("kota.setup.deck",),
    ),
    Ruling(
        "kota.ruling.shuffle",
        "Are the cards shuffled?",
        choice="Yes, and each hand keeps the order of the deal.",
        other="The cards are dealt in a fixed order, or sorted once before play.",
        why="The rulebook says only that they are shared out, and a hand may not be arranged.",
        clauses=("kota.setup.shuffle",),
    ),
    Ruling(
        "kota.ruling.rotation",
        "What may be turned, and when?",
        choice="Each card on its own, freely and at any time. So it never matters which way up a "
        "card is, and turning one costs no turn.",
        other="Only the whole hand at once.",
        why="The general rule could mean the hand, but the overview turns a card and sets no "
        "limit.",
        clauses=("kota.hand.either-number",),
    ),
    Ruling(
        "kota.ruling.runs",
        "Is a run, such as 3, 4, 5, a set?",
        choice="No. The cards follow one another in the hand, not in their numbers.",
        other="Cards with rising numbers make a set too.",
        why="The same sentence of the rulebook asks for one number.",
        clauses=("kota.set.same-number",),
    ),
    Ruling(
        "kota.ruling.chains",
        "Is 1/2 2/3 1/3 a set?",
        choice="No. One number must be on every card.",
        other="It is enough that each card shares a number with the next.",
        why="Such a chain would have no number to be compared by.",
        clauses=("kota.set.same-number",),
    ),
    Ruling(
        "kota.ruling.worth",
        "What is a set worth?",
        choice="Its shared number, even if that is each card's lower one. A lone card is worth "
        "its higher number, whether it leads or follows.",
        other="The highest number on any of its cards.",
        why="Two cards share one number at most, so the cards alone say what is played.",
        clauses=("kota.set.worth", "kota.set.lone-card"),
    ),
    Ruling(
        "kota.ruling.part-of-stretch",
        "Must all the neighbours that share a number be played together?",
        choice="No, any unbroken part of them will do. The two ends of a hand are not neighbours.",
        other="The whole stretch must be played, or it may wrap round the ends of the hand.",
        why="The rulebook asks only for neighbours, and a hand is a row.",
        clauses=("kota.set.adjacent",),
    ),
    Ruling(
        "kota.ruling.gap",
        "Does the gap close after a play?",
        choice="Yes, and the new neighbours can form sets.",
        other="Cards that were once apart stay apart.",
        why="A hand that is held has no gaps.",
        clauses=("kota.hand.gap-closes",),
    ),
    Ruling(
        "kota.ruling.opening-alone",
        "Must 1/2 open alone?",
        choice="No. Any set that contains it may open.",
        other="The first play is 1/2 and nothing more.",
        why="The rulebook has the card used, and does not say that it stands alone.",
        clauses=("kota.opening.card",),
        switch="opening_alone",
    ),
    Ruling(
        "kota.ruling.leader-passes",
        "May the leader pass?",
        choice="No.",
        other="Leading is optional.",
        why="The rulebook words it as a possibility, but if all passed, nobody could lead next.",
        clauses=("kota.lead.must-play",),
    ),
    Ruling(
        "kota.ruling.trick-length",
        "How long does a trick last?",
        choice="Until all but its latest player have passed. A player may play in it several "
        "times, and one who has passed is skipped.",
        other="Once round the table.",
        why="The rulebook ends a trick by passes and in no other way.",
        clauses=("kota.trick.won", "kota.pass.binding"),
    ),
    Ruling(
        "kota.ruling.forced-pass",
        "Is a player who can't beat the set passed automatically?",
        choice="No. They get their turn, and pass.",
        other="They are skipped.",
        why="Skipping them would tell the table about their hand.",
        clauses=("kota.pass.free",),
    ),
    Ruling(
        "kota.ruling.last-set",
        "Must a player's last set survive the trick?",
        choice="No. The game ends as the hand empties, with one winner and no other places.",
        other="The trick is played out, or the others play on for second place.",
        why="The rulebook asks only who was first to have no cards.",
        clauses=("kota.end.first-out",),
    ),
    Ruling(
        "kota.ruling.public",
        "What is public?",
        choice="Hand sizes, passes, both numbers of every played card, and who is to act. Where "
        "in the hand a set lay is not.",
        other="Everyone also sees from where in the hand a set was taken.",
        why="The rulebook is silent, and this is the least that a table needs. It follows that "
        "all know who holds 1/2 at the start, and that two players know each other's cards but "
        "not their order.",
        clauses=("kota.view.public",),
    ),
)
