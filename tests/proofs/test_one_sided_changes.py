"""The bridge catches a rule that is changed in the library alone, or the specification alone."""

import pytest

from tests.proofs.catalogue import BRIDGES
from tests.proofs.checks import LibraryFault, Refuted, SpecFault


def planted(kind):
    pairs = [(bridge, fault) for bridge in BRIDGES for fault in bridge.planted]
    return [pytest.param(b, f, id=f"{b.id}: {f.name}") for b, f in pairs if isinstance(f, kind)]


@pytest.mark.parametrize(("bridge", "fault"), planted(SpecFault))
def test_change_in_the_specification_is_caught(bridge, fault):
    broken = fault.planted_in(bridge.spec)
    with pytest.raises(Refuted):
        bridge.run(broken)


@pytest.mark.parametrize(("bridge", "fault"), planted(LibraryFault))
def test_change_in_the_library_is_caught(bridge, fault, monkeypatch):
    monkeypatch.setattr(fault.target, fault.replacement)
    with pytest.raises(Refuted):
        bridge.run(bridge.spec)
