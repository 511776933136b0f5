"""The refusals and events of Kota Bunga's specification, as values of the library.

Like ``values``, this only translates, and is trusted.
"""

from types import ModuleType

from flowerrules import kota_bunga as kota
from proofs.bridge.refusals import Reasons
from proofs.bridge.summaries import Spelling
from proofs.kota.spec import Action, State
from proofs.kota.values import PlayedSet, number_or_none, real_card, real_seats
from proofs.prover.interpreter.values import NOTHING, Record, Text, Value, entries
from proofs.prover.reports import converted, converted_reasons
from proofs.prover.solver import Unproved
from proofs.prover.terms import Equal


def real_reasons(
    spec: ModuleType, state: State, real_action: Record | kota.Pass, spec_action: Action
) -> dict[str, Reasons]:
    """By clause, the reasons to refuse an action, with their details in the library's form."""
    cards = () if spec_action == spec.PASS else real_action.fields["cards"]
    named = [(present, spec.Card(**card.fields)) for present, card in entries(cards)]
    spelling = Text((Record(Spelling, {"cards": cards}),))

    def real_detail(detail: object) -> Value:
        if detail is named:  # ``spec.reasons`` passes this very list on, as the detail "cards"
            return spelling
        if isinstance(detail, spec.Card):
            return Text((real_card(detail),))
        return detail

    return converted_reasons(spec.reasons(state, spec_action, named), real_detail)


def real_events(
    spec: ModuleType, state: State, action: Action, played: PlayedSet | None, applied: Value
) -> Value:
    """The events of a legal action. ``applied`` is what ``apply`` has returned.

    ``played`` is ``None`` for a pass, and for a play of more cards than any hand has.
    """
    is_too_long = action != spec.PASS and played is None
    apply_always_raises = applied is NOTHING
    if apply_always_raises or is_too_long:
        return ()  # the action is always refused, so it has no events to compare

    def real_place(place: object) -> Value:
        return None if place is None else number_or_none(place)

    def real_event(event: object) -> Record:
        fields = event._asdict()
        if isinstance(event, spec.SetPlayed):
            # ``played.number`` has been proved equal to the latest set's, and is easier for Z3.
            latest = spec.after_action(state, action).top
            is_same_term = Equal(event.number, latest.number) is True
            if not is_same_term:
                raise Unproved("an event must give the number of the set that was played")
            place = converted(event.place, real_place)
            fields = {
                "seat": event.seat,
                "cards": played.cards,
                "number": played.number,
                "place": place,
            }
        if isinstance(event, spec.GameWon):
            fields["seats"] = real_seats(event.seats)
        return Record(getattr(kota, type(event).__name__), fields)

    return converted(spec.events(state, action), real_event)
