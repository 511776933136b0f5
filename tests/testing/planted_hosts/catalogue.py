"""The engines by name, and the machine that tests each."""

from functools import partial

from flowerrules.testing import bella_rules, host_machine, kota_rules

from . import bella_bugs, kota_bugs
from .bella_engine import BellaEngine, RollingEngine
from .hosts import BellaHost, KotaHost, RollingHost
from .kota_engine import KotaEngine

RIGHT = {engine.__name__: engine for engine in (KotaEngine, BellaEngine, RollingEngine)}
BUGS = {
    name: engine
    for module in (kota_bugs, bella_bugs)
    for name, engine in vars(module).items()
    if isinstance(engine, type) and engine.__module__ == module.__name__
}


def machine_for(engine):
    if issubclass(engine, KotaEngine):
        return host_machine(partial(KotaHost, engine), kota_rules(house_rules=True))
    host = RollingHost if issubclass(engine, RollingEngine) else BellaHost
    return host_machine(partial(host, engine), bella_rules())
