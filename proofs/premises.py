"""What every proof of shipped code rests on, and checks before it starts.

The interpreter does not run the library's tables, the functions that have a summary, or what its
classes add to their fields. So each is compared here with what the proofs take it to be.
"""

import builtins
import inspect
import json
from enum import Enum
from hashlib import sha256
from itertools import product
from pathlib import Path
from types import CodeType, FunctionType, MemberDescriptorType

import attrs

from flowerrules import Clause, IllegalActionError, InvalidSetupError, Violation
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import Chance, Whoever
from flowerrules.core.citations import Refusal
from proofs import summaries, tables
from proofs.replay import spelt
from proofs.solver import Unproved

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
RECORDS = (
    *CITED,
    *(kota.Rules, kota.State, kota.View, kota.Card, kota.CardSet, kota.Play, kota.Pass),
    *(bella.Rules, bella.State, bella.View, bella.Roll, bella.Move, bella.Reveal, bella.Moved),
    *(Clause, Violation, Refusal),
)
_OTHERS = (IllegalActionError, InvalidSetupError, Chance, Whoever, bella.BellaFace, bella.NextStep)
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
        book = (kota if id.startswith("kota.") else bella).RULEBOOK
        _require(vars(cls)["clause"] is book.by_id[id], f"{cls.__name__} does not cite {id}")
    for id, found in (kota.RULEBOOK.by_id | bella.RULEBOOK.by_id).items():
        _require(found.id == id, f"the clause {id} has another id")
    for (cls, name), kind in _BY_THEOREMS.items():
        _require(type(vars(cls)[name]) is kind, f"{cls.__name__}.{name} is no {kind.__name__}")
    reviewed = json.loads(REVIEWED.read_bytes())
    for name, found in digests().items():
        advice = "Read it beside proofs/summaries.py, and then run: python -m tools.reviewed"
        _require(found == reviewed.get(name), f"{name} is trusted, and has changed. {advice}")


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
    return type(value), spelt(value)


def digests():
    """For each trusted function and class, a digest of its text and of all that it refers to."""
    functions = [each for each in summaries.FUNCTIONS if isinstance(each, FunctionType)]
    texts = {
        f"{each.__module__}.{each.__qualname__}": _text(each, set())
        for each in (*functions, *RECORDS, *_OTHERS)
    }
    return {name: sha256(text.encode()).hexdigest()[:16] for name, text in texts.items()}


def _text(value, seen):
    is_ours = str(getattr(value, "__module__", "")).startswith("flowerrules.")
    if isinstance(value, FunctionType | type):
        name = f"{value.__module__}.{value.__qualname__}"
        if name.startswith("attr."):  # whose inner names differ between its releases
            return "attrs"
        if not is_ours or id(value) in seen:
            return name
        seen.add(id(value))
        parts = _of_class(value) if isinstance(value, type) else _of_function(value)
        return " ".join([name, *(f"{key}={_text(part, seen)}" for key, part in parts)])
    if type(value) in (tuple, list, dict):
        items = value.items() if type(value) is dict else value
        return f"{type(value).__name__}({', '.join(_text(item, seen) for item in items)})"
    if type(value) in (int, bool, str, range, type(None)) or is_ours:
        return spelt(value)
    return f"{type(value).__name__} {getattr(value, '__name__', '')}"


def _of_function(function):
    code = function.__code__
    yield "source", inspect.getsource(code)
    yield "defaults", (function.__defaults__, function.__kwdefaults__)
    yield "closure", [cell.cell_contents for cell in function.__closure__ or ()]
    for name in sorted(_names(code) & function.__globals__.keys()):
        yield name, function.__globals__[name]
    yield "built-ins", function.__builtins__ is vars(builtins)


def _names(code):
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _of_class(cls):
    """Its bases, how its fields compare, and whatever attrs and ``enum`` did not put there."""
    yield "bases", (type(cls), *cls.__bases__)
    for each in attrs.fields(cls) if attrs.has(cls) else ():
        yield each.name, (each.eq, each.eq_key, each.hash)
    for name, value in sorted(vars(cls).items()):
        value = getattr(value, "fget", getattr(value, "__func__", value))
        is_checked = (cls, name) in _BY_THEOREMS or (name == "clause" and cls in CITED)
        if is_checked or name.startswith("__annotate"):
            continue
        if isinstance(value, FunctionType):
            if _is_written_out(value):
                yield name, value
        elif not name.startswith("_") and not isinstance(value, MemberDescriptorType | Enum):
            yield name, value
    if issubclass(cls, Enum):
        yield "members", [(member.name, member.value) for member in cls]


def _is_written_out(function):
    """Whether something other than attrs or the standard library made this method."""
    file = Path(function.__code__.co_filename)
    is_generated = str(file).startswith("<attrs generated")
    return (
        not is_generated and file.parent.name != "attr" and file.stem not in ("enum", "functools")
    )
