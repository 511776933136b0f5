"""The rules of Kota Bunga and Bella Blümchen, clause by clause.

Each game is a package of pure functions on frozen values, built on ``core``. A :class:`Match` keeps
a game's history, deals the cards and rolls the die. A :class:`Scoresheet` follows a game whose
hands are hidden. Everything else, from JSON and transcripts to pictures and bots, is a layer on top
of these. A layer loads on first use, so a program that needs only one game's rules imports no
dependency but attrs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.citations import Clause, Ruling, Violation
from flowerrules.core.errors import (
    FlowerRulesError,
    IllegalActionError,
    InvalidRecordError,
    InvalidSetupError,
    StaleMoveError,
)
from flowerrules.core.game import Game

if TYPE_CHECKING:
    from flowerrules import bella_bluemchen, kota_bunga, render
    from flowerrules._games import clause, clauses, rulings
    from flowerrules._games.allowed_by import allowed_by
    from flowerrules.match import AnyMatch, BellaMatch, KotaMatch, Match, Step
    from flowerrules.records.events import event_from_json
    from flowerrules.records.json_documents import (
        action_from_json,
        from_data,
        from_json,
        to_data,
        to_json,
    )
    from flowerrules.scoresheet import Scoresheet
    from flowerrules.typed_input.loading import load_match, load_scoresheet
    from flowerrules.typed_input.moves import candidates
    from flowerrules.typed_input.set_up import hand_sizes, parse_names, possible_openers
    from flowerrules.typed_input.transcript import to_transcript

__version__ = "0.4.0"

__all__ = [
    "CHANCE",
    "AnyMatch",
    "BellaMatch",
    "Chance",
    "Clause",
    "FlowerRulesError",
    "Game",
    "IllegalActionError",
    "InvalidRecordError",
    "InvalidSetupError",
    "KotaMatch",
    "Match",
    "Ruling",
    "Scoresheet",
    "StaleMoveError",
    "Step",
    "Violation",
    "action_from_json",
    "allowed_by",
    "bella_bluemchen",
    "candidates",
    "clause",
    "clauses",
    "event_from_json",
    "from_data",
    "from_json",
    "hand_sizes",
    "kota_bunga",
    "load_match",
    "load_scoresheet",
    "parse_names",
    "possible_openers",
    "render",
    "rulings",
    "to_data",
    "to_json",
    "to_transcript",
]

_SUBPACKAGES = ("bella_bluemchen", "kota_bunga", "render")
_NAMES_BY_MODULE = {
    "_games": ("clause", "clauses", "rulings"),
    "_games.allowed_by": ("allowed_by",),
    "match": ("AnyMatch", "BellaMatch", "KotaMatch", "Match", "Step"),
    "scoresheet": ("Scoresheet",),
    "records.events": ("event_from_json",),
    "records.json_documents": ("action_from_json", "from_data", "from_json", "to_data", "to_json"),
    "typed_input.loading": ("load_match", "load_scoresheet"),
    "typed_input.moves": ("candidates",),
    "typed_input.set_up": ("hand_sizes", "parse_names", "possible_openers"),
    "typed_input.transcript": ("to_transcript",),
}

if not TYPE_CHECKING:  # a type checker that saw this hook would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name in _SUBPACKAGES:
            return import_module(f"{__name__}.{name}")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                value = getattr(import_module(f"{__name__}.{module}"), name)
                globals()[name] = value  # so that the next look-up skips this hook
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
