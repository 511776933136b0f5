"""cvc5's opinion of each goal that Z3 has found to be ``unsat``. It gets only SMT-LIB text."""

from collections.abc import Iterator
from contextlib import contextmanager

import z3

# cvc5's own count of its work, so that a busy machine gives the same verdicts.
WORK_LIMIT = 500_000
# One log for each ``confirming`` block that is open, from the outermost to the innermost.
_open_logs: list[list[bool]] = []


class Contradicted(AssertionError):
    """cvc5 has found values for a goal that Z3 says has none."""


@contextmanager
def confirming() -> Iterator[list[bool]]:
    """A block in which cvc5 rechecks every goal that Z3 finds ``unsat``.

    It yields a list that gains an item for each goal: true if cvc5 agreed, and false if it gave up.
    """
    log = []
    _open_logs.append(log)
    try:
        yield log
    finally:
        _open_logs.pop()


def confirm(formula: z3.BoolRef) -> None:
    """Within ``confirming``, ask cvc5. ``formula`` is as it was before Z3 simplified it."""
    if not _open_logs:
        return
    solver = z3.SimpleSolver(ctx=formula.ctx)
    solver.add(formula)
    answer = verdict(solver.to_smt2())
    if answer == "sat":
        raise Contradicted(f"cvc5 satisfies what Z3 calls unsat:\n{solver.to_smt2()}")
    _open_logs[-1].append(answer == "unsat")


def verdict(text: str) -> str:
    """What cvc5 answers to a goal in SMT-LIB: "sat", "unsat" or "unknown"."""
    import cvc5  # only this needs it

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit-per", str(WORK_LIMIT))
    is_nonlinear = "(mod " in text or "(* " in text
    solver.setLogic("QF_UFNIA" if is_nonlinear else "QF_UFLIA")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "goal")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    answer = output.split()[0]
    if answer not in ("sat", "unsat", "unknown"):
        raise RuntimeError(f"cvc5 can't read a goal: {output}")
    return answer
