"""What it is for a result to be the one that was expected."""

from dataclasses import dataclass
from itertools import count

import attrs
import z3

from flowerrules import Violation, bella_bluemchen, kota_bunga
from flowerrules.bella_bluemchen import refusals as bella_refusals
from flowerrules.core.citations import Refusal
from flowerrules.kota_bunga import refusals as kota_refusals
from proofs.prover.interpreter.comparing import contains
from proofs.prover.interpreter.values import (
    SETS,
    Either,
    Items,
    Opaque,
    Record,
    Row,
    Text,
    entries,
    first,
    is_collection,
    item_at,
    kind_of,
    length,
    opened,
    options,
)
from proofs.prover.solver import Unproved
from proofs.prover.terms import And, Below, Equal, Implies, Not, Or

# Not through the library's own look-up, which calls functions that are being proved.
CLAUSES = {**kota_bunga.RULEBOOK.by_id, **bella_bluemchen.RULEBOOK.by_id}
clause = CLAUSES.__getitem__
TEMPLATES = {
    (each.clause.id, each.reason): each.template
    for each in (*vars(kota_refusals).values(), *vars(bella_refusals).values())
    if isinstance(each, Refusal)
}
_fresh = count()
# Whether two sequences may be equal though their entries are not in step. Without, Z3 is faster.
OUT_OF_STEP = z3.Bool("out of step")


@dataclass(frozen=True, eq=False)
class Refused:
    """A violation of this clause. ``told`` has (condition, reason, facts); the first that holds."""

    clause: str
    told: tuple = ()  # none, if only the clause is meant


@dataclass(frozen=True, eq=False)
class Raises:
    """An error of this class. ``refused`` is for an ``IllegalActionError``."""

    error: type
    refused: Refused | None = None


@attrs.frozen
class Told:
    """Marks a stand-in as a refusal's, so that no other can pass for one."""

    what: tuple


def violation(clause, reason, template, facts):
    """What a ``Refusal`` makes of some facts. Only a goal can look at its message and details."""
    details = tuple(facts.items())
    parts = {"message": (template, details, clause), "details": details}
    told = {name: Opaque(Record(Told, {"what": part})) for name, part in parts.items()}
    return Record(Violation, {"clause": clause, "reason": reason, **told})


def refusal(refused):
    id = refused.clause
    return first(
        [
            (when, violation(clause(id), reason, TEMPLATES.get((id, reason)), facts))
            for when, reason, facts in refused.told
        ]
    )


def gives(outcome, expected):
    """The claim that a call ends as expected, given that it goes wrong nowhere."""
    if not isinstance(expected, Raises):
        return And(outcome.returned, same(outcome.value, expected))

    def is_right(error):
        is_cited = not expected.refused or same(error.fields["args"], (expected.refused,))
        return error.cls is expected.error and is_cited

    raised = (Implies(when, is_right(error)) for when, error in outcome.raised)
    return And(Not(outcome.returned), *raised)


def same(found, expected):
    """A claim that implies that two values are equal, and of the same types throughout.

    It speaks of an index or a member by a new unknown. So it may be claimed, but not assumed.
    """
    if found is expected and not (isinstance(found, Text) and found.parts is None):
        return True
    if isinstance(found, Either) or isinstance(expected, Either):
        return Or(And(g, h, same(a, b)) for g, a in options(found) for h, b in options(expected))
    found_record, expected_record = opened(found), opened(expected)
    if isinstance(expected, Refused):
        return kind_of(found) is Violation and _is_refusal(found_record.fields, expected)
    kind = kind_of(found)
    if kind is not kind_of(expected):
        return False
    if kind in (int, bool):
        return Equal(found, expected)
    if isinstance(found_record, Record):
        return And(same(part, expected_record.fields[k]) for k, part in found_record.fields.items())
    if kind in SETS:
        members = [item for _, item in entries(found) + entries(expected)]
        member = _unknown_like(first([(z3.FreshBool(), item) for item in members]))
        return Equal(contains(found, member), contains(expected, member))
    if is_collection(found):
        return _same_sequence(found, expected)
    if isinstance(found, Text) and isinstance(expected, Text):
        return None not in (found.parts, expected.parts) and same(found.parts, expected.parts)
    return found == expected


def _is_refusal(found, expected):
    claims, no_earlier = [same(found["clause"], clause(expected.clause))], True
    for when, reason, facts in expected.told:
        wanted = refusal(Refused(expected.clause, [(True, reason, facts)])).fields
        parts = [
            Or(
                And(if_so, same(part.example, wanted[name].example))
                for if_so, part in options(found[name])
                if isinstance(part, Opaque)
            )
            for name in ("message", "details")
        ]
        claims.append(Implies(And(no_earlier, when), And(same(found["reason"], reason), *parts)))
        no_earlier = And(no_earlier, Not(when))
    return And(*claims, not expected.told or Not(no_earlier))


def _same_sequence(found, expected):
    in_step = False
    if Row not in (type(found), type(expected)) or Items in (type(found), type(expected)):
        one, other = entries(found), entries(expected)
        if len(one) == len(other):  # far easier for Z3, where it is so
            pairs = zip(one, other, strict=True)
            in_step = And(And(Equal(g, h), Implies(g, same(a, b))) for (g, a), (h, b) in pairs)
        if in_step is True or all(there is True for there, _ in one + other):
            return in_step
    i, size = z3.Int(f"index{next(_fresh)}"), length(found)
    alike = Implies(Below(i, size), same(item_at(found, i), item_at(expected, i)))
    return Or(in_step, And(in_step is False or OUT_OF_STEP, Equal(size, length(expected)), alike))


def _unknown_like(value):
    if isinstance(value, Either):
        if value.options:
            raise Unproved("a set with members of several types")
        return None
    if isinstance(record := opened(value), Record):
        return Record(record.cls, {name: _unknown_like(v) for name, v in record.fields.items()})
    if kind_of(value) is not int:
        raise Unproved(f"a set of {kind_of(value)}")
    return z3.Int(f"member{next(_fresh)}")
