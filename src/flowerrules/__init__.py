"""The rules of Kota Bunga and Bella Blümchen, clause by clause.

The layers load on first use, so whoever wants only one game's rules pays only for attrs.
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
    from flowerrules.match import AnyMatch, BellaMatch, KotaMatch, Match, Step
    from flowerrules.meanings import candidates
    from flowerrules.records import (
        action_from_json,
        event_from_json,
        from_data,
        from_json,
        load_match,
        load_scoresheet,
        to_data,
        to_json,
        to_transcript,
    )
    from flowerrules.scoresheet import Scoresheet

__version__ = "0.3.0"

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
    "bella_bluemchen",
    "candidates",
    "clause",
    "clauses",
    "event_from_json",
    "from_data",
    "from_json",
    "kota_bunga",
    "load_match",
    "load_scoresheet",
    "render",
    "rulings",
    "to_data",
    "to_json",
    "to_transcript",
]

if not TYPE_CHECKING:  # a type checker that saw this hook would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in ("bella_bluemchen", "kota_bunga", "render"):
            return import_module(f"{__name__}.{name}")
        layers = ("_games", "match", "scoresheet", "records", "meanings")
        homes = (import_module(f"{__name__}.{home}") for home in layers)
        globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
