"""How Bella Blümchen's values in the library translate into the specification's."""

from fractions import Fraction

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from tests.proofs.bella_spec import BELLA, MOVE, NO_FACE, OVER, REVEAL, ROLL, Rules
from tests.proofs.bridge import Bridge
from tests.proofs.checks import agree

FACES = {bella.BELLA: BELLA, None: NO_FACE}
STEPS = {"ROLL": ROLL, "MOVE": MOVE, "REVEAL": REVEAL, "OVER": OVER}


def rules_model(rules):
    copies = tuple(count for _, count in rules.meadow)
    die = tuple(FACES.get(face, face) for face in rules.die)
    switches = rules.either_direction, rules.may_stay, rules.reveal_after_miss
    return Rules(rules.players, copies, die, *switches)


def real_rules(r):
    return bella.Rules(
        players=r.players,
        meadow=[(f"flower{q}", count) for q, count in enumerate(r.copies)],
        die=[bella.BELLA if face == BELLA else face for face in r.die],
        either_direction=r.either_direction,
        may_stay=r.may_stay,
        reveal_after_miss=r.reveal_after_miss,
    )


class BellaBridge(Bridge):
    game = bella
    refusals = tuple(
        f"bella.{name}"
        for name in (
            *("end.all-taken", "turn.order", "turn.steps", "die.faces", "move.dots"),
            *("variation.direction", "move.free", "reveal.face-down"),
        )
    )
    facts = tuple

    def actor(self, seat):
        return {None: self.spec.NOBODY, CHANCE: self.spec.CHANCE}.get(seat, seat)

    def to_act(self, s):
        return self.spec.to_act(s)

    def model(self, state):
        return self.spec.State(
            rules=rules_model(state.rules),
            square=state.square,
            turn=state.turn,
            step=STEPS[state.step.name],
            face=FACES.get(state.face, state.face),
            up=state.face_up,
            down=state.face_down,
            taken=state.collected,
        )

    def candidates(self, state):
        """Every roll, move and reveal, with faces that the die lacks and a square too many."""
        action = self.spec.Action
        most = max((face for face in state.rules.die if face is not bella.BELLA), default=0)
        for face in (bella.BELLA, *range(most + 2)):
            yield bella.Roll(face), action(ROLL, FACES.get(face, face))
        for square in range(len(state.rules.meadow) + 1):
            yield bella.Move(square), action(MOVE, square)
            yield bella.Reveal(square), action(REVEAL, square)

    def compare_more(self, state, s, candidates, following):
        chances = following if self.to_act(s) == self.spec.CHANCE else ()
        odds = {(action, Fraction(*self.spec.odds(s, candidates[action]))) for action in chances}
        outcomes = bella.chance_outcomes(state)
        agree((set(outcomes), len(outcomes)), (odds, len(odds)), state)
