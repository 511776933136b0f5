"""Bella Blümchen's other ways to a state give only sound ones, and every one that play reaches."""

from functools import partial

import z3

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen.positions import _read_counts
from proofs.bella import values
from proofs.bella.induction import any_state, in_towers, valid
from proofs.bella.scope import on_all_boards
from proofs.bella.spec import MAX_FLOWERS
from proofs.bridge.shipped import Case, Scope, accepted_if, any_whole
from proofs.bridge.summaries import any_rng, listed
from proofs.prover.checks import checks_in, met
from proofs.prover.interpreter.values import Items, Opaque, Record, Row, entries, merge
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, Below, If, Implies, Not, Or, Sum

POSITION = "bella.setup.flowers"


def scope_of(theorem, spec, r, *premises):
    """On any board that ``Rules`` takes."""
    few = And(r.copies(q) <= MAX_FLOWERS for _, q in spec.squares(r))
    playable = partial(values.is_playable, spec, r)
    likely = [lambda: And(playable(), r.players == 2), playable]
    given = [met(spec.rules_guards(r)), few, *premises]
    return Scope(bella, theorem.id, given, bound=max(r.limits), likely=likely)


class AnyRows:
    """Rows of any length up to one beyond the limit, and whether all have the right one."""

    def __init__(self, theorem, spec, rules, r, *, number, row):
        self.theorem, self.spec, self.rules, self.r = theorem, spec, rules, r
        self.number, self.row = number, row  # how the caller gives a number, and a row
        self.premises, self.contracts, self.fit = [], [], True

    def counts(self, of_square, what=None, is_there=True):
        """If the library reads it as ``what``, that is proved here."""
        r, size = self.r, z3.Int(f"length{len(self.premises)}")
        given = self.row(Row(tuple, size, r.limits.ring + 1, lambda q: self.number(of_square(q))))
        self.premises.append(Below(size, r.limits.ring + 2))
        self.fit = And(self.fit, Implies(is_there, size == r.ring))
        if what:
            squares = self.spec.squares(r)
            few = And(Implies(there, Below(of_square(q), MAX_FLOWERS + 1)) for there, q in squares)
            cases = accepted_if(And(size == r.ring, few), values.counts(r, of_square), POSITION)
            scope = scope_of(self.theorem, self.spec, r, self.premises[-1])
            self.contracts.append(scope.contract(_read_counts, (self.rules, given, what), cases))
        return given

    def towers(self, s):
        """As many rows as there are players, and then any other number: each with if that is so."""
        r, most, size = s.rules, s.rules.limits.players, z3.Int("towers")
        rows = [self.counts(partial(s.taken, p), "collected", p < r.players) for p in range(most)]
        other = If(Or(size == r.players, Not(Below(size, most + 2))), 0, size)
        rows.append(self.counts(partial(s.taken, most), "collected", False))
        return [
            (True, self.row(Row(tuple, r.players, most, rows.__getitem__))),
            (False, self.row(Row(tuple, other, most + 1, rows.__getitem__))),
        ]

    def scope(self, s, *premises):
        spec, r = self.spec, self.r
        scope = scope_of(self.theorem, spec, r, *self.premises, *premises)
        scope.rely_on(*self.contracts)
        # No tower has more of a kind than all of them together, and they are few enough to print.
        parts = z3.IntVector("part", r.limits.players)
        of_any = [
            lemma([And(x >= 0 for x in parts)], And(Below(x, Sum(parts) + 1) for x in parts)),
            lemma([And(x <= MAX_FLOWERS for x in parts)], Sum(parts) <= len(parts) * MAX_FLOWERS),
        ]
        for _, q in spec.squares(r):
            taken = [If(there, s.taken(p, q), 0) for there, p in spec.seats(r)]
            scope.use(*(x.at(zip(parts, taken, strict=True)).as_implication for x in of_any))
        scope.name(in_towers(spec, s, q) for _, q in spec.squares(r))
        return scope


