import json
import pickle
import re
from itertools import combinations, permutations
from random import Random

import pytest

from flowerrules import (
    IllegalActionError,
    InvalidRecordError,
    InvalidSetupError,
    Match,
    Scoresheet,
    from_data,
    load_match,
    load_scoresheet,
    to_data,
    to_json,
    to_transcript,
)
from flowerrules import kota_bunga as kota
from flowerrules.analysis import rate, review
from flowerrules.bots import search_bot
from tests.helpers import HOUSE_TABLES, cards, played_on, raises
from tests.typed_input.test_transcripts import GAMES

SMALL = kota.Rules(3, hand_size=2)  # 1/2 1/3 2/3 1/4 2/4 3/4


def sheet_of(match, seat):
    start = match.state_at(0)
    hand = None if seat is None else start.hands[seat]
    sheet = Scoresheet.start(
        match.rules, first=start.to_act, seat=seat, hand=hand, names=match.names
    )
    for step in match.history:
        sheet = sheet.play(step.action)
    return sheet


@pytest.mark.parametrize("seat", [None, 0, 1])
@pytest.mark.parametrize(
    "rules",
    [
        SMALL,
        kota.Rules(2, hand_size=3),
        kota.Rules(2, True, hand_size=3),
        kota.Rules(3, hand_size=2, binding_passes=False, play_on=True),
    ],
    ids=str,
)
def test_it_accepts_just_what_some_deal_allows(rules, seat):
    deck = kota.deck(rules)
    size = rules.hand_size
    named = [each for count in range(5) for each in combinations([*deck, kota.Card(1, 5)], count)]
    tried = [kota.Pass(), kota.Play(deck[1:2] * 2), *map(kota.Play, named)]
    by_view = {}
    walked = set()
    for order in permutations(deck):
        deal = kota.from_hands(rules, [order[at : at + size] for at in range(0, len(deck), size)])
        by_view.setdefault(kota.view(deal, seat), set()).add(deal)

    def walk(sheet, states):
        """``states`` is every deal, played on, that allows the whole history."""
        assert {kota.view(state, seat) for state in states} == {sheet.view}
        if (key := frozenset(states)) in walked:
            return
        walked.add(key)
        after = {}
        for state in states:
            for action in kota.legal_actions(state):
                after.setdefault(action, set()).add(kota.apply(state, action))
        for action in tried:
            if action in after:
                walk(sheet.play(action), after[action])
            else:
                with pytest.raises(IllegalActionError):
                    sheet.play(action)

    for view, states in list(by_view.items())[:: 1 if seat is None else 11]:
        walk(Scoresheet.start(rules, first=view.to_act, seat=seat, hand=view.hand or None), states)
    assert len(walked) > 20


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/3", "in-own-hand"),
        ("1/2", "played-before"),
        ("7/8", "not-in-deck"),
        ("1/4 2/4 3/4", "more-than-held"),
        ("1/4 2/3", "no-shared-number"),
        ("2/4 2/4", "named-twice"),
    ],
)
def test_another_players_wrong_set_is_refused_with_its_reason(text, reason):
    sheet = Scoresheet.start(SMALL, first=0, seat=0, hand=cards("1/2 1/3")).play("1/2")
    with pytest.raises(IllegalActionError) as raised:
        sheet.play(text)
    assert raised.value.violation.reason == reason


@pytest.mark.parametrize("rules", [kota.Rules(2), kota.Rules(5), *HOUSE_TABLES], ids=str)
@pytest.mark.parametrize("seat", [None, 1])
@pytest.mark.parametrize("moves", [0, 1, 7, 999])
def test_it_keeps_the_seats_view_and_reads_back(rules, seat, moves):
    match = played_on(Match.start(rules, seed=moves), moves=moves)
    sheet = sheet_of(match, seat)
    assert (sheet.view, sheet.history) == (match.view(seat), tuple(match.history))
    hidden = [hand for other, hand in enumerate(match.state.hands) if other != seat]
    assert sheet.unseen == tuple(sorted(card for hand in hidden for card in hand))
    assert load_scoresheet(to_json(sheet)) == load_scoresheet(to_transcript(sheet)) == sheet
    assert from_data(to_data(sheet), Scoresheet) == pickle.loads(pickle.dumps(sheet)) == sheet
    assert json.loads(to_json(sheet))["format"] == 3
    assert not moves or sheet.undo() == sheet_of(match.undo(), seat)


