"""Hypothesis strategies and state machines, for our tests and yours. Extra: ``testing``.

``strategies`` draws rules, deals and states. ``machines`` plays whole games on them, and after each
action checks the ``invariants``: the shared ones and each game's own. Each game's oracle is a
second implementation of what is legal, to be compared with the rules. ``hosts`` tests a user's own
game in place of the library. ``machines`` and ``hosts`` both try the nearly legal actions of
``near_misses``, which takes its candidates from the modules ``kota_kinds`` and ``bella_kinds``.
"""

from flowerrules.core.errors import needs_extra

with needs_extra("testing"):
    from flowerrules.testing.hosts.host import Host
    from flowerrules.testing.hosts.machine import host_machine
    from flowerrules.testing.invariants import Invariant
    from flowerrules.testing.machines import BellaMachine, KotaMachine
    from flowerrules.testing.strategies import actions, bella_rules, kota_rules, starts, states

__all__ = [
    "BellaMachine",
    "Host",
    "Invariant",
    "KotaMachine",
    "actions",
    "bella_rules",
    "host_machine",
    "kota_rules",
    "starts",
    "states",
]
