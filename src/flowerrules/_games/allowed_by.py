"""The public way to ask why an action is legal."""

from flowerrules._games import Action, State, clause
from flowerrules._games.citing import clauses_allowing
from flowerrules.core.arguments import wrong_type
from flowerrules.core.citations import Clause


def allowed_by(state: State, action: Action) -> tuple[Clause, ...]:
    """The clause that allows a legal action, and then the clauses of its consequences.

    Raises :class:`IllegalActionError` if the action is not legal.
    """
    if not isinstance(state, State):
        raise wrong_type("a State", state)
    return tuple(clause(id) for id in clauses_allowing(state, action))
