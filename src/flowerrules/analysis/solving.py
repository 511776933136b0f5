"""Kota Bunga with open hands."""

from flowerrules import kota_bunga as kota
from flowerrules.bots.forcing import Search, node_of
from flowerrules.core.arguments import require_int
from flowerrules.core.errors import InvalidSetupError


def solve(state: kota.State, *, budget: int = 500_000) -> dict[kota.Action, bool | None]:
    """For each legal action: can the seat then force first place against all the others together?

    Every hand is open. ``budget`` is how many moves may be tried in all, and an action gets
    ``None`` if that was too few. The default takes some seconds at most.
    """
    if not isinstance(state, kota.State):  # name only its type, since the value may hold secrets
        raise InvalidSetupError(f"solve takes a State of Kota Bunga, not a {type(state).__name__}")
    kota.validate(state)
    budget = require_int(budget, "the budget", 1)
    legal = kota.legal_actions(state)
    if state.finished or not legal:  # first place is taken
        return dict.fromkeys(legal, False)
    return Search(state.rules, node_of(state)).judge(legal, budget)
