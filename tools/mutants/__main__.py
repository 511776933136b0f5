"""Put every mutant of the proved functions to the proofs. Name functions to redo only those.

Only a counterexample that CPython has confirmed counts as a kill. ``--small`` gives a first look,
on the smallest instances alone.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from proofs.bridge.scope import Counterexample
from proofs.catalogue import SHIPPED, spec_of
from proofs.planting import function_named, interpreted_by, proof_named, rewritten, source_of
from tools.mutants import record
from tools.mutants.operators import mutants
from tools.mutants.survivors import REASONS

SLOW = ("playing", "moving", "view", "sampling")


def name_of(function):
    return f"{function.__module__.removeprefix('flowerrules.')}.{function.__qualname__}"


def verdict(name, mutant, ids):
    """``None`` for a kill. A mutant that is known to survive gets no middle-sized instances."""
    proofs, outcome = list(map(proof_named, ids)), "passes"
    runs = [(proof, proof.instances[0]) for proof in proofs]
    if (name, mutant.new) not in REASONS and "--small" not in sys.argv:
        runs += [(proof, proof.instances[len(proof.instances) // 2]) for proof in proofs]
    with rewritten(function_named(name), mutant.source):
        for proof, instance in runs:
            try:
                proof.run(spec_of(proof), instance)
            except Counterexample:
                return None
            except Exception:  # the proofs may also trip over a result that is of no use
                outcome = "has no verdict"
    return outcome


def main():
    proofs = {}
    for proof in sorted(SHIPPED, key=lambda proof: proof.id.endswith(SLOW)):
        for function in interpreted_by(proof):  # this also shows that the proof passes unchanged
            proofs.setdefault(name_of(function), []).append(proof.id)
    chosen = [each for each in sys.argv[1:] if each != "--small"]
    results = {name: kept for name, kept in record.read().items() if chosen and name in proofs}
    with ProcessPoolExecutor() as pool:
        runs = {
            name: [
                (mutant, pool.submit(verdict, name, mutant, proofs[name]))
                for mutant in mutants(source_of(function_named(name)))
            ]
            for name in chosen or sorted(proofs)
        }
        for name, made in runs.items():
            left = [[m.old, m.new, outcome] for m, run in made if (outcome := run.result())]
            results[name] = {"digest": record.digest(name), "made": len(made), "survivors": left}
            record.write(results)
            print(f"{name}: {len(made) - len(left)} of {len(made)}", flush=True)
    survivors = [(name, *each) for name, found in results.items() for each in found["survivors"]]
    unexplained = [
        each for each in survivors if each[3] == "passes" and (each[0], each[2]) not in REASONS
    ]
    for each in unexplained:
        print("{}\n  - {}\n  + {}\n  It {}.".format(*each))
    sys.exit(bool(unexplained))


if __name__ == "__main__":
    main()
