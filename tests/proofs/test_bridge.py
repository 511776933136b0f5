"""The library agrees with the specifications."""

import pytest

from tests.proofs.catalogue import BRIDGES


@pytest.mark.parametrize("check", BRIDGES, ids=lambda check: check.id, indirect=True)
def test_library_agrees_with_specification(check):
    check.run(check.spec)
