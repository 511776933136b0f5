"""Any sound state of Bella Blümchen, both as the specification has it and as the library does."""

from collections import namedtuple
from functools import partial

import attrs
import z3

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from proofs.bella.induction import any_state, conserved, sound
from proofs.prover.interpreter.values import Items, Opaque, Record, Row, Text, first, merge
from proofs.prover.terms import And, Equal, Implies, Or

# ``s`` is the specification's state, and ``real`` the library's.
Table = namedtuple("Table", "s real premises likely")


@attrs.frozen
class Name:
    """Whatever a square of the meadow is called."""

    square: int

    def __str__(self):
        return f"flower{self.square}"


def flower(square):
    return Text((Record(Name, {"square": square}),))


def face(spec, model):
    return merge(Equal(model, spec.BELLA), bella.BELLA, model)


def counts(r, of_square):
    return Row(tuple, r.ring, r.limits.ring, of_square)


def seats(flags):
    return Items(frozenset, [(flag, seat) for seat, flag in enumerate(flags)])


def actor(spec, s):
    model = spec.to_act(s)
    return first(
        [(Equal(model, spec.NOBODY), None), (Equal(model, spec.CHANCE), CHANCE), (True, model)]
    )


def rules(spec, r):
    fields = {
        "players": r.players,
        "either_direction": r.either_direction,
        "meadow": counts(r, lambda q: (flower(q), r.copies(q))),
        "die": Row(tuple, r.sides, r.limits.sides, lambda i: face(spec, r.die(i))),
        "may_stay": r.may_stay,
        "reveal_after_miss": r.reveal_after_miss,
    }
    return Record(bella.Rules, fields)


def state(spec, s, real_rules):
    r = s.rules
    fields = {
        "rules": real_rules,
        "square": s.square,
        "turn": s.turn,
        "step": first([(Equal(s.step, i), step) for i, step in enumerate(bella.NextStep)]),
        "face": merge(Equal(s.face, spec.NO_FACE), None, face(spec, s.face)),
        "face_up": counts(r, s.up),
        "face_down": counts(r, s.down),
        "collected": Row(
            tuple, r.players, r.limits.players, lambda p: counts(r, partial(s.taken, p))
        ),
    }
    return Record(bella.State, fields)


def view(real, seat):
    """What the theorem on views gives. A proof that uses this may look at no other field."""
    untold = dict.fromkeys(("to_act", "winners", "legal_actions"), Opaque())
    return Record(bella.View, real.fields | untold | {"seat": seat})


def any_table(spec, limits):
    s = any_state(spec, limits)
    playable = partial(is_playable, spec, s.rules)
    likely = [
        lambda: And(playable(), s.rules.players == 2, _adds_up(spec, s, 2)),
        lambda: And(playable(), _adds_up(spec, s, limits.players)),
        playable,
    ]
    return Table(s, state(spec, s, rules(spec, s.rules)), [sound(spec, s)], likely)


def is_playable(spec, r):
    """Enough for ``Rules`` to take the board."""
    flowers = spec.total(r, r.copies)
    return And(
        flowers >= 2, flowers <= spec.MAX_FLOWERS, Or(spec.is_on_die(r, spec.BELLA), r.die(0) == 1)
    )


def _adds_up(spec, s, players):
    s = s._replace(rules=s.rules._replace(limits=s.rules.limits._replace(players=players)))
    towers = [s.taken(p, q) >= 0 for p in range(players) for _, q in spec.squares(s.rules)]
    kept = [Implies(there, conserved(spec, s, q)) for there, q in spec.squares(s.rules)]
    return z3.And(*towers, *kept)
