import pytest

from flowerrules import kota_bunga as kota
from tests.helpers import act, after, cards, legal, raises, refusal, table

OTHER = "5/8 6/8 7/8"


@pytest.mark.clause("kota.set.lone-card")
def test_a_lone_card_counts_high_whether_it_leads_or_follows():
    assert kota.worth(cards("3/7")) == 7
    led = after(table("1/6 1/2", "2/7 4/5"), "1/6")
    assert led.trick[-1].number == 6
    assert legal(led) == ["2/7", "pass"]


@pytest.mark.clause("kota.set.worth")
@pytest.mark.ruling("kota.ruling.worth")
def test_a_set_is_worth_its_shared_number_even_the_lower():
    assert kota.worth(cards("2/5 2/7")) == 2
    assert kota.worth(cards("1/7 2/7 7/8")) == 7
    assert after(table("2/7 2/8 1/2", OTHER), "2/7 2/8").trick[-1].number == 2


@pytest.mark.parametrize("text", ["", "1/2 1/2", "1/2 3/4", "1/2 1/3 1/3"])
def test_what_is_no_set_has_no_worth(text):
    assert kota.worth(cards(text)) is None


@pytest.mark.clause("kota.hand.either-number")
@pytest.mark.ruling("kota.ruling.rotation")
def test_each_card_turns_on_its_own():
    assert legal(table("1/4 4/7 2/7", OTHER)) == ["1/4", "4/7", "2/7", "1/4 4/7", "2/7 4/7"]


@pytest.mark.clause("kota.set.same-number")
@pytest.mark.ruling("kota.ruling.runs", "kota.ruling.chains")
@pytest.mark.parametrize("text", ["1/3 2/4 5/6", "1/2 1/3 2/3", "1/2 3/4", "1/2 1/3 1/4 2/4"])
def test_runs_and_chains_are_not_sets(text):
    expected = ("kota.set.same-number", "no-shared-number", {"cards": text})
    assert refusal(table(text, OTHER), text) == expected


@pytest.mark.clause("kota.set.adjacent")
@pytest.mark.ruling("kota.ruling.part-of-stretch")
def test_any_unbroken_part_of_a_stretch_is_a_set_but_the_ends_do_not_touch():
    state = table("1/4 1/2 1/3 5/6 1/7", OTHER)
    assert legal(state)[5:] == ["1/2 1/4", "1/2 1/3 1/4", "1/2 1/3"]
    for text, between in [("1/4 1/7", "1/2"), ("1/3 1/4", "1/2"), ("1/2 1/3 1/7", "5/6")]:
        details = {"cards": text, "between": between}
        assert refusal(state, text) == ("kota.set.adjacent", "not-adjacent", details)


@pytest.mark.clause("kota.set.from-hand")
def test_a_set_comes_from_the_players_own_hand():
    state = table("1/2 1/3", OTHER)
    clause = "kota.set.from-hand"
    assert refusal(state, "nothing") == (clause, "no-cards", {})
    assert refusal(state, "1/3 5/8") == (clause, "not-in-hand", {"card": "5/8"})
    assert refusal(state, "9/10") == (clause, "not-in-hand", {"card": "9/10"})
    assert refusal(state, "1/3 1/3") == (clause, "named-twice", {"card": "1/3"})
    assert refusal(after(state, "1/2", "pass"), "1/2")[0] == clause


@pytest.mark.clause("kota.hand.order", "kota.hand.gap-closes")
@pytest.mark.ruling("kota.ruling.gap")
def test_a_hand_keeps_its_order_and_the_gap_closes():
    state = after(table("6/7 1/4 2/3 1/2 3/4", OTHER), "2/3", "pass")
    assert state.hands == (cards("6/7 1/4 1/2 3/4"), cards(OTHER))
    assert "1/2 1/4" in legal(state)


@pytest.mark.clause("kota.beat.more-cards")
def test_more_cards_beat_fewer_whatever_the_numbers():
    state = table("1/2 1/3 1/4 7/8", "5/6", trick=[(1, "5/8 6/8")])
    assert legal(state) == ["1/2 1/3 1/4", "pass"]
    assert after(state, "1/2 1/3 1/4").trick[-1] == kota.CardSet(0, cards("1/2 1/3 1/4"), 1)
    low_pair = table("7/8 1/4", "5/6", trick=[(1, "1/2 1/3")])
    details = {"cards": "7/8", "size": 1, "table_size": 2}
    assert refusal(low_pair, "7/8") == ("kota.beat.more-cards", "too-few-cards", details)


@pytest.mark.clause("kota.beat.higher-number")
@pytest.mark.parametrize(
    ("top", "lower", "equal", "higher"),
    [("1/5", "3/4", "2/5", "1/6"), ("1/5 2/5", "4/7 4/8", "3/5 5/7", "1/6 2/6")],
)
def test_as_many_cards_need_a_strictly_higher_number(top, lower, equal, higher):
    for text, number in ((lower, 4), (equal, 5)):
        details = {"cards": text, "number": number, "table_number": 5}
        state = table(text, "1/2", trick=[(1, top)])
        assert refusal(state, text) == ("kota.beat.higher-number", "not-higher", details)
    state = table(higher, "1/2", trick=[(1, top)])
    assert legal(state) == [higher, "pass"]
    assert kota.check(state, act(state, higher)) is None


def test_a_refusal_teaches():
    state = table("3/7", "1/2", trick=[(1, "1/8")])
    assert str(kota.check(state, act(state, "3/7"))) == (
        "3/7 is worth 7, which does not beat the 8 on the table. Between sets of equal size, "
        "only a strictly higher number wins. [kota.beat.higher-number]"
    )


def test_refusals_are_tried_in_their_order():
    opening = table("1/2 3/4 5/6 1/7", OTHER, opening=True)
    assert refusal(opening, "3/4 1/7 7/8")[0] == "kota.set.from-hand"
    assert refusal(opening, "3/4 1/7")[0] == "kota.set.adjacent"
    assert refusal(opening, "3/4 5/6")[0] == "kota.set.same-number"


def test_a_play_keeps_its_cards_sorted_and_takes_only_cards():
    assert kota.Play(cards("2/7 2/5")) == kota.Play({kota.Card(5, 2), kota.Card(7, 2)})
    assert kota.Play(cards("2/7 2/5")).cards == cards("2/5 2/7")
    for given, cause in [
        ("1/2", "cards must be a list"),
        ([(1, 2)], "expected a Card, not (1, 2)"),
    ]:
        with raises(cause):
            kota.Play(given)
    with raises("too many cards: the limit is 45"):
        kota.Play(iter(lambda: kota.Card(1, 2), None))


def test_the_public_beats_compares_two_sets():
    low = kota.CardSet(0, cards("1/9"), 9)
    pair = kota.CardSet(1, cards("1/2 1/3"), 1)
    assert (kota.beats(pair, low), kota.beats(low, pair)) == (True, False)
