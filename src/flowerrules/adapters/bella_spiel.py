"""What OpenSpiel needs to know of Bella Blümchen: chance as numbers."""

from collections.abc import Sequence

from flowerrules import bella_bluemchen as bella
from flowerrules.adapters.bella_encoding import faces
from flowerrules.bella_bluemchen.setup import all_flowers


def chance_count(rules: bella.Rules) -> int:
    return max(len(rules.meadow), len(faces(rules)), rules.players)


def chance_number(rules: bella.Rules, action: bella.Action) -> int:
    return faces(rules).index(action.face) if isinstance(action, bella.Roll) else action.square


def setup_odds(rules: bella.Rules, drawn: Sequence[int]) -> list[tuple[int, float]]:
    """Bella's square is drawn, then the first player, then two tiles."""
    if len(drawn) < 2:
        weights = [1] * (rules.players if drawn else len(rules.meadow))
    else:
        weights = [n - drawn[2:].count(square) for square, n in enumerate(all_flowers(rules))]
    return [(outcome, weight / sum(weights)) for outcome, weight in enumerate(weights) if weight]


def describe_setup(rules: bella.Rules, place: int, outcome: int) -> str:
    if place == 1:
        return f"seat {outcome} begins"
    return f"{'face up' if place else 'Bella on'} {rules.meadow[outcome][0]}"


def start(rules: bella.Rules, drawn: Sequence[int]) -> bella.State | None:
    if len(drawn) < 4:
        return None
    return bella.set_up(rules, square=drawn[0], first=drawn[1], revealed=drawn[2:])


def seen_of_setup(rules: bella.Rules, drawn: Sequence[int], seat: int | None) -> str:
    return ", ".join(describe_setup(rules, place, outcome) for place, outcome in enumerate(drawn))
