"""What it is for a result to be the one that was expected."""

from dataclasses import dataclass
from itertools import count

import z3

from flowerrules import Violation, bella_bluemchen, kota_bunga
from proofs.interpreter.comparing import contains
from proofs.interpreter.values import (
    SETS,
    TEXT,
    Either,
    Items,
    Record,
    Row,
    entries,
    first,
    is_collection,
    item_at,
    kind_of,
    length,
    opened,
    options,
)
from proofs.terms import And, Below, Equal, Implies, Or

# Not through the library's own look-up, which calls functions that are being proved.
CLAUSES = {**kota_bunga.RULEBOOK.by_id, **bella_bluemchen.RULEBOOK.by_id}
clause = CLAUSES.__getitem__
_fresh = count()
# Whether two sequences may be equal though their entries are not in step. Without, Z3 is faster.
OUT_OF_STEP = z3.Bool("out of step")


@dataclass(frozen=True)
class Refused:
    """A violation of this clause, whatever its wording."""

    clause: str


@dataclass(frozen=True)
class Raises:
    """An error of this class. ``clause`` is for an ``IllegalActionError``."""

    error: type
    clause: str = ""


def gives(outcome, expected):
    """The claim that a call ends as expected."""
    if not isinstance(expected, Raises):
        return And(outcome.returned, same(outcome.value, expected))
    return Or(
        And(when, not expected.clause or same(error.fields["args"], (Refused(expected.clause),)))
        for when, error in outcome.raised
        if error.cls is expected.error
    )


def same(found, expected):
    """A claim that implies that two values are equal, and of the same types throughout.

    It speaks of an index or a member by a new unknown. So it may be claimed, but not assumed.
    """
    if found is expected and found is not TEXT:
        return True
    if isinstance(found, Either) or isinstance(expected, Either):
        return Or(And(g, h, same(a, b)) for g, a in options(found) for h, b in options(expected))
    found_record, expected_record = opened(found), opened(expected)
    if isinstance(expected, Refused):
        is_violation = kind_of(found) is Violation
        return is_violation and same(found_record.fields["clause"], clause(expected.clause))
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
    return TEXT not in (found, expected) and found == expected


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
            raise TypeError("a set with members of several types")
        return None
    if isinstance(record := opened(value), Record):
        return Record(record.cls, {name: _unknown_like(v) for name, v in record.fields.items()})
    if kind_of(value) is not int:
        raise TypeError(f"a set of {kind_of(value)}")
    return z3.Int(f"member{next(_fresh)}")
