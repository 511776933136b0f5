"""A user's program. ``nox -s types`` checks it with ``mypy --strict`` against the built wheel."""

from random import Random
from typing import TypeVar, assert_type

import flowerrules
from flowerrules import (
    CHANCE,
    AnyMatch,
    BellaMatch,
    Chance,
    Game,
    KotaMatch,
    Match,
    Violation,
    render,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot

R = TypeVar("R")
S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")
E = TypeVar("E")


def play_out(game: Game[R, S, V, A, E], rules: R, rng: Random) -> S:
    state = game.new_game(rules, rng)
    while (actor := game.to_act(state)) is not None:
        if actor is CHANCE:
            state = game.apply(state, game.sample_chance(state, rng))
        else:
            state = game.apply(state, rng.choice(game.legal_actions(state)), seat=actor)
    return state


assert_type(play_out(kota, kota.Rules(4), Random(1)), kota.State)
assert_type(play_out(bella, bella.Rules(2, die=[1, bella.BELLA]), Random(1)), bella.State)

cards = Match.start(kota.Rules(players=3), seed=7).play("1/2")
assert_type(cards, KotaMatch)
assert_type(cards.view(0).hand[0].low, int)
assert_type(cards.history[-1].events, tuple[kota.Event, ...])
assert_type(cards.undo().to_act, int | Chance | None)
assert_type(cards.view(0).check(kota.Play([kota.Card(1, 2)])), Violation | None)
picture: str = render.svg(cards.view(None), names=cards.names)

dice: BellaMatch = Match.from_state(bella.new_game(bella.Rules(2), Random(1)), real_dice=True)
assert_type(dice.play(bella.Roll(3)).state.face, bella.Face | None)


def serve(match: AnyMatch, rng: Random) -> tuple[int | None, ...]:
    """One client for both games, with no cast."""
    while (seat := match.seat_to_act) is not None:
        view = match.view(seat)
        render.svg(view, names=match.names, interactive=True, language="de")
        match = (
            match.draw(seat=seat) if match.to_act is CHANCE else match.play(greedy_bot(view, rng))
        )
        for event in match.history[-1].events:
            sent = flowerrules.event_from_json(flowerrules.to_json(event), match.game)
            render.sentence(sent, match.rules, names=match.names)
    return match.with_names(match.names).view(None).places


serve(cards, Random(1))
serve(Match.start(bella.Rules(2), first=1, auto_chance=False), Random(1))
serve(flowerrules.load_match(flowerrules.to_json(cards)), Random(1))
cards.play(flowerrules.from_data(flowerrules.to_data(cards.legal_actions[0]), kota.Action))


def mistakes(either: AnyMatch) -> None:
    """Strict mode fails on an unused ignore, so each of these must be a type error."""
    cards.play(bella.Roll(1))  # type: ignore[arg-type]
    cards.play(flowerrules.from_data({}, bella.Action))  # type: ignore[arg-type]
    render.svg(cards)  # type: ignore[arg-type]
    print(either.view(0).winers)  # type: ignore[union-attr]
    print(flowerrules.Macth)  # type: ignore[attr-defined]
