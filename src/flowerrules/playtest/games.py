"""Playing a batch of numbered games. This is what a worker runs."""

from collections import Counter
from contextlib import suppress
from time import perf_counter
from traceback import extract_tb
from typing import Any

from attrs import field, frozen

from flowerrules.bots import Bot
from flowerrules.core.actors import CHANCE
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.failures import USER_FAILURES
from flowerrules.core.names import plain
from flowerrules.core.seeds import generator
from flowerrules.games import game_of
from flowerrules.match import Match, SomeMatch
from flowerrules.playtest.lineup import seating
from flowerrules.records import to_transcript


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


@frozen
class Tally:
    """Whole numbers only, so that the sum is the same however the games are divided up.

    Nothing changes one once it is made: an executor may hand the same one to several playtests.
    """

    games: int = 0
    lengths: Counter[int] = field(factory=Counter)  # of the finished games
    ties: int = 0
    # How often a bot's name, or a place in the turn order, had k of a game's n winners.
    wins: Counter[tuple[str | int, int, int]] = field(factory=Counter)
    sat: Counter[str] = field(factory=Counter)  # in how many games a bot's name had a seat

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            games=self.games + other.games,
            lengths=self.lengths + other.lengths,
            ties=self.ties + other.ties,
            wins=self.wins + other.wins,
            sat=self.sat + other.sat,
        )


def play_batch(plan: Plan, numbers: range) -> tuple[Tally, float]:
    """The results of these games, and the seconds that they took."""
    began, ties = perf_counter(), 0
    lengths: Counter[int] = Counter()
    wins: Counter[tuple[str | int, int, int]] = Counter()
    sat: Counter[str] = Counter()
    for number in numbers:
        seated = seating(len(plan.bots), plan.seed, number)[: plan.rules.players]
        sat.update({plan.names[bot] for bot in seated})
        winners, first, decisions = _play(plan, number, seated)
        if winners:
            lengths[decisions] += 1
            ties += len(winners) > 1
        keys: list[str | int] = [plan.names[seated[seat]] for seat in winners]
        keys += [(seat - first) % len(seated) for seat in winners]
        wins.update((key, keys.count(key), len(winners)) for key in set(keys))
    return Tally(len(numbers), lengths, ties, wins, sat), perf_counter() - began


def _play(plan: Plan, number: int, seated: list[int]) -> tuple[frozenset[int], int, int]:
    """The winners, who began, and the number of players' actions."""
    game = game_of(plan.rules)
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
                action = plan.bots[seated[seat]](game.view(state, seat), whims)
                state = game.apply(state, action)
            except USER_FAILURES as error:
                who = f"In game {number} of seed {plan.seed}, {plan.names[seated[seat]]}"
                message = f"{who} failed: {described(error)}"
                raise _bot_error(message, start, actions, seat, action) from error
        actions.append(action)
    return game.winners(state), first, decisions


def described(error: BaseException) -> str:
    """An error, with where it was raised unless it is a refusal of ours."""
    frame = extract_tb(error.__traceback__)[-1]
    where = "" if isinstance(error, FlowerRulesError) else f" ({frame.filename}:{frame.lineno})"
    return f"{type(error).__name__}: {error}{where}"


def _bot_error(message: str, start: Any, actions: list[Any], seat: int, wrong: Any) -> BotError:
    match: SomeMatch = Match.from_state(start, real_dice=True)
    for action in actions:
        match = match.play(action)
    transcript = to_transcript(match)
    with suppress(InvalidSetupError):  # it raised, or returned no action at all
        transcript += f"{match.names[seat]}: {match.game.format_action(match.rules, wrong)}\n"
    return BotError(plain(message), transcript)
