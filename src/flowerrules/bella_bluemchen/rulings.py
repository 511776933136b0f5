"""What we decided where the rulebook of Bella Blümchen is silent or unclear."""

from flowerrules.core.citations import Ruling

RULINGS = (
    Ruling(
        "bella.ruling.meadow",
        "What does the meadow look like?",
        choice="A ring with one square for each kind of flower. Our default is an assumption: "
        "clockwise daisy, poppy, tulip, rose, violet, sunflower, bluebell and clover, three of "
        "each. Use the meadow of your own box. A square may have no flowers.",
        other="A path with two ends, or several squares for one kind.",
        why="The rulebook counts 24 flowers but shows neither the meadow nor their mix, and we "
        "found no source that does. The variation needs a ring, and each flower has one square "
        "that matches it.",
        clauses=("bella.setup.meadow", "bella.setup.box"),
        switch="meadow",
    ),
    Ruling(
        "bella.ruling.die",
        "What is on the die?",
        choice="Our default is an assumption: 1, 2, 3, 4, 5 and Bella. Use the die of your own "
        "box. Any die will do that can bring Bella to every square, and a face may be on it "
        "several times.",
        other="An ordinary die, or any die at all.",
        why="The rulebook does not list the faces. On eight squares this die ends the game with "
        "probability 1 whatever the players do. A die that misses a square could leave flowers "
        "there for ever.",
        clauses=("bella.setup.die", "bella.die.faces"),
        switch="die",
    ),
    Ruling(
        "bella.ruling.players",
        "How many can play?",
        choice="From 2 to 24.",
        other="From 2 to 4, as in many children's games.",
        why="The rulebook gives no number, and no component limits it.",
        clauses=("bella.setup.players",),
    ),
    Ruling(
        "bella.ruling.clockwise",
        "Which way does Bella walk in the base game?",
        choice="Clockwise, by exactly the dots. The squares that she passes give nothing.",
        other="Counterclockwise, or by at most the dots.",
        why="Play goes clockwise, and the variation adds the other way.",
        clauses=("bella.move.dots",),
    ),
    Ruling(
        "bella.ruling.start",
        "Who starts, and where does Bella?",
        choice="The players settle both. If they leave it to the computer, it draws lots.",
        other="Always the first seat and the first square.",
        why="Both rest on facts from outside the game.",
        clauses=("bella.setup.first", "bella.setup.square"),
    ),
    Ruling(
        "bella.ruling.chance",
        "Does a player choose the roll, or the flower that is turned?",
        choice="No. Both are left to chance, and a player who names one is refused.",
        other="The player picks a face-down flower, and may know or guess its kind.",
        why="The rulebook has the player roll and turn, with flowers that were mixed face down. "
        "Which tile a hand reaches for then makes no difference.",
        clauses=("bella.turn.order",),
    ),
    Ruling(
        "bella.ruling.fair-die",
        "Is every face of the die as likely?",
        choice="Yes.",
        other="Some faces come up more often than others.",
        why="The rulebook gives no odds, and dice are made to be fair.",
        clauses=("bella.die.faces",),
    ),
    Ruling(
        "bella.ruling.stay",
        "May Bella stay where she is on the Bella face?",
        choice="Yes, and the player takes what lies there. Even where she may not, dots can "
        "still carry her right round to her own square.",
        other="She must go to another square.",
        why="The rulebook excludes no square.",
        clauses=("bella.move.free",),
        switch="may_stay",
    ),
    Ruling(
        "bella.ruling.must-take",
        "Is taking optional?",
        choice="No. The player takes the whole face-up pile of that square.",
        other="A player may leave some or all of the flowers.",
        why="The rulebook words it as a permission but calls getting none bad luck, and a game "
        "in which all may decline need not end.",
        clauses=("bella.take.pile",),
    ),
    Ruling(
        "bella.ruling.reveal-after-miss",
        "Is a flower turned after a miss?",
        choice="Yes. Even where it is not, some flower lies face up as each turn starts, since "
        "every take turns another.",
        other="Only after a move that took flowers.",
        why="The instruction comes after both outcomes.",
        clauses=("bella.reveal.due",),
        switch="reveal_after_miss",
    ),
    Ruling(
        "bella.ruling.own-square",
        "What if a flower is turned at the square where Bella stands?",
        choice="It stays there, in the set-up too.",
        other="The player takes it at once.",
        why="Taking follows a move.",
        clauses=("bella.reveal.face-down", "bella.setup.flowers"),
    ),
    Ruling(
        "bella.ruling.random-tile",
        "Which flower is turned?",
        choice="A random one, each face-down tile as likely as any other.",
        other="The player picks a kind, or each kind is equally likely.",
        why="The backs of the tiles are alike.",
        clauses=("bella.reveal.face-down",),
    ),
    Ruling(
        "bella.ruling.same-square",
        "What if both directions lead to one square?",
        choice="Then there is nothing to choose, and Bella is said to walk clockwise.",
        other="They are two different moves.",
        why="Nothing in the game depends on the way that she took.",
        clauses=("bella.variation.direction",),
    ),
    Ruling(
        "bella.ruling.end",
        "When does the game end?",
        choice="At once when the last flower is taken, and all with the most flowers win. There "
        "is no turn limit, though on some boards the players can dodge the last pile for ever.",
        other="When the last flower is turned, or when the round is complete.",
        why="The rulebook has play go on after the face-down flowers run out.",
        clauses=("bella.end.all-taken", "bella.end.highest-tower"),
    ),
    Ruling(
        "bella.ruling.public",
        "What is public?",
        choice="Everything but the order in which the face-down flowers will be turned.",
        other="Players may hide the flowers that they have taken.",
        why="The rulebook is silent. Flowers are taken in the open, so anyone could keep count.",
        clauses=("bella.view.public",),
    ),
)
