"""``flowerrules demo``."""

import secrets
from random import Random
from textwrap import indent
from typing import Any

import click

from flowerrules import render
from flowerrules.bots import greedy_bot
from flowerrules.cli.options import GAME_HELP, game_argument, make_rules, rules_options
from flowerrules.cli.terminal import filled, say
from flowerrules.core.game import AnyGame
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import generator
from flowerrules.games import GAMES
from flowerrules.match import Match, SomeMatch
from flowerrules.probes import probes
from flowerrules.records.results import result
from flowerrules.render.narration import tell
from flowerrules.render.parts import writer

# The mistakes that teach most, best first.
_WITH_CARDS = ("not-higher", "too-few-cards", "no-shared-number")
_WITH_DICE = ("wrong-square", "wrong-square-either-way", "must-leave", "no-such-square")
_LESSONS = _WITH_CARDS + _WITH_DICE


@click.command(epilog=GAME_HELP)
@game_argument(required=False)
@rules_options
@click.option("--seed", type=int, help="Play the same game again.")
def demo(game: AnyGame | None, seed: int | None, **options: Any) -> None:
    """Narrate a whole game, with one refused move. Without GAME, one of each."""
    seed = secrets.randbelow(10_000) if seed is None else seed
    games = [game] if game else GAMES.values()
    for match in [Match.start(make_rules(g, options, lenient=not game), seed=seed) for g in games]:
        say(f"{match.game.NAME}, {len(match.names)} players (--seed {seed})", bold=True)
        _narrate(match, generator(seed, "demo", 0))
        say()


def _narrate(match: SomeMatch, rng: Random) -> None:
    _show_table(match, first=True)
    told, decisions = 0, 0
    while True:
        for step in match.history[told:]:
            say(tell(match, step))
        told = len(match.history)
        if not isinstance(match.to_act, int) or told >= MAX_STEPS:
            break
        view = match.view(match.to_act)
        if decisions == 1 or (decisions and writer(match.game).is_landmark(view, decisions)):
            _show_table(match)
        if decisions == 1:
            _try_a_wrong_move(match, match.to_act, rng)
        match, decisions = match.play(greedy_bot(view, rng)), decisions + 1
    _show_table(match)
    say(result(match), bold=True)


def _show_table(match: SomeMatch, *, first: bool = False) -> None:
    labels = {} if first else {"assumed": "", "house": ""}  # said once is enough
    table = render.text(match.view(match.to_act), names=match.names, labels=labels)
    say(f"\n{indent(table, '    ')}\n")


def _try_a_wrong_move(match: SomeMatch, seat: int, rng: Random) -> None:
    actions = probes(match.state, rng)
    refused = [(a, why) for a in actions if (why := match.game.check(match.state, a))]
    action, why = min(refused, key=lambda pair: (*_LESSONS, pair[1].reason).index(pair[1].reason))
    say(f"{match.names[seat]} tries {match.game.format_action(match.rules, action)}.")
    say(filled(f"Refused: {why} ({why.clause.source})", 2), colour="red")
