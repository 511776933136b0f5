"""Hypothesis strategies and state machines, for our tests and yours. Extra: ``testing``."""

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
