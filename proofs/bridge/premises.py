"""What every proof of shipped code rests on, and checks before it starts.

The interpreter runs only the bodies of plain functions. The tables are compared here with what the
proofs take them to be, and all else in the rules' modules with the text that was reviewed.
"""

import json
from hashlib import sha256
from itertools import product
from pathlib import Path
from types import FunctionType

from flowerrules import Clause, IllegalActionError, InvalidSetupError, Violation
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import Chance, Whoever
from flowerrules.core.citations import Refusal
from proofs.bridge import outlines, summaries, tables
from proofs.bridge.replay import spelt
from proofs.prover.agreement import CLAUSES
from proofs.prover.solver import Unproved

REVIEWED = Path(__file__).with_name("reviewed.json")
# The clause that each kind of event cites. A move's is a field, and so is in the theorems.
CITED = {
    kota.SetPlayed: "kota.set.from-hand",
    kota.Passed: "kota.pass.binding",
    kota.TrickWon: "kota.trick.won",
    kota.GameWon: "kota.end.first-out",
    bella.Rolled: "bella.die.faces",
    bella.Took: "bella.take.pile",
    bella.Missed: "bella.take.miss",
    bella.Revealed: "bella.reveal.face-down",
    bella.GameWon: "bella.end.highest-tower",
}
CLASSES = (
    *CITED,
    *(kota.Rules, kota.State, kota.View, kota.Card, kota.CardSet, kota.Play, kota.Pass),
    *(bella.Rules, bella.State, bella.View, bella.Roll, bella.Move, bella.Reveal, bella.Moved),
    *(Clause, Violation, Refusal, IllegalActionError, InvalidSetupError),
    *(Chance, Whoever, bella.BellaFace, bella.NextStep),
)
_BY_THEOREMS = {
    (view, name): kind
    for view in (kota.View, bella.View)
    for name, kind in (("check", FunctionType), ("places", property))
}


def require_premises():
    for table, stand_in, keys in tables.STAND_INS:
        _require(_has_shape(table, keys), f"the table for {stand_in.__name__} has other keys")
        for key in product(*keys):
            is_same = _outcome(_look_up, table, *key) == _outcome(stand_in, *key)
            _require(is_same, f"the table for {stand_in.__name__} is wrong at {key}")
    for cls, id in CITED.items():
        _require(vars(cls)["clause"] is CLAUSES[id], f"{cls.__name__} does not cite {id}")
    for id, found in (*kota.RULEBOOK.by_id.items(), *bella.RULEBOOK.by_id.items()):
        _require(found is CLAUSES[id], f"both rulebooks have the clause {id}")
        _require(found.id == id, f"the clause {id} has another id")
    for (cls, name), kind in _BY_THEOREMS.items():
        _require(type(vars(cls)[name]) is kind, f"{cls.__name__}.{name} is no {kind.__name__}")
    _require(not (strays := outlines.strays()), f"no reviewed file holds {strays}")
    reviewed = json.loads(REVIEWED.read_bytes())
    for name, _ in sorted(digests().items() ^ reviewed.items()):
        raise Unproved(
            f"What is trusted of {name} has changed. Read the change beside proofs/bridge/outlines.py and "
            "proofs/bridge/summaries.py, and then run: python -m tools.reviewed"
        )


def _require(holds, otherwise):
    if not holds:
        raise Unproved(otherwise)


def _has_shape(table, keys):
    if not keys:
        return True
    if isinstance(keys[0], range):
        fits = type(table) is tuple and len(table) == len(keys[0])
        return fits and all(_has_shape(row, keys[1:]) for row in table)
    fits = type(table) is dict and set(map(spelt, table)) <= set(map(spelt, keys[0]))
    return fits and all(_has_shape(row, keys[1:]) for row in table.values())


def _look_up(table, *keys):
    for key in keys:
        table = table[key]
    return table


def _outcome(function, *arguments):
    try:
        value = function(*arguments)
    except LookupError as error:
        return type(error)
    return type(value), value, spelt(value)  # to tell a card from its twin, and 1 from True


def digests():
    summarised = (each for each in summaries.FUNCTIONS if isinstance(each, FunctionType))
    texts = sha256(ascii(sorted(CLAUSES.items())).encode()).hexdigest()[:16]  # which refusals quote
    return outlines.digests(frozenset(each.__name__ for each in summarised)) | {"clauses": texts}
