"""The refusals and events of Bella Blümchen's specification, as values of the library.

Like ``values``, this only translates, and is trusted.
"""

from types import ModuleType

from flowerrules import bella_bluemchen as bella
from proofs.bella.spec import Action, State
from proofs.bella.values import Table, flower_name, real_face
from proofs.bridge.refusals import Reasons, clause
from proofs.bridge.scope import Scope
from proofs.prover.checks import all_hold
from proofs.prover.interpreter.comparing import distinct
from proofs.prover.interpreter.values import Items, Record, Text, Value, first, merge
from proofs.prover.reports import converted, converted_reasons
from proofs.prover.solver import Unproved
from proofs.prover.terms import And, Equal, Number

_STEP_NAMES = ("roll", "move", "reveal")


def real_reasons(spec: ModuleType, table: Table, action: Action) -> dict[str, Reasons]:
    state = table.spec_state

    def square_name(square: Number) -> Value:
        by_number = Text(("square ", Text((square,))))
        return merge(square < state.rules.ring, flower_name(square), by_number)

    def real_detail(detail: object) -> Value:
        match detail:
            case spec.SquareName(square):
                return square_name(square)
            case spec.SquareNames(squares):
                return Items(tuple, [(present, square_name(square)) for present, square in squares])
            case spec.FaceName(face):
                return Text((real_face(spec, face),))
            case spec.AllFaceNames():
                die = table.real.fields["rules"].fields["die"]
                return Items(tuple, [(present, Text((face,))) for present, face in distinct(die)])
            case spec.StepName(step):
                return first([(Equal(step, code), name) for code, name in enumerate(_STEP_NAMES)])
        return detail

    return converted_reasons(spec.reasons(state, action), real_detail)


def real_events(
    spec: ModuleType, scope: Scope, state: State, action: Action, applied: Value
) -> Value:
    """The events of a legal action. ``applied`` is what ``apply`` has returned."""

    def real_path(part: object) -> Value:
        # A walk is a list of (present, square) pairs. A jump is a single square.
        return Items(tuple, part) if isinstance(part, list) else part

    def real_event(event: object) -> Record:
        fields = event._asdict()
        if isinstance(event, spec.Rolled):
            fields["face"] = real_face(spec, event.face)
        if isinstance(event, spec.Moved):
            fields["path"] = converted(event.path, real_path)
            fields["clause"] = converted(event.clause, clause)
        if isinstance(event, spec.GameWon):
            # The library's ``winners`` is proved to give the specification's, and is easier for Z3.
            winners = spec.winners(spec.effect(state, action))
            are_same_terms = And(*map(Equal, event.seats, winners)) is True
            if not are_same_terms:
                raise Unproved("an event must give the winners of the next state")
            is_legal = all_hold(spec.guards(state, state.turn, action))
            fields["seats"] = scope.result(bella.winners, applied, when=is_legal)
        return Record(getattr(bella, type(event).__name__), fields)

    return converted(spec.events(state, action), real_event)
