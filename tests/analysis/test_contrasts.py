"""A reason against another move tells the two apart, and is true."""

from random import Random

import pytest

from flowerrules import Match, render
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.analysis import contrasts, rate, review
from flowerrules.analysis.kota_contrasts import Comparison
from flowerrules.bots import random_bot
from tests.analysis.endgames import deals_that_fit, endgames
from tests.analysis.test_true_advice import game
from tests.helpers import act, raises, table

NAMES = ["Ana", "Ben"]


def reason(state, action, instead_of, language="en"):
    game = kota if isinstance(state, kota.State) else bella
    ratings = rate(game.view(state, 0), Random(0), simulations=40)
    by_action = {rating.action: rating for rating in ratings}
    this, other = (by_action[act(state, text)] for text in (action, instead_of))
    return render.reason(this, instead_of=other, names=NAMES, language=language)


def rolled_bella(face_up, die):
    rules = bella.Rules(2, meadow=[(name, 9) for name in "abcd"], die=[bella.BELLA, *die])
    state = bella.position(rules, square=0, turn=0, face_up=face_up, collected=[[0] * 4] * 2)
    return bella.apply(state, bella.Roll(bella.BELLA))


STRONG_RIVAL = "5/8 6/8 4/8 1/6 2/6 3/6"


@pytest.mark.parametrize(
    ("state", "action", "instead_of", "sentence"),
    [
        (
            table("1/2 5/8 3/4 1/7", "5/6"),
            "5/8",
            "1/2",
            "The risk that Ben can go out next is 0%, but 100% after playing 1/2.",
        ),
        (
            table("1/7 3/4 2/7 1/5 2/3", STRONG_RIVAL, trick=[(1, "1/2")]),
            "3/4",
            "pass",
            "It joins 1/7 2/7, and leaves 3 sets to play, but passing leaves 4.",
        ),
        (
            table("1/7 2/7 3/4 1/5", STRONG_RIVAL),
            "1/7 2/7",
            "1/7",
            "It leaves 2 sets to play, but playing 1/7 leaves 3.",
        ),
        (
            table("1/7 2/7 3/7 4/5 1/2 3/4", "5/8 1/6 2/8 3/5"),
            "3/4",
            "1/7 2/7 3/7",
            "Unlike playing 1/7 2/7 3/7, it keeps three 7s to win the lead back.",
        ),
        (
            rolled_bella([0, 3, 0, 1], [1]),
            "move b",
            "move c",
            "It takes 3 flowers, but going to c takes none.",
        ),
        (
            rolled_bella([0, 0, 0, 2], [1, 1]),
            "move a",
            "move c",
            "Next, Ben reaches a pile with only 1 of 3 rolls, but with 3 after going to c.",
        ),
    ],
)
def test_it_names_the_fact_that_differs_most(state, action, instead_of, sentence):
    assert reason(state, action, instead_of) == sentence
    in_each_language = {reason(state, action, instead_of, each) for each in render.LANGUAGES}
    assert len(in_each_language) == len(render.LANGUAGES)


def test_two_moves_that_keep_the_same_set_and_need_as_many_plays_are_told_apart():
    match = game("kota-same-reason")
    view = kota.view(match.state_at(2), 1)
    best, *others = rate(view, Random(0))
    played = next(rating for rating in others if rating.action == match.history[2].action)
    assert "playing 1/4 4/6 4/7" in render.reason(best, instead_of=played)


@pytest.mark.parametrize("rules", [kota.Rules(2), kota.Rules(4), bella.Rules(3, True)], ids=str)
def test_no_mistake_has_the_same_reason_as_the_better_move(rules):
    match = Match.start(rules, seed=1)
    while match.to_act is not None:
        match = match.play(random_bot(match.view(match.to_act), Random(len(match.history))))
    mistakes = [verdict for verdict in review(match) if verdict.mistake]
    assert mistakes
    for verdict in mistakes:
        better = render.reason(verdict.best, instead_of=verdict.played)
        assert better != render.reason(verdict.played)
        assert better != render.reason(verdict.played, instead_of=verdict.best)


def test_the_risk_that_a_rival_goes_out_is_that_of_all_the_deals():
    checked = 0
    for state in endgames(kota.Rules(2), cards=7, count=300):
        seat, rival = state.to_act, 1 - state.to_act
        action, *others = kota.legal_actions(state)
        if len(state.hands[rival]) > 3 or not others:
            continue
        for _, fact in Comparison(kota.view(state, seat), action, others[-1]).advantages():
            if isinstance(fact, contrasts.Blocks):
                for choice, risk in ((action, fact.risk), (others[-1], fact.other_risk)):
                    after = [kota.apply(deal, choice) for deal in deals_that_fit(state, seat)]
                    goes_out = [kota.check(x, kota.Play(x.hands[rival])) is None for x in after]
                    assert risk == pytest.approx(sum(goes_out) / len(goes_out))
                    checked += 1
    assert checked > 10


def test_a_hint_is_explained_against_the_best_move_that_it_clearly_beats():
    ratings = rate(kota.view(table("1/5 4/8 2/7 7/8 3/6 3/5", "1/7"), 0), Random(0))
    beaten = next(each for each in ratings if each.chance.high < ratings[0].chance.low)
    assert render.hint(ratings) == render.rated_move(ratings[0], instead_of=beaten)
    assert render.hint(ratings[:1]) == render.rated_move(ratings[0])


def test_ratings_of_different_views_are_not_compared():
    one, other = (rate(kota.view(table(x, "5/6"), 0), Random(0))[0] for x in ("1/2", "3/4"))
    with raises("of the same view"):
        render.reason(one, instead_of=other)
