"""What a refusal of Bella Blümchen must say under each clause.

The specification names only the clause. This adds the reason and the details, which the proofs in
``acting`` compare with the library's.
"""

from types import ModuleType

from proofs.bella.spec import Action
from proofs.bella.values import Table, flower_name, real_face
from proofs.bridge.refusals import Reasons
from proofs.prover.interpreter.comparing import distinct
from proofs.prover.interpreter.values import Items, Text, Value, first, merge
from proofs.prover.terms import And, Equal, Mod, Number

_STEP_NAMES = ("roll", "move", "reveal")


def refusals(spec: ModuleType, table: Table, action: Action) -> dict[str, Reasons]:
    """By clause, the (condition, reason, details) to give: the first whose condition holds."""
    state = table.model
    rules = state.rules
    kind, value = action

    def square_name(square: Number) -> Value:
        return merge(square < rules.ring, flower_name(square), Text(("square ", Text((square,)))))

    steps = [(Equal(state.step, code), name) for code, name in enumerate(_STEP_NAMES)]
    expected = {"expected": first(steps)}
    faces = distinct(table.real.fields["rules"].fields["die"])
    roll = {
        "face": Text((real_face(spec, value),)),
        "faces": Items(tuple, [(present, Text((face,))) for present, face in faces]),
    }
    ahead = Mod(state.square + state.face, rules.ring)
    behind = Mod(state.square - state.face, rules.ring)
    has_two_ways = And(rules.either_direction, behind != ahead)
    targets = Items(tuple, [(True, square_name(ahead)), (has_two_ways, square_name(behind))])
    flower = {"flower": square_name(value)}
    walk = {"dots": state.face, "start": square_name(state.square), "targets": targets, **flower}
    return {
        "bella.end.all-taken": [(True, "game-over", {})],
        "bella.turn.order": [
            (state.step == spec.MOVE, "not-your-turn", {}),
            (True, "chance-to-act", expected),
        ],
        "bella.turn.steps": [(True, "wrong-step", expected | {"given": _STEP_NAMES[kind]})],
        "bella.die.faces": [(True, "no-such-face", roll)],
        "bella.move.dots": [(True, "wrong-square", walk)],
        "bella.variation.direction": [(True, "wrong-square-either-way", walk)],
        "bella.move.free": [
            (value >= rules.ring, "no-such-square", {"square": value, "last": rules.ring - 1}),
            (True, "must-leave", flower),
        ],
        "bella.reveal.face-down": [(True, "not-face-down", flower)],
    }
