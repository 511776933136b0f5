"""The few operations that the specifications and the interpreter are written in.

Each gives a plain value for plain values and a Z3 term for Z3 terms.
"""

from collections.abc import Callable, Iterable, Sequence
from types import GeneratorType
from typing import TypeVar

import z3

Condition = bool | z3.BoolRef
Number = int | z3.ArithRef
Substitution = Iterable[tuple[z3.ExprRef, Number | Condition]]  # (term, what takes its place)
T = TypeVar("T")

_CONTEXT = z3.main_ctx()


def is_term(value: object) -> bool:
    return isinstance(value, z3.ExprRef)


def And(*conditions: Condition | Iterable[Condition]) -> Condition:
    """Whether all hold. Give the conditions one by one, or as one generator."""
    return _join(conditions, z3.Z3_mk_and, decisive=False)


def Or(*conditions: Condition | Iterable[Condition]) -> Condition:
    """Whether any holds. Give the conditions one by one, or as one generator."""
    return _join(conditions, z3.Z3_mk_or, decisive=True)


def Not(condition: Condition) -> Condition:
    if type(condition) is bool:
        return not condition
    return z3.BoolRef(z3.Z3_mk_not(_CONTEXT.ref(), condition.ast), _CONTEXT)


def Implies(condition: Condition, consequence: Condition) -> Condition:
    return Or(Not(condition), consequence)


def Equal(a: Number | Condition, b: Number | Condition) -> Condition:
    """Whether two numbers, or two truth values, are equal."""
    if not is_term(a) and not is_term(b):
        return a == b
    a, b = sorted((_term(a), _term(b)), key=hash)  # so that a == b and b == a are one term
    if a.ast.value == b.ast.value:  # the same address in Z3, and so the same term
        return True
    return z3.BoolRef(z3.Z3_mk_eq(_CONTEXT.ref(), a.ast, b.ast), _CONTEXT)


def If(condition: Condition, then: T, otherwise: T) -> T:
    """Choose between two numbers or two truth values, or between two tuples of them item by item.

    If the condition is a plain ``bool``, the two values may be anything.
    """
    if type(condition) is bool:
        return then if condition else otherwise
    if isinstance(then, tuple):
        items = (If(condition, a, b) for a, b in zip(then, otherwise, strict=True))
        return getattr(then, "_make", tuple)(items)  # a named tuple keeps its class
    a, b = _term(then), _term(otherwise)
    if a.ast.value == b.ast.value:  # the same term
        return then
    kind = z3.BoolRef if isinstance(a, z3.BoolRef) else z3.ArithRef
    return kind(z3.Z3_mk_ite(_CONTEXT.ref(), condition.ast, a.ast, b.ast), _CONTEXT)


def Sum(numbers: Iterable[Number]) -> Number:
    """The total. Plain zeros are left out of the term."""
    numbers = [number for number in numbers if is_term(number) or number]
    if len(numbers) == 1:
        return numbers[0]
    if not any(map(is_term, numbers)):
        return sum(numbers)
    return z3.ArithRef(_apply(z3.Z3_mk_add, list(map(_term, numbers))), _CONTEXT)


def Count(conditions: Iterable[Condition]) -> Number:
    """How many of the conditions hold."""
    return Sum(If(condition, 1, 0) for condition in conditions)


def Mod(number: Number, divisor: Number) -> Number:
    """The remainder, for a divisor above 0.

    Division by an unknown is hard for Z3, so the common cases are written without it.
    """
    if not is_term(divisor):
        return number % divisor
    return If(Below(number, divisor), number, If(Equal(number, divisor), 0, number % divisor))


def First(options: Iterable[tuple[Condition, T]], otherwise: T) -> T:
    """The value of the first (condition, value) pair whose condition holds."""
    result = otherwise
    for condition, value in reversed(list(options)):
        result = If(condition, value, result)
    return result


def At(items: Sequence[T], index: Number) -> T:
    """The item at an index, or the last item if there is no such index."""
    if type(index) is int:
        return items[index if 0 <= index < len(items) else -1]
    return First(((Equal(index, i), item) for i, item in enumerate(items[:-1])), items[-1])


def Put(items: Iterable[T], index: Number, value: T) -> tuple[T, ...]:
    """The items, with another value at an index."""
    return tuple(If(Equal(index, i), value, item) for i, item in enumerate(items))


def Marked(marks: Iterable[Condition], items: Iterable[T]) -> list[tuple[Condition, T]]:
    """(mark, item) pairs, without those whose mark is known to be false."""
    return [(mark, item) for mark, item in zip(marks, items, strict=True) if mark is not False]


def Below(value: Number, limit: Number) -> Condition:
    """Whether a value is one of 0, 1, ..., limit - 1."""
    return And(value >= 0, value < limit)


def Upto(size: Number, most: int) -> list[tuple[Condition, int]]:
    """``range(size)`` as (condition, number) pairs.

    A number's condition is that it is below ``size``. If ``size`` is a term, ``most`` is the
    greatest value that it can have.
    """
    return [(i < size, i) for i in range(most if is_term(size) else size)]


# Made once, since making a constant is slow.
_SMALL = {number: z3.IntVal(number) for number in range(-3, 66)}
_TRUTH = {truth: z3.BoolVal(truth) for truth in (False, True)}


def _term(value: Number | Condition) -> z3.ExprRef:
    if is_term(value):
        return value
    if type(value) is bool:
        return _TRUTH[value]
    return _SMALL[value] if value in _SMALL else z3.IntVal(value)


def _apply(make: Callable, terms: Sequence[z3.ExprRef]) -> z3.Ast:
    """Call a function of Z3's C API directly, since the Python wrappers take ten times longer."""
    return make(_CONTEXT.ref(), len(terms), (z3.Ast * len(terms))(*[term.ast for term in terms]))


def _join(conditions: Sequence, make: Callable, decisive: bool) -> Condition:
    """``And`` or ``Or``. ``decisive`` is the plain value that settles the whole at once."""
    if conditions and type(conditions[0]) is GeneratorType:
        (conditions,) = conditions
    terms = []
    for condition in conditions:
        if condition is decisive:
            return decisive
        if type(condition) is not bool:
            terms.append(condition)
    if len(terms) < 2:
        return terms[0] if terms else not decisive
    return z3.BoolRef(_apply(make, terms), _CONTEXT)
