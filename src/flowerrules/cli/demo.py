"""``flowerrules demo``."""

import secrets
from random import Random

import click

from flowerrules._games import GAMES, EitherGame
from flowerrules._games.probes import probes
from flowerrules.bots import greedy_bot
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import refusal, show_box, show_table, tell_steps
from flowerrules.cli.rule_flags import GAME_HELP, game_argument, make_rules, rules_options
from flowerrules.cli.terminal import echo, wrap_to_terminal
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import generator
from flowerrules.match import AnyMatch, EitherMatch, Match
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import fullest_view

# The mistakes that teach most, best first.
_WITH_CARDS = ("not-higher", "too-few-cards", "no-shared-number")
_WITH_DICE = ("wrong-square", "wrong-square-either-way", "must-leave", "no-such-square")
_LESSONS = _WITH_CARDS + _WITH_DICE
_TABLE_EVERY = 6  # decisions


@click.command(epilog=GAME_HELP)
@game_argument(required=False)
@rules_options
@click.option("--seed", type=int, help="Play the same game again.")
@language_option
def demo(game: EitherGame | None, seed: int | None, language: str, **options: object) -> None:
    """Narrate a whole game, with one refused move. Without GAME, one of each."""
    seed = secrets.randbelow(10_000) if seed is None else seed
    games = [game] if game else GAMES.values()
    for match in [Match.start(make_rules(g, options, lenient=not game), seed=seed) for g in games]:
        words, facts = Words(match.names, {}, language), {"game": match.game.NAME, "seed": seed}
        title = words.say(
            "{game}, {count} players (--seed {seed})", count=len(match.names), **facts
        )
        echo(title, bold=True)
        show_box(match.rules, words)
        _narrate(match, words, generator(seed, "demo", 0))
        echo()


def _narrate(match: AnyMatch, words: Words, rng: Random) -> None:
    show_table(fullest_view(match), words, is_first=True)
    told, decisions = 0, 0
    while True:
        tell_steps(match, words, told)
        told = len(match.history)
        if not isinstance(match.to_act, int) or told >= MAX_STEPS:
            break
        view = match.view(match.to_act)
        if decisions % _TABLE_EVERY == 1:
            show_table(view, words)
        if decisions == 1:
            _try_a_wrong_move(match, match.to_act, words, rng)
        match, decisions = match.play(greedy_bot(view, rng)), decisions + 1
    show_table(fullest_view(match), words)
    echo(describe_standing(fullest_view(match), words), bold=True)


def _try_a_wrong_move(match: EitherMatch, seat: int, words: Words, rng: Random) -> None:
    actions = probes(match.state, rng)
    refused = [(a, why) for a in actions if (why := match.game.check(match.state, a))]
    action, why = min(refused, key=lambda pair: (*_LESSONS, pair[1].reason).index(pair[1].reason))
    written = match.game.format_action(match.rules, action)
    echo(words.say("{name} tries {move}.", name=match.names[seat], move=written))
    refused_as = words.say("Refused: {why}", why=refusal(why, words))
    echo(wrap_to_terminal(f"{refused_as} ({why.clause.source})", 2), colour="red")
