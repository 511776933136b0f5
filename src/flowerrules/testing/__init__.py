"""Hypothesis strategies and state machines, for our tests and yours. Extra: ``testing``.

``strategies`` draws rules, deals and states. ``machines`` plays whole games on them, and after each
action checks the ``invariants``: the shared ones and each game's own. Each game's oracle reads what
is legal a second time, to be compared with the rules.
"""

from flowerrules.core.errors import needs_extra

with needs_extra("testing"):
    from flowerrules.testing.invariants import Invariant
    from flowerrules.testing.machines import BellaMachine, KotaMachine
    from flowerrules.testing.strategies import actions, bella_rules, kota_rules, starts, states

__all__ = [
    "BellaMachine",
    "Invariant",
    "KotaMachine",
    "actions",
    "bella_rules",
    "kota_rules",
    "starts",
    "states",
]
