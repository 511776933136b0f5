# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""Every proof and bridge check, as the tests run them. Importing this runs none of them."""

from tests.proofs import bella_bridge, bella_ending, bella_theorems, kota_bridge, kota_theorems

THEOREMS = (*kota_theorems.CHECKS, *bella_theorems.CHECKS, *bella_ending.CHECKS)
BRIDGES = (*kota_bridge.CHECKS, *bella_bridge.CHECKS)
CHECKS = (*THEOREMS, *BRIDGES)

TRUSTED = (
    "Z3's answer unsat is trusted: no second tool checks its proofs. So are Python, and the "
    "code that states the goals and puts them to Z3.",
    "The specifications are a model's reading of the clauses, as is the library. A clause that "
    "both misread in the same way passes every check.",
    "The induction itself is argued in prose. Z3 shows that the invariant and conservation hold "
    "at every start and survive every legal step, and the other theorems assume them.",
    "The operations that the specifications are written in must mean the same on Python values "
    "as on Z3 terms. A test compares the two on small values.",
    "The bridge's translation of the library's states and actions into the specification's is "
    "trusted to lose nothing that matters.",
)

UNPROVED = (
    "The theorems are about the specifications. That the library agrees with them is checked "
    "exhaustively on small games and tested at random on full ones, but not proved.",
    "The theorems on Bella Blümchen hold for the listed numbers of players, rings and dice, not "
    "for every board that the library accepts.",
    "That Bella Blümchen ends with probability 1 rests on an exact computation and a short "
    "argument in prose. It is not shown with may_stay or reveal_after_miss off.",
    "The specifications leave out views and what players know (kota.view.public, "
    "bella.view.public), the contents of the box (bella.setup.box), events, notation, "
    "records, the limits on input, and which positions can be entered mid-game.",
    "Nothing here shows that shuffles and draws are fair: only the stated odds are compared.",
)

LEGEND = (
    ("s → s′", "a legal action leads from state s to s′; a primed name is its value afterwards"),
    ("start(s), over", "s is the start of a game; the game has ended"),
    ("Inv", "the invariant that the theorem states in words"),
    ("legal(a)", "whoever is to act may take action a"),
    ("[x]", "1 if x holds, otherwise 0"),
    ("|X|, ∅", "the size of a set; the empty set, or no set on the table"),
    ("n, turn", "the number of players; the seat whose turn it is"),
    ("hand, held", "the cards of the player to act, and their number; Σ held counts all hands"),
    ("M", "the places in the hand of the cards that are played"),
    ("hands(c), table(c), spent(c)", "copies of card c in hands, in the trick and out of play"),
    ("top", "the latest set of the trick, with its seat, size and number"),
    ("a ≻ b", "set a beats set b"),
    ("passed, P", "the seats that have passed; the same, with the one that is passing now"),
    ("opening", "no set has been played yet"),
    ("bound(n)", "the most actions that the theorem allows for n players"),
    ("square, q, t", "where Bella stands; any square; the square that she moves to"),
    ("copies[q], up[q], down[q]", "the flowers of square q: in all, face up and face down"),
    ("taken[p][q], tower(p)", "seat p's flowers of square q; all of seat p's flowers"),
    ("step", "what comes next: a roll, a move or a reveal"),
    ("≡", "equal when counted round the ring of squares or seats"),
    ("U", "the squares that have a pile"),
    ("νX. F(X)", "the largest set X that equals F(X)"),
)
