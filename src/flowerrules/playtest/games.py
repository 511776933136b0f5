"""Playing a batch of numbered games. This is what a worker runs."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import perf_counter
from traceback import extract_tb
from typing import Any, TypeAlias

from attrs import define, field, frozen

from flowerrules.core.actors import CHANCE
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.names import plain
from flowerrules.core.seeds import generator
from flowerrules.games import game_of
from flowerrules.match import AnyMatch, Match
from flowerrules.records import to_transcript

Bot: TypeAlias = Callable[[Any, Random], Any]


class BotError(FlowerRulesError):
    """A bot raised an exception, or returned something that is not a legal action."""

    transcript: str
    """The game up to that moment, and the illegal move if there was one."""

    def __init__(self, message: str, transcript: str) -> None:
        super().__init__(message, transcript)  # pickle rebuilds an error from these
        self.transcript = transcript

    def __str__(self) -> str:
        return f"{self.args[0]}\n\n{self.transcript}"


@frozen
class Plan:
    rules: Any
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    max_steps: int


@define
class Tally:
    """Whole numbers only, so that the sum is the same however the games are divided up."""

    games: int = 0
    lengths: Counter[int] = field(factory=Counter)  # of the finished games
    ties: int = 0
    # How often a bot's name, or a place in the turn order, had k of a game's n winners.
    wins: Counter[tuple[str | int, int, int]] = field(factory=Counter)

    def add(self, other: "Tally") -> None:
        self.games, self.ties = self.games + other.games, self.ties + other.ties
        self.lengths.update(other.lengths)
        self.wins.update(other.wins)


def play_batch(plan: Plan, numbers: range) -> tuple[Tally, float]:
    """The results of these games, and the seconds that they took."""
    tally, began, players = Tally(games=len(numbers)), perf_counter(), len(plan.bots)
    for number in numbers:
        winners, first, decisions = _play(plan, number)
        if winners:
            tally.lengths[decisions] += 1
            tally.ties += len(winners) > 1
        keys: list[str | int] = [plan.names[(seat + number) % players] for seat in winners]
        keys += [(seat - first) % players for seat in winners]
        for key in set(keys):
            tally.wins[key, keys.count(key), len(winners)] += 1
    return tally, perf_counter() - began


def _play(plan: Plan, number: int) -> tuple[frozenset[int], int, int]:
    """The winners, who began, and the number of players' actions. Bots move on with each game."""
    game, players = game_of(plan.rules), len(plan.bots)
    # Two generators, so that a bot can neither foresee the dice nor change them.
    dice, whims = generator(plan.seed, "game", number), generator(plan.seed, "bots", number)
    state = start = game.new_game(plan.rules, dice)
    actions: list[Any] = []
    first = decisions = 0
    while len(actions) < plan.max_steps and (seat := game.to_act(state)) is not None:
        if seat is CHANCE:
            action = game.sample_chance(state, dice)
            state = game.apply(state, action)
        else:
            first, decisions, action = first if decisions else seat, decisions + 1, None
            try:
                action = plan.bots[(seat + number) % players](game.view(state, seat), whims)
                state = game.apply(state, action)
            except (Exception, SystemExit) as error:
                who = (
                    f"In game {number} of seed {plan.seed}, {plan.names[(seat + number) % players]}"
                )
                raise _bot_error(
                    f"{who} failed: {described(error)}", start, actions, seat, action
                ) from error
        actions.append(action)
    return game.winners(state), first, decisions


def described(error: BaseException) -> str:
    """An error, with where it was raised unless it is a refusal of ours."""
    frame = extract_tb(error.__traceback__)[-1]
    where = "" if isinstance(error, FlowerRulesError) else f" ({frame.filename}:{frame.lineno})"
    return f"{type(error).__name__}: {error}{where}"


def _bot_error(message: str, start: Any, actions: list[Any], seat: int, wrong: Any) -> BotError:
    match: AnyMatch = Match.from_state(start, real_dice=True)
    for action in actions:
        match = match.play(action)
    transcript = to_transcript(match)
    with suppress(InvalidSetupError):  # it raised, or returned no action at all
        transcript += f"{match.names[seat]}: {match.game.format_action(match.rules, wrong)}\n"
    return BotError(plain(message), transcript)
