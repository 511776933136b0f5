"""Prove or refute each public function of a file. The exit status is 0 only if all are proved."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from flowerrules import FlowerRulesError
from proofs.bridge.assumptions import require_assumptions
from proofs.claims.deciding import PROVED, decide
from proofs.claims.games import SUBJECTS
from proofs.claims.loading import load_claims
from proofs.prover.solver import Unproved


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="nox -s prove --", description=__doc__)
    parser.add_argument("game", choices=SUBJECTS)
    parser.add_argument("file", type=Path, help="Python that defines the claims")
    parser.add_argument("--players", type=int, metavar="N", help="only for this many players")
    options = parser.parse_args(arguments)
    try:
        subject = SUBJECTS[options.game](options.players)
        require_assumptions()
    except (FlowerRulesError, Unproved) as error:
        parser.error(str(error))
    try:
        claims = load_claims(options.file)
    except (Exception, SystemExit) as error:  # the file is a program, and may raise anything
        cause = "".join(traceback.format_exception_only(error)).strip()
        parser.error(f"can't load {options.file}: {cause}")
    if not claims:
        parser.error(f"{options.file} defines no public function")

    outcomes = set()
    for claim in claims:
        verdict = decide(claim, subject)
        print(verdict, end="\n\n", flush=True)
        outcomes.add(verdict.outcome)
    return 0 if outcomes == {PROVED} else 1


if __name__ == "__main__":
    sys.exit(main())
