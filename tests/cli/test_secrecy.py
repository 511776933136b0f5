"""What a command says of an unfinished save holds nothing that the asker may not see."""

from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from flowerrules import Match, to_json, to_transcript
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot
from tests.cli.helpers import run, unwrapped


def unfinished(rules, seed, steps, people=(0,)):
    names = [f"P{s}" if s in people else f"P{s} (greedy bot)" for s in range(rules.players)]
    match = Match.start(rules, seed=seed, names=names)
    for _ in range(steps):
        after = match.play(greedy_bot(match.view(match.to_act), Random(seed)))
        match = match if after.winners else after
    return match


def twin(match, seat, rng):
    """The same game, with the others' unplayed cards in other places."""
    hidden = [c for other, hand in enumerate(match.state.hands) if other != seat for c in hand]
    hidden = [card for card in hidden if card != kota.Card(1, 2)]  # it shows who opens
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    start = match.state_at(0)
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in start.hands)
    other = Match.from_state(evolve(start, hands=hands), names=match.names)
    for step in match.history:
        other = other.play(step.action)
    return other


def all_that_is_told(match, folder, *options):
    save = to_json(match)
    review = run("review", "-", "--json", folder / "review.json", *options, input=save)
    replay = run("replay", "-", "--svg", folder, *options, input=save)
    assert review.exit_code == 0
    assert replay.exit_code == 0
    return review.output, replay.output, {x.name: x.read_bytes() for x in folder.iterdir()}


@settings(max_examples=12, deadline=None)
@given(
    rules=st.builds(
        kota.Rules,
        st.integers(2, 4),
        hand_size=st.integers(4, 6),
        binding_passes=st.booleans(),
        play_on=st.booleans(),
    ),
    seed=st.integers(0, 10**6),
    steps=st.integers(2, 7),
    is_named=st.booleans(),
)
def test_cards_that_the_seat_cannot_see_change_nothing(
    tmp_path_factory, rules, seed, steps, is_named
):
    seat = seed % rules.players
    match = unfinished(rules, seed, steps, people=range(rules.players) if is_named else [seat])
    options = ["--seat", f"P{seat}"] if is_named else []
    one, other = (
        all_that_is_told(each, tmp_path_factory.mktemp("told"), *options)
        for each in (match, twin(match, seat, Random(seed)))
    )
    assert one == other


@pytest.mark.parametrize("people", [(0, 1), ()])
def test_without_just_one_person_a_review_asks_for_the_seat(people):
    match = unfinished(kota.Rules(2, hand_size=4), seed=1, steps=2, people=people)
    done = run("review", "-", input=to_json(match))
    assert done.exit_code == 2
    assert done.stdout == ""
    assert "say whose with --seat" in unwrapped(done.stderr)


def pictures(record, folder, *options):
    run("replay", "-", "--svg", folder, *options, input=record)
    return "".join(path.read_text(encoding="utf-8") for path in folder.iterdir())


def test_only_a_save_keeps_its_hands_out_of_the_pictures(tmp_path):
    match = unfinished(kota.Rules(2), seed=1, steps=2, people=(0, 1))
    held = [str(hand[0]) for hand in match.state.hands]
    for record, options, shown in (
        (to_json(match), [], [False, False]),
        (to_json(match), ["--seat", "p1"], [False, True]),
        (to_transcript(match), [], [True, True]),
    ):
        drawn = pictures(record, tmp_path / str(shown), *options)
        assert [card in drawn for card in held] == shown


def test_a_seat_without_pictures_is_refused():
    assert "add --svg" in run("replay", "-", "--seat", "A").stderr