@on_all_boards(
    "bella.shipped.known-start",
    functions=(bella.set_up,),
    scope="every valid board and number of players; any whole numbers",
    statement="It gives the specification's start if that has these choices, and otherwise our "
    "error.",
    clauses="setup.square setup.first setup.flowers",
)
def known_start(spec, limits):
    r, choices = any_state(spec, limits).rules, z3.Ints("square first a b c")
    square, first, *revealed = map(any_whole, choices)
    scope, rules = scope_of(known_start, spec, r), values.rules(spec, r)
    start = values.state(spec, spec.start(r, *choices[:4]), rules)
    for size in range(4):
        is_start = And(size == 2, met(spec.start_guards(r, *choices[:4])))
        given = {"square": square, "first": first, "revealed": listed(tuple(revealed[:size]))}
        scope.expect(bella.set_up, (rules,), given, accepted_if(is_start, start, POSITION))


@on_all_boards(
    "bella.shipped.position",
    functions=(bella.position,),
    scope="every valid board and number of players; any whole numbers, in rows of any length",
    statement="It gives the state that its arguments describe if that is sound, and otherwise our "
    "error.",
    clauses="setup.flowers turn.steps end.all-taken",
)
def position(spec, limits):
    s = any_state(spec, limits)
    r, rules = s.rules, values.rules(spec, s.rules)
    rows = AnyRows(position, spec, rules, r, number=any_whole, row=listed)

    def down(q):
        return r.copies(q) - s.up(q) - in_towers(spec, s, q)

    is_over = Not(Or(spec.some(r, s.up), spec.some(r, down)))
    s = s._replace(down=down, step=If(is_over, spec.OVER, spec.ROLL), face=spec.NO_FACE)
    given = {
        "square": any_whole(s.square),
        "turn": any_whole(s.turn),
        "face_up": rows.counts(s.up, "face_up"),
    }
    towers = rows.towers(s)
    scope, state = rows.scope(s), values.state(spec, s, rules)
    # Square by square, so that the sums in it are the named ones.
    state.fields["face_down"] = Items(tuple, entries(state.fields["face_down"]))
    for is_one_each, collected in towers:
        cases = accepted_if(And(is_one_each, rows.fit, valid(spec, s)), state, POSITION)
        scope.expect(bella.position, (rules,), given | {"collected": collected}, cases)


@on_all_boards(
    "bella.shipped.validate",
    functions=(bella.validate,),
    scope="every valid board and number of players; any state whose fields have the right types",
    statement="It accepts a state just if that meets the invariant and has lost no flower. So it "
    "accepts every state that play reaches.",
    clauses="setup.flowers turn.steps die.faces take.pile end.all-taken",
)
def validate(spec, limits):
    s, has_dots = any_state(spec, limits), z3.Bool("has dots")
    real = values.state(spec, s, rules := values.rules(spec, s.rules))
    rows = AnyRows(validate, spec, rules, s.rules, number=lambda x: x, row=lambda x: x)
    fields = {
        "face": merge(has_dots, s.face, real.fields["face"]),  # even -1 of them
        "face_up": rows.counts(s.up, "face_up"),
        "face_down": rows.counts(s.down),
    }
    towers = rows.towers(s)
    is_valid = And(rows.fit, Implies(has_dots, s.face >= 0), valid(spec, s))
    scope = rows.scope(s, Below(s.step, len(bella.NextStep)))
    for is_one_each, collected in towers:
        state = Record(bella.State, real.fields | fields | {"collected": collected})
        cases = accepted_if(And(is_one_each, is_valid), None, POSITION)
        scope.expect(bella.validate, (state,), {}, cases)


@on_all_boards(
    "bella.shipped.sampling",
    functions=(bella.sample_state,),
    statement="It gives the very state that the view was made of, and draws nothing.",
    clauses="view.public",
)
def sampling(spec, limits):
    table = values.any_table(spec, limits)
    scope = Scope(bella, sampling.id, table.premises, bound=1, likely=table.likely)
    seen = values.view(table.real, Opaque())
    scope.expect(
        bella.sample_state, (seen, any_rng()), {}, [Case(True, table.real, "bella.view.public")]
    )


CHECKS = checks_in(globals())
