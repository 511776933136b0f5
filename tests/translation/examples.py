"""One of every kind of event and violation, from real play."""

from random import Random

from flowerrules import Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games.probes import probes
from flowerrules.kota_bunga import following
from tests.helpers import played_on

TABLES = (
    kota.Rules(3, opening_alone=True),
    kota.Rules(5, hand_size=6, play_on=True),
    bella.Rules(2, may_stay=False),
    bella.Rules(2, either_direction=True),
)
WHOLE_DECK = kota.Play(kota.deck(kota.Rules(5)))
MATCHES = [played_on(Match.start(rules, seed=seed)) for rules in TABLES for seed in (1, 2)]
EVENTS = [(event, m.rules) for m in MATCHES for step in m.history for event in step.events]


def _violations():
    for match in MATCHES:
        for index in (*range(30), len(match.history)):
            state = match.state_at(min(index, len(match.history)))
            actions = probes(state, Random(index))
            yield from (match.game.check(state, action) for action in actions)
            yield from (match.game.check(state, actions[0], seat=seat) for seat in (0, 1))
            if isinstance(state, kota.State):
                view = kota.view(state, 0)
                yield from (following.check(view, action) for action in (*actions, WHOLE_DECK))


VIOLATIONS = list({(v.clause, v.reason): v for v in _violations() if v}.values())
