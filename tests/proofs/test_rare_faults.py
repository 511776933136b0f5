"""The proofs refute faults that sampling would miss, and let harmless rewrites pass."""

from contextlib import suppress

import pytest

from proofs.bella.spec import LIMITS
from proofs.bridge import replay
from proofs.bridge.scope import Counterexample
from proofs.catalogue import spec_of
from proofs.kota.scope import SMALL_POSITION, SMALL_TABLE
from proofs.planting import changed, function_named, proof_named
from proofs.prover.solver import Unproved

SMALL = proof_named("bella.shipped.moving").instances[0]
# name: the proof and its instance, the clause that it must name, and the change
FAULTS = {
    "follow forgets the 13th set of a trick": (
        ("kota.shipped.playing", SMALL_TABLE, "kota.set.from-hand"),
        ("kota_bunga.following.check_in_play", "in trick for", "in trick[:12] + trick[13:] for"),
    ),
    "follow lets a hidden hand of two play three cards": (
        ("kota.shipped.playing", SMALL_TABLE, "kota.set.from-hand"),
        (
            "kota_bunga.following._check_hidden",
            "> held:",
            "> held and (held, len(cards)) != (2, 3):",
        ),
    ),
    "follow miscounts a hidden hand that plays 1/2 with 1/3": (
        ("kota.shipped.playing", SMALL_TABLE, "kota.view.public"),
        (
            "kota_bunga.following.stand_in",
            "ALL_CARDS[-1] if OPENING_CARD in",
            "ALL_CARDS[1] if OPENING_CARD in",
        ),
    ),
    "follow hands seat 2 the view of seat 1 after a pass": (
        ("kota.shipped.passing", SMALL_TABLE, "kota.view.public"),
        (
            "kota_bunga.boundary.follow",
            "after, view.seat",
            "after, 1 if view.seat == 2 else view.seat",
        ),
    ),
    "follow gives a spectator the view of whoever rolled a 2": (
        ("bella.shipped.rolling", SMALL, "bella.view.public"),
        (
            "bella_bluemchen.boundary.follow",
            "action), view.seat",
            "action), state.turn if view.seat is None and action.face == 2 else view.seat",
        ),
    ),
    "a trick loses its 13th set": (
        ("kota.shipped.playing", SMALL_TABLE, "kota.trick.follow"),
        (
            "kota_bunga.turn._play",
            "(*state.trick, latest)",
            "(*state.trick, latest) if len(state.trick) != 12 else state.trick",
        ),
    ),
    "7/9 is refused as the fourth set, from a hand of three": (
        ("kota.shipped.playing", SMALL_TABLE, "kota.beat.more-cards"),
        (
            "kota_bunga.turn.check_action",
            "    if table.opening:",
            "    if len(hand) == 3 == len(table.trick) and cards[0].low * cards[0].high == 63:\n"
            "        return refusals.NOT_HIGHER(cards='', number=9, table_number=9)\n"
            "    if table.opening:",
        ),
    ),
    "seat 2 wins nothing with a 7": (
        ("kota.shipped.status", SMALL_TABLE, "kota.end.first-out"),
        (
            "kota_bunga.turn.winners",
            "is not None:",
            "is not None or (table.trick[-1].seat, table.trick[-1].number) == (2, 7):",
        ),
    ),
    "a trick of 17 sets is won in silence": (
        ("kota.shipped.passing", SMALL_TABLE, "kota.trick.won"),
        (
            "kota_bunga.turn.events",
            "Pass):",
            "Pass):\n        if len(before.trick) == 17:\n            return (PASSED[seat],)",
        ),
    ),
    "the pair 3/8 3/9 is not offered": (
        ("kota.shipped.legal-actions", SMALL_TABLE, "kota.trick.follow"),
        (
            "kota_bunga.choices.sets_that_beat",
            "needed <= 2:",
            "needed <= 2 and (first.low, first.high, second.high) != (3, 8, 9):",
        ),
    ),
    "a view is wrong when its hand starts with 9/10": (
        ("kota.shipped.view", SMALL_TABLE, "kota.view.public"),
        (
            "kota_bunga.views.view",
            "state.opening,",
            "state.opening or any([c.low == 9 for c in hand[:1]]),",
        ),
    ),
    "nobody opens if 1/2 and 1/3 end a hand": (
        ("kota.shipped.set-up", 5, "kota.opening.holder"),
        (
            "kota_bunga.setup.opener",
            "in set(hand):",
            "in set(hand) and hand[-2:] != ALL_CARDS[:2]:",
        ),
    ),
    "nobody is to act after 29 sets": (
        ("kota.shipped.status", SMALL_TABLE, "kota.turn.order"),
        (
            "kota_bunga.boundary.to_act",
            "return state.to_act",
            "return None if len(state.trick) == 29 else state.to_act",
        ),
    ),
    "a pile of 777 loses one": (
        ("bella.shipped.moving", SMALL, "bella.take.pile"),
        (
            "bella_bluemchen.turn._move",
            "tower[square] + pile",
            "tower[square] + (776 if pile == 777 else pile)",
        ),
    ),
    "square 63 is never turned": (
        ("bella.shipped.revealing", LIMITS, "bella.reveal.face-down"),
        (
            "bella_bluemchen.turn._check_reveal",
            "if square >= len",
            "if square == 63 or square >= len",
        ),
    ),
    "a tower of 500 never wins": (
        ("bella.shipped.status", SMALL, "bella.end.highest-tower"),
        ("bella_bluemchen.turn.winners", "height == highest", "height == highest != 500"),
    ),
    "the odds are off with 333 flowers face down": (
        ("bella.shipped.odds", SMALL, "bella.reveal.face-down"),
        (
            "bella_bluemchen.choices.chance_outcomes",
            "= sum(face_down)",
            "= sum(face_down) + (1 if sum(face_down) == 333 else 0)",
        ),
    ),
    "a kind with 99 flowers starts with one more": (
        ("bella.shipped.set-up", SMALL, "bella.setup.flowers"),
        (
            "bella_bluemchen.setup.lay_out",
            "[copies - revealed",
            "[(100 if copies == 99 else copies) - revealed",
        ),
    ),
    "a loop hangs when seats 0 and 1 have passed": (
        ("kota.shipped.passing", (5, 9), "kota.trick.follow"),
        (
            "kota_bunga.turn.next_in_trick",
            "        seat = (seat + 1) % players",
            "        seat = 0 if seat == 1 and 0 in passed else (seat + 1) % players",
        ),
    ),
    "the seventh of eight players takes the first place too": (
        ("kota.shipped.status", (8, 5), "kota.house.play-on"),
        ("kota_bunga.turn._place", "seats_ahead + 1", "seats_ahead % 6 + 1"),
    ),
    "a set of two 9s cancels no pass": (
        ("kota.shipped.playing", SMALL_TABLE, "kota.pass.binding"),
        (
            "kota_bunga.turn._play",
            "binding_passes else",
            "binding_passes or len(cards) * latest.number == 18 else",
        ),
    ),
    "six players with five cards get 3/9 for 1/9": (
        ("kota.shipped.set-up", 6, "kota.setup.deck"),
        (
            "kota_bunga.setup._lowest_cards",
            "RANKED[:count]",
            "RANKED[:count] if count != 30 else RANKED[:28] + RANKED[29:31]",
        ),
    ),
    "a position takes 3/8 or 4/6 twice": (
        ("kota.shipped.positions", SMALL_POSITION, "kota.setup.deck"),
        (
            "kota_bunga.positions.cards_left",
            "count > 1:",
            "count > (2 if card.high * card.low == 24 else 1):",
        ),
    ),
    "a third set need not beat a pair of 7s": (
        ("kota.shipped.positions", SMALL_POSITION, "kota.trick.follow"),
        (
            "kota_bunga.consistency._check_trick",
            "later.number, earlier):",
            "later.number, earlier) and (index, len(earlier.cards), earlier.number) != (1, 2, 7):",
        ),
    ),
    "seat 2 can't have gone out second": (
        ("kota.shipped.positions", SMALL_POSITION._replace(players=4), "kota.trick.follow"),
        (
            "kota_bunga.consistency._check_places",
            "if _last_set(",
            "if (place, seat) == (0, 2) or _last_set(",
        ),
    ),
    "validate lets seat 1 open after three sets": (
        ("kota.shipped.positions", SMALL_POSITION, "kota.trick.follow"),
        (
            "kota_bunga.positions.validate",
            "    rebuilt =",
            "    if len(sets) == 3 and state.to_act in (1,) and state.opening:\n"
            "        return\n"
            "    rebuilt =",
        ),
    ),
    "a deal may leave seat 1 one card short of three": (
        ("kota.shipped.known-deal", SMALL_POSITION, "kota.setup.deal"),
        (
            "kota_bunga.positions.from_hands",
            "!= size:",
            "!= size and (seat, len(hand), size) != (1, 2, 3):",
        ),
    ),
    "a sample deals a card twice after a hand of three": (
        ("kota.shipped.sampling", SMALL_POSITION, "kota.view.public"),
        (
            "kota_bunga.positions.sample_state",
            "dealt += size\n",
            "dealt += 2 if size == 3 else size\n",
        ),
    ),
    "a sample never puts 1/2 last of four": (
        ("kota.shipped.sampling", SMALL_POSITION, "kota.view.public"),
        (
            "kota_bunga.positions.sample_state",
            "            hands.append((*others",
            "            at = 0 if at == 3 else at\n            hands.append((*others",
        ),
    ),
    "nine cards are never a set": (
        ("kota.shipped.sets", 9, "kota.set.worth"),
        ("kota_bunga.boundary.worth", "<= LONGEST_SET", "< LONGEST_SET"),
    ),
    "a refusal tells the next player's first card": (
        ("kota.shipped.playing", SMALL_TABLE, "kota.set.from-hand"),
        (
            "kota_bunga.boundary.check",
            "    return turn.check_action(",
            "    other = state.hands[0]\n"
            "    if state.to_act == 2 and other and type(action) is not ACTIONS[1]:\n"
            "        if len(action.cards) == 1 and action.cards[0] not in state.hands[2]:\n"
            "            return turn.refusals.NOT_IN_HAND(card=str(other[0]))\n"
            "    return turn.check_action(",
        ),
    ),
    "square 3 is refused for another reason": (
        ("bella.shipped.moving", SMALL, "bella.move.free"),
        (
            "bella_bluemchen.turn._check_free_move",
            "last=len(meadow) - 1",
            "last=min(len(meadow) - 1, 2)",
        ),
    ),
    "a position may count 701 of 700 flowers": (
        ("bella.shipped.position", SMALL, "bella.setup.flowers"),
        (
            "bella_bluemchen.positions._face_down",
            "seen > copies:",
            "seen > copies and copies != 700:",
        ),
    ),
    "validate refuses a reveal with 40 face down": (
        ("bella.shipped.validate", SMALL, "bella.setup.flowers"),
        (
            "bella_bluemchen.consistency.require_consistent",
            "not any(state.face_down)",
            "sum(state.face_down) in (0, 40)",
        ),
    ),
    "a set-up turns the only flower of the last square twice": (
        ("bella.shipped.known-start", SMALL, "bella.setup.flowers"),
        ("bella_bluemchen.positions.set_up", "> copies:", "> copies + (1 if kind == 3 else 0):"),
    ),
    "a sample moves Bella off square 3": (
        ("bella.shipped.sampling", SMALL, "bella.view.public"),
        ("bella_bluemchen.views.state_of", "view.square,", "view.square % 3,"),
    ),
}
HARMLESS = {
    "beats compares sizes": (
        ("kota.shipped.playing", SMALL_TABLE),
        (
            "kota_bunga.turn.beats",
            "extra > 0 or (extra == 0 and number > latest.number)",
            "number > latest.number if not extra else size > len(latest.cards)",
        ),
    ),
    "all() in place of a loop": (
        ("kota.shipped.playing", SMALL_TABLE),
        (
            "kota_bunga.turn._is_on_all",
            "    for card in cards:",
            "    return all(number in (c.low, c.high) for c in cards)\n    for card in cards:",
        ),
    ),
    "the next seat without a remainder": (
        ("bella.shipped.revealing", SMALL),
        (
            "bella_bluemchen.turn._next_player",
            "(state.turn + 1) % state.rules.players",
            "state.turn + 1 if state.turn + 1 < state.rules.players else 0",
        ),
    ),
    "the end by a sum": (
        ("bella.shipped.moving", SMALL),
        (
            "bella_bluemchen.turn.all_taken",
            "not any(face_up) and not any(face_down)",
            "sum(face_up) + sum(face_down) == 0",
        ),
    ),
}


