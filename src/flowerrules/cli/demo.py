"""``flowerrules demo``."""

import secrets
from random import Random

import click

from flowerrules._games import GAMES, EitherGame
from flowerrules._games.probes import probes
from flowerrules.bots import greedy_bot
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import describe_refusal, show_box, show_table, tell_steps
from flowerrules.cli.rule_flags import (
    GAME_HELP,
    game_argument,
    make_rules,
    rules_options,
)
from flowerrules.cli.terminal import echo, echo_wrapped
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import generator
from flowerrules.match import AnyMatch, EitherMatch, Match
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import fullest_view

# The reasons of the refusals that teach most, best first.
_CARD_REASONS = ("not-higher", "too-few-cards", "no-shared-number")
_DICE_REASONS = ("wrong-square", "wrong-square-either-way", "must-leave", "no-such-square")
_INSTRUCTIVE_REASONS = _CARD_REASONS + _DICE_REASONS
_DECISIONS_BETWEEN_TABLES = 6
_DECISIONS_BEFORE_WRONG_MOVE = 1  # after one decision, a card game has a set to beat


@click.command(epilog=GAME_HELP)
@game_argument(required=False)
@rules_options
@click.option("--seed", type=int, help="Play the same game again.")
@language_option
def demo(game: EitherGame | None, seed: int | None, language: str, **options: object) -> None:
    """Narrate a whole game, with one refused move. Without GAME, one of each."""
    seed = secrets.randbelow(10_000) if seed is None else seed
    games = [game] if game else GAMES.values()
    # All are set up first, so that a wrong option is reported before anything is narrated.
    all_rules = [make_rules(chosen, options, ignore_other_game=game is None) for chosen in games]
    for rules in all_rules:
        match = Match.start(rules, seed=seed)
        words = Words(match.names, labels={}, language=language)
        title = words.say(
            "{game}, {count} players (--seed {seed})",
            game=match.game.NAME,
            count=len(match.names),
            seed=seed,
        )
        echo(title, bold=True)
        show_box(match.rules, words)
        _narrate(match, words, generator(seed, "demo", 0))
        echo()


def _narrate(match: AnyMatch, words: Words, rng: Random) -> None:
    show_table(fullest_view(match), words, is_first=True)
    steps_narrated = 0
    decisions = 0
    next_table_at = _DECISIONS_BEFORE_WRONG_MOVE  # so that the reader sees why that move is wrong
    while True:
        tell_steps(match, words, steps_narrated)
        steps_narrated = len(match.history)
        if not isinstance(match.to_act, int) or steps_narrated >= MAX_STEPS:
            break
        view = match.view(match.to_act)
        if decisions == next_table_at:
            show_table(view, words)
            next_table_at += _DECISIONS_BETWEEN_TABLES
        if decisions == _DECISIONS_BEFORE_WRONG_MOVE:
            _try_a_wrong_move(match, match.to_act, words, rng)
        match = match.play(greedy_bot(view, rng))
        decisions += 1
    show_table(fullest_view(match), words)
    echo(describe_standing(fullest_view(match), words), bold=True)


def _try_a_wrong_move(match: EitherMatch, seat: int, words: Words, rng: Random) -> None:
    violations = {}
    for action in probes(match.state, rng):
        if violation := match.game.check(match.state, action):
            violations[action] = violation
    action = min(violations, key=lambda action: _reason_rank(violations[action].reason))
    violation = violations[action]
    move = match.game.format_action(match.rules, action)
    echo(words.say("{name} tries {move}.", name=match.names[seat], move=move))
    refusal = words.say("Refused: {why}", why=describe_refusal(violation, words))
    echo_wrapped(f"{refusal} ({violation.clause.source})", indent=2, colour="red")


def _reason_rank(reason: str) -> int:
    if reason in _INSTRUCTIVE_REASONS:
        return _INSTRUCTIVE_REASONS.index(reason)
    return len(_INSTRUCTIVE_REASONS)