def verdict(load, text):
    try:
        record = load(text)
    except IllegalActionError as error:
        return error.where, error.violation
    return tuple(record.history)


@pytest.mark.parametrize("path", sorted(GAMES.glob("kota-*.txt")), ids=lambda path: path.name)
@pytest.mark.parametrize("keeper", "ABC-")
def test_a_transcript_has_the_same_verdict_without_the_other_hands(path, keeper):
    text = path.read_text(encoding="utf-8")
    hidden = re.sub(rf"(?m)^Hand [^{keeper}].*", "", text)
    assert hidden.count("Hand ") <= 1 < text.count("Hand ")
    assert verdict(load_scoresheet, hidden) == verdict(load_match, text)


HEADER = "Game: kota\nPlayers: A, B, C\nOptions: hand_size=2\n"


@pytest.mark.parametrize("lines", ["Hand A: 1/2 1/3\nB: 2/4", "Hand A: 1/4 1/3\nA: 1/4"])
def test_an_opener_whom_the_hand_contradicts_is_out_of_turn(lines):
    assert verdict(load_scoresheet, HEADER + lines)[1].reason == "not-your-turn"


@pytest.mark.parametrize(
    ("load", "lines", "cause"),
    [
        (load_scoresheet, "", "no line 'First: ...'"),
        (load_scoresheet, "Hand A: 1/2 1/3\nFirst: B", "line 5: whoever holds 1/2 is first"),
        (load_scoresheet, "Hand A: 1/2 1/3\nHand B: 2/3 2/4", "no line 'Hand C: ...'"),
        (load_scoresheet, "Hnad A: 1/2 1/3\nA: 1/2", "did you mean 'Hand A'?"),
        (load_scoresheet, "Hand A: 1/2 1/3\nHand B: 2/3 2/4\nHand C: 1/4 3/4", "use load_match"),
        (load_scoresheet, "Cards: Ben 1/4 2/3\nA: 1/2", "did you mean 'Hand NAME:'?"),
        (load_match, "Hand A: 1/2 1/3", "it lacks the hand of B"),
    ],
)
def test_a_header_that_does_not_say_enough_names_what_it_lacks(load, lines, cause):
    with raises(cause, InvalidRecordError):
        load(HEADER + lines)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"seat": 0}, "give both a seat and its hand"),
        ({"hand": cards("1/2 1/3")}, "give both a seat and its hand"),
        ({"seat": 0, "hand": cards("1/2")}, "this hand has 1 cards, not 2"),
        ({"seat": 0, "hand": cards("1/3 1/4")}, "this hand lacks it"),
        ({"seat": 1, "hand": cards("1/2 1/4")}, "this hand has it"),
    ],
)
def test_a_wrong_start_names_its_cause(given, cause):
    with raises(cause):
        Scoresheet.start(SMALL, first=0, **given)


def test_bots_and_analysis_say_of_it_what_they_say_of_the_match():
    match = played_on(Match.start(kota.Rules(3, hand_size=9), seed=2), moves=9)
    sheet = sheet_of(match, match.to_act)
    view = match.view(match.to_act)
    assert search_bot(sheet.view, Random(1)) == search_bot(view, Random(1))
    assert rate(sheet.view, Random(1), simulations=9) == rate(view, Random(1), simulations=9)
    assert review(sheet, simulations=9) == review(match, seat=match.to_act, simulations=9) != ()
    assert review(sheet_of(match, None)) == ()


def small_sheet(hand, first, *moves, players=3):
    rules = kota.Rules(players, hand_size=3)
    sheet = Scoresheet.start(rules, first=first, seat=0, hand=cards(hand))
    for move in moves:
        sheet = sheet.play(move)
    return sheet