def edited(name, old, new):
    """The function is looked up only now, so that renaming it fails no other test."""
    return changed(function_named(name), old, new)


def run(id, instance):
    proof = proof_named(id)
    proof.run(spec_of(proof), instance)


@pytest.mark.whole_scope
@pytest.mark.parametrize(("where", "change"), FAULTS.values(), ids=FAULTS)
def test_a_rare_fault_is_refuted_with_a_test_to_paste(where, change):
    id, instance, clause = where
    with edited(*change), pytest.raises(Counterexample, match=f"{id} fails .* {clause}") as found:
        run(id, instance)
    pasted = {}
    exec(found.value.test, pasted)
    assert found.value.test in str(found.value)
    pasted["test_the_counterexample"]()  # the library is right again
    # The test fails with an exception, which is pytest's own if an expected one is missing.
    with edited(*change), suppress(pytest.fail.Exception):
        assert isinstance(replay.run(pasted["test_the_counterexample"], (), {}), Exception)


@pytest.mark.whole_scope
@pytest.mark.parametrize(("where", "change"), HARMLESS.values(), ids=HARMLESS)
def test_a_harmless_rewrite_is_still_proved(where, change):
    before = function_named(change[0]).__code__
    with edited(*change):
        assert function_named(change[0]).__code__.co_code != before.co_code
        run(*where)


def test_what_is_not_modelled_is_no_proof():
    unmodelled = edited("kota_bunga.turn.next_in_trick", "len(hands)", "abs(len(hands))")
    message = r"the interpreter stops: .*abs> in \w+ \(<rewritten \d+>:\d+\)\. The subset of Python"
    with unmodelled, pytest.raises(Unproved, match=message):
        run("kota.shipped.passing", SMALL_TABLE)
