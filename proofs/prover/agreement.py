"""Claims that a symbolic result is the expected one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import count

import z3

from proofs.prover.interpreter.comparing import contains
from proofs.prover.interpreter.machine import Outcome
from proofs.prover.interpreter.values import (
    SETS,
    Either,
    Items,
    Record,
    Row,
    Text,
    Value,
    as_symbolic,
    entries,
    first,
    is_collection,
    item_at,
    kind_of,
    length,
    options,
)
from proofs.prover.solver import Unproved
from proofs.prover.terms import And, Below, Condition, Equal, Implies, Not, Or

_serial_numbers = count()
# Two sequences are "in step" if their (condition, item) entries match one for one. That implies
# that they are equal, and is far easier for Z3 to show. But equal sequences can be out of step, as
# when one has an extra entry that is never present. This unknown is a switch in a claim. If it is
# false, the claim demands that sequences are in step. If it is true, any equal sequences will do.
# A proof first tries the claim with the switch false.
MAY_BE_OUT_OF_STEP = z3.Bool("out of step")


class Pattern(ABC):
    """An expected result that has its own way of being compared."""

    @abstractmethod
    def matches(self, actual: Value) -> Condition:
        """The claim that ``actual`` is this result."""

    @abstractmethod
    def as_value(self) -> Value:
        """The result itself, for a contract to return."""


@dataclass(frozen=True, eq=False)
class Raises:
    """An expected error."""

    error: type[Exception]
    refused: Pattern | None = None  # if given, the violation that must be the error's only argument


def gives(outcome: Outcome, expected: Value) -> Condition:
    """The claim that a call ends as expected, given that it has no fault."""
    if not isinstance(expected, Raises):
        return And(outcome.returned, same(outcome.value, expected))

    def is_expected(error: Record) -> Condition:
        arguments_fit = not expected.refused or same(error.fields["args"], (expected.refused,))
        return error.cls is expected.error and arguments_fit

    errors_are_expected = (Implies(when, is_expected(error)) for when, error in outcome.raised)
    return And(Not(outcome.returned), *errors_are_expected)


def same(actual: Value, expected: Value) -> Condition:
    """A claim that implies that two values are equal, and of the same types throughout.

    To compare collections, the claim uses a new unknown as an index or a member. Proving the claim
    covers every value of that unknown, and so every item. Assuming the claim covers only one item,
    so don't use it as a premise unless it has been proved.
    """
    is_unknown_text = isinstance(actual, Text) and actual.parts is None
    if actual is expected and not is_unknown_text:
        return True
    if isinstance(actual, Either) or isinstance(expected, Either):
        return Or(
            And(when_a, when_b, same(a, b))
            for when_a, a in options(actual)
            for when_b, b in options(expected)
        )
    if isinstance(expected, Pattern):
        return expected.matches(actual)
    kind = kind_of(actual)
    if kind is not kind_of(expected):
        return False
    if kind in (int, bool):
        return Equal(actual, expected)
    record = as_symbolic(actual)
    if isinstance(record, Record):
        expected_fields = as_symbolic(expected).fields
        return And(same(part, expected_fields[name]) for name, part in record.fields.items())
    if kind in SETS:
        return _same_set(actual, expected)
    if is_collection(actual):
        return _same_sequence(actual, expected)
    if isinstance(actual, Text) and isinstance(expected, Text):
        if actual.parts is None or expected.parts is None:
            return False
        return same(actual.parts, expected.parts)
    return actual == expected


def _same_set(actual: Value, expected: Value) -> Condition:
    """An unknown candidate, which stands for any value, is in both sets or in neither."""
    members = [item for _, item in entries(actual) + entries(expected)]
    # Only the shape of this value matters: the candidate has new unknowns for all its numbers.
    any_member = first([(z3.FreshBool(), item) for item in members])
    candidate = _unknown_like(any_member)
    return Equal(contains(actual, candidate), contains(expected, candidate))


def _same_sequence(actual: Value, expected: Value) -> Condition:
    """The sequences are in step, or else have the same length and the same item at any index.

    A ``Row`` is compared with another, or with a tuple, by index alone.
    """
    forms = type(actual), type(expected)
    by_index_alone = Row in forms and Items not in forms
    in_step = False
    if not by_index_alone:
        left = entries(actual)
        right = entries(expected)
        if len(left) == len(right):
            in_step = And(
                And(Equal(has_a, has_b), Implies(has_a, same(a, b)))
                for (has_a, a), (has_b, b) in zip(left, right, strict=True)
            )
        # If every entry is always present, being in step is the only way to be equal.
        if in_step is True or all(present is True for present, _ in left + right):
            return in_step
    index = z3.Int(f"index{next(_serial_numbers)}")
    size = length(actual)
    alike = Implies(Below(index, size), same(item_at(actual, index), item_at(expected, index)))
    # Sequences that can't be in step are compared by index, whatever the switch says.
    may_compare_by_index = True if in_step is False else MAY_BE_OUT_OF_STEP
    return Or(in_step, And(may_compare_by_index, Equal(size, length(expected)), alike))


def _unknown_like(value: Value) -> Value:
    """A value of the same shape, with a new unknown for each number."""
    if isinstance(value, Either):
        if value.options:
            raise Unproved("a set with members of several types")
        return None  # the value is ``NOTHING``, as when both sets are always empty
    record = as_symbolic(value)
    if isinstance(record, Record):
        fields = {name: _unknown_like(part) for name, part in record.fields.items()}
        return Record(record.cls, fields)
    if kind_of(value) is not int:
        raise Unproved(f"a set of {kind_of(value)}")
    return z3.Int(f"member{next(_serial_numbers)}")
