"""What a refusal of Kota Bunga says under each clause: (condition, reason, facts)."""

from proofs.bridge.summaries import Spelling
from proofs.kota.values import card, row
from proofs.prover.interpreter.comparing import contains
from proofs.prover.interpreter.library import count
from proofs.prover.interpreter.values import Record, Text, entries, first
from proofs.prover.terms import And, At, Marked, Not, Or

_PLAIN = {
    "kota.house.play-on": "game-over",
    "kota.end.first-out": "game-over",
    "kota.pass.binding": "has-passed",
    "kota.turn.order": "not-your-turn",
    "kota.lead.must-play": "leader-passes",
}


def refusals(spec, s, action, model):
    """``action`` is the library's, and ``model`` the specification's."""
    told = {clause: [(True, reason, {})] for clause, reason in _PLAIN.items()}
    if model == spec.PASS:
        return told
    named, (marks, size), hand = action.fields["cards"], model, At(s.hands, s.turn)
    marked, held = Marked(marks, hand), row(At(s.held, s.turn), hand)
    cards = {"cards": Text((Record(Spelling, {"cards": named}),))}

    # The first card that is not held or is named twice, and the first that is in the way.
    misfits = [
        (And(there, Or(Not(contains(held, each)), count(None, named, each) > 1)), each)
        for there, each in entries(named)
    ]
    misfit = {"card": Text((first(misfits),))}
    is_held = first([(when, contains(held, each)) for when, each in misfits])
    between = first([(And(Or(*marks[:i]), Not(marks[i])), card(c)) for i, c in enumerate(hand)])

    has_opener = Or(And(mark, spec.same(each, spec.OPENER)) for mark, each in marked)
    sizes = {"size": size, "table_size": s.top.size}
    numbers = {"number": spec.worth(marked), "table_number": s.top.number}
    return told | {
        "kota.set.from-hand": [
            (size == 0, "no-cards", {}),
            (is_held, "named-twice", misfit),
            (True, "not-in-hand", misfit),
        ],
        "kota.set.adjacent": [(True, "not-adjacent", cards | {"between": Text((between,))})],
        "kota.set.same-number": [(True, "no-shared-number", cards)],
        "kota.opening.card": [
            (has_opener, "opening-card-not-alone", cards),
            (True, "opening-card-missing", cards),
        ],
        "kota.beat.more-cards": [(True, "too-few-cards", cards | sizes)],
        "kota.beat.higher-number": [(True, "not-higher", cards | numbers)],
    }
