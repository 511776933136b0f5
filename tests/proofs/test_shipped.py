"""Prove that the installed functions do what the specifications say."""

import pytest

from proofs.catalogue import SHIPPED, spec_of


@pytest.mark.parametrize(
    ("check", "instance"),
    [
        pytest.param(
            proof,
            instance,
            id=f"{proof.id}: {proof.describe_instance(instance)}",
            marks=() if proof.by_default(instance) else pytest.mark.whole_scope,
        )
        for proof in SHIPPED
        for instance in proof.instances
    ],
    indirect=["check"],
)
def test_the_shipped_functions_meet_the_specification(check, instance):
    check.run(spec_of(check), instance)
