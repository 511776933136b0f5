"""``flowerrules demo``."""

import secrets
from random import Random

import click

from flowerrules._games import GAMES, EitherGame
from flowerrules._games.probes import probes
from flowerrules.bots import greedy_bot
from flowerrules.cli.narration import show_table, tell_steps
from flowerrules.cli.rule_flags import GAME_HELP, game_argument, make_rules, rules_options
from flowerrules.cli.terminal import filled, say
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import generator
from flowerrules.match import AnyMatch, EitherMatch, Match
from flowerrules.records.transcript.results import result

# The mistakes that teach most, best first.
_WITH_CARDS = ("not-higher", "too-few-cards", "no-shared-number")
_WITH_DICE = ("wrong-square", "wrong-square-either-way", "must-leave", "no-such-square")
_LESSONS = _WITH_CARDS + _WITH_DICE
_TABLE_EVERY = 6  # decisions


@click.command(epilog=GAME_HELP)
@game_argument(required=False)
@rules_options
@click.option("--seed", type=int, help="Play the same game again.")
def demo(game: EitherGame | None, seed: int | None, **options: object) -> None:
    """Narrate a whole game, with one refused move. Without GAME, one of each."""
    seed = secrets.randbelow(10_000) if seed is None else seed
    games = [game] if game else GAMES.values()
    for match in [Match.start(make_rules(g, options, lenient=not game), seed=seed) for g in games]:
        say(f"{match.game.NAME}, {len(match.names)} players (--seed {seed})", bold=True)
        _narrate(match, generator(seed, "demo", 0))
        say()


def _narrate(match: AnyMatch, rng: Random) -> None:
    show_table(match, match.to_act, is_first=True)
    told, decisions = 0, 0
    while True:
        tell_steps(match, told)
        told = len(match.history)
        if not isinstance(match.to_act, int) or told >= MAX_STEPS:
            break
        view = match.view(match.to_act)
        if decisions % _TABLE_EVERY == 1:
            show_table(match, match.to_act)
        if decisions == 1:
            _try_a_wrong_move(match, match.to_act, rng)
        match, decisions = match.play(greedy_bot(view, rng)), decisions + 1
    show_table(match, match.to_act)
    say(result(match), bold=True)


def _try_a_wrong_move(match: EitherMatch, seat: int, rng: Random) -> None:
    actions = probes(match.state, rng)
    refused = [(a, why) for a in actions if (why := match.game.check(match.state, a))]
    action, why = min(refused, key=lambda pair: (*_LESSONS, pair[1].reason).index(pair[1].reason))
    say(f"{match.names[seat]} tries {match.game.format_action(match.rules, action)}.")
    say(filled(f"Refused: {why} ({why.clause.source})", 2), colour="red")
