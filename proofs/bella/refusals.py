"""What a refusal of Bella Blümchen says under each clause: (condition, reason, facts)."""

from proofs.bella.values import face, flower
from proofs.prover.interpreter.comparing import distinct
from proofs.prover.interpreter.values import Items, Text, first, merge
from proofs.prover.terms import And, Equal, Mod

_STEPS = "roll", "move", "reveal"


def refusals(spec, table, action):
    s, r, (kind, value) = table.s, table.s.rules, action

    def name(square):
        return merge(square < r.ring, flower(square), Text(("square ", Text((square,)))))

    expected = {"expected": first([(Equal(s.step, i), step) for i, step in enumerate(_STEPS)])}
    sides = distinct(table.real.fields["rules"].fields["die"])
    die = Items(tuple, [(there, Text((side,))) for there, side in sides])
    ahead, behind = Mod(s.square + s.face, r.ring), Mod(s.square - s.face, r.ring)
    targets = [(True, name(ahead)), (And(r.either_direction, behind != ahead), name(behind))]
    named = {"flower": name(value)}
    walk = {"dots": s.face, "start": name(s.square), "targets": Items(tuple, targets), **named}
    return {
        "bella.end.all-taken": [(True, "game-over", {})],
        "bella.turn.order": [
            (s.step == spec.MOVE, "not-your-turn", {}),
            (True, "chance-to-act", expected),
        ],
        "bella.turn.steps": [(True, "wrong-step", expected | {"given": _STEPS[kind]})],
        "bella.die.faces": [
            (True, "no-such-face", {"face": Text((face(spec, value),)), "faces": die})
        ],
        "bella.move.dots": [(True, "wrong-square", walk)],
        "bella.variation.direction": [(True, "wrong-square-either-way", walk)],
        "bella.move.free": [
            (value >= r.ring, "no-such-square", {"square": value, "last": r.ring - 1}),
            (True, "must-leave", named),
        ],
        "bella.reveal.face-down": [(True, "not-face-down", named)],
    }
