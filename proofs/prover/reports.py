"""How a specification describes refusals and events, and their conversion for the interpreter."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from proofs.prover.interpreter.values import Value, merge
from proofs.prover.terms import Condition


class Reason(NamedTuple):
    """A reason for a refusal. Of a clause's reasons, the first whose condition holds is given."""

    when: Condition
    name: str
    details: Mapping[str, object]


class Choose(NamedTuple):
    """Like ``If``, for two values of different shapes, which Z3 can't hold in one term."""

    condition: Condition
    then: object
    otherwise: object


def converted(value: object, translate: Callable[[object], Value]) -> Value:
    """Convert a value of the specification into a value of the interpreter.

    This takes each ``Choose`` and plain tuple apart. Any other part, such as an event, goes to
    ``translate``.
    """
    # Each part is converted only once. If both sides of a ``Choose`` have the same part, ``merge``
    # then sees one object, and builds no ``If`` for it.
    converted_by_id: dict[int, Value] = {}

    def convert(part: object) -> Value:
        if isinstance(part, Choose):
            return merge(part.condition, convert_once(part.then), convert_once(part.otherwise))
        if type(part) is tuple:
            return tuple(map(convert_once, part))
        return translate(part)

    def convert_once(part: object) -> Value:
        if id(part) not in converted_by_id:
            converted_by_id[id(part)] = convert(part)
        return converted_by_id[id(part)]

    return convert_once(value)


def converted_reasons(
    by_clause: Mapping[str, list[Reason]], translate: Callable[[object], Value]
) -> dict[str, list[Reason]]:
    """The same reasons, with each detail in the interpreter's form."""

    def with_translated_details(reason: Reason) -> Reason:
        details = {name: translate(detail) for name, detail in reason.details.items()}
        return reason._replace(details=details)

    return {
        clause: list(map(with_translated_details, reasons)) for clause, reasons in by_clause.items()
    }
