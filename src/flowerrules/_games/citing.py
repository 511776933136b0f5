"""The ids of the clauses to cite for a legal action. A refusal carries its own clause."""

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State, game_of


def clauses_allowing(state: State, action: Action) -> list[str]:
    """The id of the clause that allows a legal action, and then the ids for its consequences."""
    event_clauses = [event.clause.id for event in game_of(state).events(state, action)]
    if isinstance(state, bella.State):
        return event_clauses  # the first event already cites the clause that allows the action
    if not isinstance(action, kota.Play):
        return ["kota.pass.free", *event_clauses]
    # The first event is the play itself. Its clause is the same for every play, so it is replaced.
    consequences = event_clauses[1:]
    if not state.trick:
        return [clause_for_turn(state), *consequences]
    is_longer = len(action.cards) > len(state.trick[-1].cards)
    return ["kota.beat.more-cards" if is_longer else "kota.beat.higher-number", *consequences]


def clause_for_turn(state: State) -> str:
    """The id of the clause that says what may be done in ``state``."""
    if isinstance(state, bella.State):
        return "bella.turn.steps"
    if state.to_act is None:
        return "kota.end.first-out"
    if state.trick:
        return "kota.trick.follow"
    return "kota.opening.card" if state.opening else "kota.lead.any-set"
