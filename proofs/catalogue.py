# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""The list of all checks, for the tests and the manual. Importing this runs none of them."""

from types import ModuleType

from proofs.bella import acting as bella_acting
from proofs.bella import choices as bella_choices
from proofs.bella import ending as bella_ending
from proofs.bella import positions as bella_positions
from proofs.bella import shipped as bella_shipped
from proofs.bella import spec as bella_spec
from proofs.bella import theorems as bella_theorems
from proofs.kota import acting as kota_acting
from proofs.kota import choices as kota_choices
from proofs.kota import positions as kota_positions
from proofs.kota import sampling as kota_sampling
from proofs.kota import shipped as kota_shipped
from proofs.kota import spec as kota_spec
from proofs.kota import theorems as kota_theorems
from proofs.prover.checks import Check

KOTA = "kota-bunga"
BELLA = "bella-bluemchen"
SPECS = {KOTA: kota_spec, BELLA: bella_spec}

_KOTA_PROOFS = kota_acting, kota_choices, kota_shipped, kota_positions, kota_sampling
_BELLA_PROOFS = bella_acting, bella_choices, bella_shipped, bella_positions
# The proofs that the library's functions follow the specifications.
SHIPPED = tuple(check for module in (*_KOTA_PROOFS, *_BELLA_PROOFS) for check in module.CHECKS)
# The properties of the specifications themselves.
THEOREMS = (*kota_theorems.CHECKS, *bella_theorems.CHECKS, *bella_ending.CHECKS)
CHECKS = (*SHIPPED, *THEOREMS)


def game_of(check: Check) -> str:
    """The id of the game that a check is about."""
    return KOTA if check.id.startswith("kota.") else BELLA


def spec_of(check: Check) -> ModuleType:
    """The specification to run a check on."""
    return SPECS[game_of(check)]


# The symbols in the theorems' formulas, for the manual.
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
    ("passed, P", "the seats that have passed; the passes that stand after this action"),
    ("E, owner", "the seats without cards; the player of the latest set, this action's included"),
    ("place(p)", "seat p's place, or 0 while it has none"),
    ("opening", "no set has been played yet"),
    ("square, q, t", "where Bella stands; any square; the square that she moves to"),
    ("copies[q], up[q], down[q]", "the flowers of square q: in all, face up and face down"),
    ("taken[p][q], tower(p)", "seat p's flowers of square q; all of seat p's flowers"),
    ("step", "what comes next: a roll, a move or a reveal"),
    ("≡", "equal when counted round the ring of squares or seats"),
    ("U", "the squares that have a pile"),
    ("νX. F(X)", "the largest set X that equals F(X)"),
)