@pytest.mark.parametrize("seed", range(20))
def test_a_corrected_hand_gives_the_scoresheet_of_the_true_one(seed):
    rng = Random(seed)
    match = Match.start(kota.Rules(3), seed=seed)
    for _ in range(8):
        match = match.play(rng.choice(match.legal_actions))
    true = sheet_of(match, 0)
    wrong = true.view.hand[0]
    stranger = true.unseen[0]
    dealt = true.view_at(0).hand
    slipped = true.with_hand(stranger if card == wrong else card for card in dealt)
    assert (stranger in slipped.view.hand, wrong in slipped.unseen) == (True, True)
    assert slipped.history == true.history
    mended = slipped.with_hand(dealt)
    assert (mended, mended.view, mended.undo().view) == (true, true.view, true.undo().view)


@pytest.mark.parametrize(
    ("hand", "where", "reason"),
    [
        ("1/4 3/5 2/4", "step 2", "not-adjacent"),
        ("1/4 2/3 3/5", "step 2", "no-shared-number"),
        ("1/4 2/4 2/5", "step 3", "in-own-hand"),
        ("1/4 2/4 1/2", "step 1", "in-own-hand"),
    ],
)
def test_a_corrected_hand_is_refused_with_the_step_that_no_longer_fits(hand, where, reason):
    sheet = small_sheet("1/4 2/4 3/5", 2, "1/2", "1/4 2/4", "1/5 2/5")
    with pytest.raises(IllegalActionError, match=f"^{where}: ") as refused:
        sheet.with_hand(cards(hand))
    assert refused.value.violation.reason == reason


def test_a_hand_that_has_opened_cannot_lose_the_opening_card():
    with pytest.raises(IllegalActionError, match=r"^step 1: 1/2 is not in your hand"):
        small_sheet("1/2 2/4 3/5", 0, "1/2").with_hand(cards("1/3 2/4 3/5"))


def test_before_the_first_step_the_opening_goes_with_its_card():
    with_it = cards("1/2 1/3 2/3")
    without = cards("1/4 1/3 2/3")
    assert small_sheet("1/4 1/3 2/3", 2).with_hand(with_it).view.to_act == 0
    assert small_sheet("2/4 1/3 2/3", 2).with_hand(without).view.to_act == 2
    assert small_sheet("1/2 1/3 2/3", 0, players=2).with_hand(without).view.to_act == 1
    with pytest.raises(InvalidSetupError, match="not known who holds it"):
        small_sheet("1/2 1/3 2/3", 0).with_hand(without)


def test_only_a_player_can_correct_a_hand_and_only_to_one_that_can_be_dealt():
    with pytest.raises(InvalidSetupError, match="an onlooker has no hand"):
        Scoresheet.start(SMALL, first=0).with_hand(cards("1/2 1/3"))
    with pytest.raises(InvalidSetupError, match="has 2 cards, not 3"):
        small_sheet("1/2 1/3 2/3", 0, "1/2").with_hand(cards("1/3 2/3"))


def test_a_wrong_card_that_was_played_gives_way_to_the_real_one():
    sheet = small_sheet("1/4 2/4 3/5", 2, "1/2", "1/4 2/4", "1/5 2/5")
    true = small_sheet("1/4 3/4 3/5", 2, "1/2", "1/4 3/4", "1/5 2/5")
    assert sheet.with_hand(cards("1/4 3/4 3/5")) == true


def test_a_wrong_card_in_the_opening_set_gives_way_too():
    sheet = small_sheet("1/2 2/5 3/4", 0, "1/2 2/5", "pass")
    true = small_sheet("1/2 2/3 3/4", 0, "1/2 2/3", "pass")
    assert sheet.with_hand(cards("1/2 2/3 3/4")) == true
    with pytest.raises(IllegalActionError, match=r"^step 1: ") as refused:
        sheet.with_hand(cards("1/2 3/5 3/4"))
    assert refused.value.violation.reason == "no-shared-number"
