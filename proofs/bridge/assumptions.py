"""What the proofs assume about the library. Each proof checks these assumptions before it starts.

The interpreter runs only the bodies of plain functions. So this module compares each look-up table
with its model, and compares the trusted text (see ``outlines.py``) with the reviewed copy. These
checks are separate from the premises of a goal, which are conditions on unknowns.
"""

import json
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from types import FunctionType

import attrs

from flowerrules import Clause, IllegalActionError, InvalidSetupError, Violation
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import Chance, Whoever
from flowerrules.core.citations import Refusal
from proofs.bridge import lookup_tables, outlines, summaries
from proofs.bridge.differences import differences
from proofs.bridge.refusals import CLAUSES
from proofs.bridge.replay import as_source
from proofs.prover.interpreter.values import Record, Value
from proofs.prover.solver import Unproved

REVIEWED = Path(__file__).with_name("reviewed.json")
# The clause that each kind of event cites. ``Moved`` is missing because its clause varies: that is
# a field, which the proof of moving compares like any other.
EVENT_CLAUSES = {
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
# The only classes of which interpreted code may have an instance.
CLASSES = (
    *EVENT_CLAUSES,
    *(kota.Rules, kota.State, kota.View, kota.Card, kota.CardSet, kota.Play, kota.Pass),
    *(bella.Rules, bella.State, bella.View, bella.Roll, bella.Move, bella.Reveal, bella.Moved),
    *(Clause, Violation, Refusal, IllegalActionError, InvalidSetupError),
    *(Chance, Whoever, bella.BellaFace, bella.NextStep),
)
# The members of a view that have proofs, and what kind of member each must be.
_VIEW_MEMBERS = {
    (view, name): kind
    for view in (kota.View, bella.View)
    for name, kind in (("check", FunctionType), ("places", property))
}


def require_assumptions() -> None:
    """Raise ``Unproved`` unless the library is what the proofs take it to be."""
    _require_tables()
    _require_clauses()
    for (cls, name), kind in _VIEW_MEMBERS.items():
        _require(type(vars(cls)[name]) is kind, f"{cls.__name__}.{name} is no {kind.__name__}")
    _require_reviewed_text()


def rules_record(cls: type, options: dict[str, Value]) -> Record:
    """A game's ``Rules`` for the interpreter.

    The proofs claim to cover every option, so ``options`` must have a value for each field.
    """
    for name in attrs.fields_dict(cls):
        _require(
            name in options,
            f"The proofs don't know the option {name}. See docs/guides/adding-a-rule.rst.",
        )
    return Record(cls, options)


def _require_tables() -> None:
    for table, model, keys in lookup_tables.TABLE_MODELS:
        _require(_has_shape(table, keys), f"the table for {model.__name__} has other keys")
        for key in product(*keys):
            in_table = _comparable_result(_look_up, table, *key)
            from_model = _comparable_result(model, *key)
            _require(in_table == from_model, f"the table for {model.__name__} is wrong at {key}")


def _require_clauses() -> None:
    for cls, id in EVENT_CLAUSES.items():
        _require(vars(cls)["clause"] is CLAUSES[id], f"{cls.__name__} does not cite {id}")
    for id, clause in (*kota.RULEBOOK.by_id.items(), *bella.RULEBOOK.by_id.items()):
        _require(clause is CLAUSES[id], f"both rulebooks have the clause {id}")
        _require(clause.id == id, f"the clause {id} has another id")


def _require_reviewed_text() -> None:
    unread = outlines.unread_modules()
    _require(not unread, f"no reviewed file holds {unread}")
    reviewed = json.loads(REVIEWED.read_bytes())
    if changes := list(differences(reviewed, trusted_text())):
        raise Unproved(
            "What is trusted of the rules has changed. The proofs don't interpret this text: "
            "proofs/bridge/outlines.py says why.\n\n"
            + "\n\n".join(changes)
            + "\n\nCheck that proofs/bridge/summaries.py still describes it, "
            "and then run: python -m tools.reviewed"
        )


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Unproved(otherwise)


def _has_shape(table: object, keys: Sequence[Sequence]) -> bool:
    """Whether each level of a table is of the right type, and has no keys but the given ones."""
    if not keys:
        return True
    level, *deeper = keys
    if isinstance(level, range):
        fits = type(table) is tuple and len(table) == len(level)
        return fits and all(_has_shape(row, deeper) for row in table)
    fits = type(table) is dict and set(map(as_source, table)) <= set(map(as_source, level))
    return fits and all(_has_shape(row, deeper) for row in table.values())


def _look_up(table: dict | tuple, *keys: object) -> object:
    for key in keys:
        table = table[key]
    return table


def _comparable_result(function: Callable, *arguments: object) -> object:
    """What a look-up returns or raises, in a form that can be compared."""
    try:
        value = function(*arguments)
    except LookupError as error:
        return type(error)
    # Comparing the values tells a card from a copy of it, since cards compare by identity.
    # Comparing their source text tells 1 from True.
    return type(value), value, as_source(value)


def trusted_text() -> dict[str, outlines.Outline]:
    """What ``reviewed.json`` must hold: each file's outline, and the clauses."""
    summarised = frozenset(
        outlines.Global(function.__module__, function.__name__)
        for function in summaries.FUNCTIONS
        if isinstance(function, FunctionType)
    )
    clauses = {
        id: [f"{name} = {value!r}" for name, value in attrs.asdict(clause).items()]
        for id, clause in sorted(CLAUSES.items())
    }
    return outlines.outlines(summarised) | {"the rulebooks": clauses}
