"""Which clause to name for an action that is allowed. A refusal names its own."""

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State, game_of


def allowing(state: State, action: Action) -> list[str]:
    """The clause that allows a legal action, and then those of what it brings about."""
    cited = [event.clause.id for event in game_of(state).events(state, action)]
    if not isinstance(state, kota.State):
        return cited
    if not isinstance(action, kota.Play):
        return ["kota.pass.free", *cited]
    consequences = cited[1:]  # the first event is the play itself, for which we cite more precisely
    if not state.trick:
        return [for_a_turn(state), *consequences]
    is_longer = len(action.cards) > len(state.trick[-1].cards)
    return ["kota.beat.more-cards" if is_longer else "kota.beat.higher-number", *consequences]


def for_a_turn(state: State) -> str:
    """The clause that says what may be done now."""
    if not isinstance(state, kota.State):
        return "bella.turn.steps"
    if state.to_act is None:
        return "kota.end.first-out"
    if state.trick:
        return "kota.trick.follow"
    return "kota.opening.card" if state.opening else "kota.lead.any-set"
