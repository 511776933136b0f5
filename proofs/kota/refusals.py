"""What a refusal of Kota Bunga must say under each clause.

The specification names only the clause. This adds the reason and the details, which the proofs in
``acting`` and ``following`` compare with the library's.
"""

from types import ModuleType

from flowerrules import kota_bunga as kota
from proofs.bridge.refusals import Reasons
from proofs.bridge.summaries import Spelling
from proofs.kota.spec import Action, State
from proofs.kota.values import card_row, real_card
from proofs.prover.interpreter.comparing import contains
from proofs.prover.interpreter.library import count
from proofs.prover.interpreter.values import Record, Text, entries, first
from proofs.prover.terms import And, At, Marked, Not, Or

_WITHOUT_DETAILS = {
    "kota.house.play-on": "game-over",
    "kota.end.first-out": "game-over",
    "kota.pass.binding": "has-passed",
    "kota.turn.order": "not-your-turn",
    "kota.lead.must-play": "leader-passes",
}


def refusals(
    spec: ModuleType, state: State, action: Record | kota.Pass, model: Action
) -> dict[str, Reasons]:
    """By clause, the (condition, reason, details) to give: the first whose condition holds.

    ``action`` is the library's, and ``model`` the specification's.
    """
    causes = {clause: [(True, reason, {})] for clause, reason in _WITHOUT_DETAILS.items()}
    if model == spec.PASS:
        return causes
    named = action.fields["cards"]
    marks, size = model
    hand = At(state.hands, state.turn)
    marked = Marked(marks, hand)
    real_hand = card_row(At(state.held, state.turn), hand)
    cards = {"cards": Text((Record(Spelling, {"cards": named}),))}

    # The first card that is not held or is named twice.
    misfits = [
        (And(present, Or(Not(contains(real_hand, card)), count(None, named, card) > 1)), card)
        for present, card in entries(named)
    ]
    misfit = {"card": Text((first(misfits),))}
    misfit_is_held = first([(when, contains(real_hand, card)) for when, card in misfits])

    # The first card that is not played and comes after one that is.
    unplayed = [
        (And(Or(*marks[:slot]), Not(marks[slot])), real_card(card))
        for slot, card in enumerate(hand)
    ]
    in_the_way = {"between": Text((first(unplayed),))}

    has_opener = Or(And(mark, spec.same_card(card, spec.OPENER)) for mark, card in marked)
    sizes = {"size": size, "table_size": state.top.size}
    numbers = {"number": spec.worth(marked), "table_number": state.top.number}
    return causes | {
        "kota.set.from-hand": [
            (size == 0, "no-cards", {}),
            (misfit_is_held, "named-twice", misfit),
            (True, "not-in-hand", misfit),
        ],
        "kota.set.adjacent": [(True, "not-adjacent", cards | in_the_way)],
        "kota.set.same-number": [(True, "no-shared-number", cards)],
        "kota.opening.card": [
            (has_opener, "opening-card-not-alone", cards),
            (True, "opening-card-missing", cards),
        ],
        "kota.beat.more-cards": [(True, "too-few-cards", cards | sizes)],
        "kota.beat.higher-number": [(True, "not-higher", cards | numbers)],
    }
