"""The rules of Bella Blümchen, restated clause by clause in the order of the published text."""

from flowerrules.core.citations import Clause

BOX = Clause(
    "bella.setup.box",
    "The box",
    "The published game has the figure of Bella, a meadow, a die and 24 flowers.",
    "Contents, bullets 1-4",
)
MEADOW = Clause(
    "bella.setup.meadow",
    "The meadow",
    "The meadow is a ring of two or more squares. Each kind of flower belongs to one square, and "
    "there are at least two flowers in all.",
    "ruling bella.ruling.meadow",
)
DIE = Clause(
    "bella.setup.die",
    "A die that fits",
    "Each face of the die shows Bella or at least one dot. The die must be able to bring Bella "
    "to every square.",
    "ruling bella.ruling.die",
)
PLAYERS = Clause(
    "bella.setup.players",
    "Players",
    "From 2 to 24 can play.",
    "ruling bella.ruling.players",
)
START_SQUARE = Clause(
    "bella.setup.square",
    "Where Bella starts",
    "Bella may begin on any square of the meadow.",
    "Preparation of the Game, paragraph 1",
)
FIRST_FLOWERS = Clause(
    "bella.setup.flowers",
    "The first two flowers",
    "All flowers start mixed and face down. Two are then turned and laid by their own squares, "
    "where flowers of one kind make one pile.",
    "Preparation of the Game, paragraph 1",
)
FIRST_PLAYER = Clause(
    "bella.setup.first",
    "Who begins",
    "The last player to have picked real flowers begins, or else the youngest. So any seat may "
    "have the first turn.",
    "How to Play, paragraph 1",
)
TURN_ORDER = Clause(
    "bella.turn.order",
    "Turns go clockwise",
    "Players take whole turns one after another, clockwise. Only the player whose turn it is "
    "moves Bella.",
    "How to Play, paragraph 1; How to Play, paragraph 5",
)
STEPS = Clause(
    "bella.turn.steps",
    "The steps of a turn",
    "A turn is a roll, then a move with whatever it takes, then the turning of a flower where "
    "one is due.",
    "How to Play, paragraphs 2-4; Game Idea, paragraph 1",
)
FACES = Clause(
    "bella.die.faces",
    "The roll",
    "A roll shows one face of the die: some dots, or Bella.",
    "How to Play, paragraph 2; How to Play, bullets 1-2",
)
MOVE_DOTS = Clause(
    "bella.move.dots",
    "Moving by the dots",
    "On a roll of dots, Bella walks one square for each dot.",
    "How to Play, bullet 1",
)
MOVE_FREE = Clause(
    "bella.move.free",
    "The Bella face",
    "When the die shows Bella, the player puts her on whichever square of the meadow they like."
    " By our ruling that may be her own, unless the table forbids it.",
    "How to Play, bullet 2",
)
TAKE = Clause(
    "bella.take.pile",
    "Taking flowers",
    "The player gets all the face-up flowers at the square where Bella stops, and keeps them.",
    "How to Play, paragraph 3",
)
MISS = Clause(
    "bella.take.miss",
    "A miss",
    "Where Bella stops by no face-up flower, the player gets nothing.",
    "How to Play, paragraph 3",
)
REVEAL_DUE = Clause(
    "bella.reveal.due",
    "When a flower is turned",
    "After the move, one flower is turned. Once none is face down, this step is left out.",
    "How to Play, paragraph 4",
)
FACE_DOWN = Clause(
    "bella.reveal.face-down",
    "Turning a flower",
    "The flower that is turned is one of those still face down, and it joins the pile at its own "
    "square.",
    "How to Play, paragraph 4",
)
ALL_TAKEN = Clause(
    "bella.end.all-taken",
    "The end",
    "Play stops as soon as every flower has been taken.",
    "End of the Game, paragraph 1",
)
HIGHEST_TOWER = Clause(
    "bella.end.highest-tower",
    "The winners",
    "Each player's flowers make a tower, and the tallest wins. If several are equally tall, all "
    "their owners win.",
    "End of the Game, paragraph 1; Game Idea, paragraph 1",
)
DIRECTION = Clause(
    "bella.variation.direction",
    "The variation: either direction",
    "In the variation, the player sees the dots and then chooses which way round the meadow "
    "Bella walks them.",
    "Variation for Experienced Flower Sheep, paragraph 1",
)
PUBLIC = Clause(
    "bella.view.public",
    "What players know",
    "Everyone knows where Bella stands, the roll, every pile and every tower, and so how many of "
    "each kind are face down. Nobody knows which flower is turned next.",
    "ruling bella.ruling.public",
)

CLAUSES = tuple(value for value in list(globals().values()) if isinstance(value, Clause))
