import pickle

import attrs
import pytest

import flowerrules
from flowerrules import CHANCE, FlowerRulesError, IllegalActionError, Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import find_game
from tests.helpers import AWKWARD_NAMES, played_on, raises


@pytest.mark.parametrize("game", [kota, bella])
def test_every_value_is_frozen_hashable_and_picklable(game):
    match = played_on(Match.start(game.Rules(3), seed=1))
    middle = match.state_at(9)
    values = [match.rules, middle, game.view(middle, 0), game.check(middle, None, seat=None)]
    for step in match.history:
        values += [step, step.action, *step.events, step.events[0].clause]
    for value in values:
        twin = pickle.loads(pickle.dumps(value))
        assert (twin, hash(twin)) == (value, hash(value))
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.anything = 1


def test_errors_share_a_root_and_pickle():
    with pytest.raises(IllegalActionError) as raised:
        Match.start(kota.Rules(2), seed=1).play("pass")
    for error in (
        raised.value,
        flowerrules.InvalidSetupError("a"),
        flowerrules.InvalidRecordError("b"),
    ):
        twin = pickle.loads(pickle.dumps(error))
        assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
        assert isinstance(error, FlowerRulesError)
    assert issubclass(FlowerRulesError, ValueError)
    assert raised.value.clause == flowerrules.clause("kota.lead.must-play")
    assert pickle.loads(pickle.dumps(CHANCE)) is CHANCE


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "is empty"),
        (" \u200d", "is empty"),
        ("ZOË", "is named twice"),
        ("x" * 65, "the limit is 64 characters"),
        *((f"a{c}b", "has a control character") for c in "\n\t\x1b\x85\u202e\u2028\ud800\uffff"),
        (7, "is not text"),
    ],
    ids=ascii,
)
def test_a_name_that_cannot_be_shown_is_refused(name, cause):
    with raises(cause):
        Match.start(kota.Rules(2), names=["Zoë", name])
    with raises(cause):
        bella.Rules(2, meadow=[("Zoë", 1), (name, 1)])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((f"ana{c}1234", "has a separator") for c in ",;:#\uff0c"),
        *((name, "single plain spaces") for name in (" a", "a  b", "a\xa0b")),
        ('"Ace"', "starts with a quotation mark"),
        ("Hand Solo", "starts with 'hand'"),
        ("Roll", "starts with 'roll'"),
    ],
    ids=ascii,
)
def test_a_name_that_no_transcript_can_carry_may_play_but_names_no_flower(name, cause):
    match = Match.start(kota.Rules(2), names=["Zoë", name])
    saved = flowerrules.to_json(match)
    assert (saved[:12], flowerrules.load_match(saved).names) == ('{"format":2,', ("Zoë", name))
    with raises(f"can't hold the name {name!r}, which", flowerrules.InvalidRecordError):
        flowerrules.to_transcript(match)
    assert (
        flowerrules.to_json(match.with_names("AB"[seat] for seat in (0, 1)))[:12] == '{"format":1,'
    )
    with raises(cause):
        bella.Rules(2, meadow=[("Zoë", 1), (name, 1)])


def test_any_other_name_is_kept_as_it_is():
    names = (*AWKWARD_NAMES, "Bella", "Hand", "Roller", "x" * 64, "👩\u200d🌾", 'Al "Ace" O\'Neil')
    assert Match.start(bella.Rules(len(names)), names=names).names == names


def test_clauses_and_games_are_found_by_name():
    assert flowerrules.clauses()[0].id == "kota.setup.players"
    with raises("did you mean 'kota.pass.binding'?"):
        flowerrules.clause("kota.pass.bind")
    for name in ("bella", "Bella Blümchen", "BELLA-BLUEMCHEN", "bella_blumchen"):
        assert find_game(name) is bella
    with raises("there is no game 'chess'; choose kota-bunga or bella-bluemchen"):
        find_game("chess")
