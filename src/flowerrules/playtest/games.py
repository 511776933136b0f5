"""Playing a batch of numbered deals. This is what a worker runs."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from time import perf_counter
from typing import NamedTuple, TypeAlias, cast

from attrs import define, field, fields, frozen

from flowerrules._games import Action, Rules, State, game_of
from flowerrules.bots import Bot
from flowerrules.bots.failures import USER_FAILURES, describe_failure
from flowerrules.core.actors import CHANCE
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.seeds import generator
from flowerrules.core.text.names import escape_controls
from flowerrules.match import AnyMatch, Match
from flowerrules.playtest.estimates import DealTotal, Sample
from flowerrules.playtest.seating import seating
from flowerrules.typed_input.transcript import to_transcript

# Whoever has a share of the wins: a bot's name, or a place in the turn order, counted from 0.
Contender: TypeAlias = str | int
_Wins: TypeAlias = dict[Contender, Fraction | int]  # a tie gives each winner a fraction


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
    """All that a worker needs to play any deal of a playtest."""

    rules: Rules
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    max_steps: int
    games: int

    @property
    def is_tournament(self) -> bool:
        return len(self.bots) > self.rules.players

    @property
    def games_per_deal(self) -> int:
        """Where the bots differ, each deal is played from every seat."""
        return self.rules.players if len(set(self.names)) > 1 else 1

    @property
    def deals(self) -> int:
        """How many deals there are. The last may be cut short."""
        return (self.games + self.games_per_deal - 1) // self.games_per_deal

    def game_numbers(self, deal: int) -> range:
        first = deal * self.games_per_deal
        return range(first, min(first + self.games_per_deal, self.games))


@define
class Tally:
    """The results of some deals.

    The counts are exact, so the sum of the tallies does not depend on how the deals were batched.
    A tally must not be changed once its batch is done, since an executor that caches results may
    return the same tally to several playtests.
    """

    deals: int = 0
    games: int = 0
    ties: int = 0
    games_by_bot: Counter[str] = field(factory=Counter)

    # The remaining fields count finished games only.

    # The number of games that had each length.
    lengths: Counter[int] = field(factory=Counter)
    # The number of deals that had each total length.
    deal_lengths: Counter[DealTotal] = field(factory=Counter)
    # The number of deals in which a contender had each total of wins.
    wins: Counter[tuple[Contender, DealTotal]] = field(factory=Counter)
    # For a bot and an opponent in a tournament: their games together, and the bot's wins in them.
    games_against: Counter[tuple[str, str]] = field(factory=Counter)
    wins_against: Counter[tuple[str, str]] = field(factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        names = [attribute.name for attribute in fields(Tally)]
        return Tally(**{name: getattr(self, name) + getattr(other, name) for name in names})

    def wins_of(self, contender: Contender) -> Sample:
        return {total: deals for (who, total), deals in self.wins.items() if who == contender}


class BatchResult(NamedTuple):
    tally: Tally
    seconds: float


class _GameResult(NamedTuple):
    winners: frozenset[int]  # there are none if the game is unfinished
    first_seat: int
    length: int  # in players' actions


def play_batch(plan: Plan, deals: range) -> BatchResult:
    began = perf_counter()
    tally = Tally(deals=len(deals))
    for deal in deals:
        _play_deal(plan, deal, tally)
    return BatchResult(tally, seconds=perf_counter() - began)


def _play_deal(plan: Plan, deal: int, tally: Tally) -> None:
    """Play each game of a deal, with the bots moving on by a seat, and count it in ``tally``."""
    seats = plan.rules.players
    order = seating(len(plan.bots), seats, plan.seed, deal)
    names = list(dict.fromkeys(plan.names[bot] for bot in order))
    places = range(seats)  # in the turn order
    wins: _Wins = dict.fromkeys([*names, *places], 0)
    lengths = []
    for shift, game_number in enumerate(plan.game_numbers(deal)):
        bot_by_seat = order[shift:] + order[:shift]
        result = _play_game(plan, game_number, bot_by_seat)
        tally.games += 1
        tally.games_by_bot.update(names)
        if not result.winners:
            continue
        lengths.append(result.length)
        part_of_win: Fraction | int = 1  # whole numbers are much faster than fractions
        if len(result.winners) > 1:
            tally.ties += 1
            part_of_win = Fraction(1, len(result.winners))
        for seat in result.winners:
            name = plan.names[bot_by_seat[seat]]
            place = (seat - result.first_seat) % seats
            wins[name] += part_of_win
            wins[place] += part_of_win
    if lengths:
        _count_deal_totals(tally, lengths, wins)
        if plan.is_tournament:
            _count_meetings(tally, names, len(lengths), wins)


def _count_deal_totals(tally: Tally, lengths: list[int], wins: _Wins) -> None:
    """Add the lengths and the wins of one deal's finished games to ``tally``."""
    finished = len(lengths)
    tally.lengths.update(lengths)
    tally.deal_lengths[DealTotal(sum(lengths), finished)] += 1
    for contender, total in wins.items():
        tally.wins[contender, DealTotal(total, finished)] += 1


def _count_meetings(tally: Tally, names: list[str], finished_games: int, wins: _Wins) -> None:
    """Add one deal of a tournament to ``tally``, for each bot against each other in that deal."""
    for name, opponent in permutations(names, 2):
        tally.games_against[name, opponent] += finished_games
        # A Counter is typed for whole numbers, but adds fractions as well.
        tally.wins_against[name, opponent] += wins[name]  # type: ignore[assignment]


def _play_game(plan: Plan, game_number: int, bot_by_seat: list[int]) -> _GameResult:
    game = game_of(plan.rules)
    deal = game_number // plan.games_per_deal
    # Two generators, so that a bot can neither foresee the dice nor change them.
    chance_rng = generator(plan.seed, "game", deal)
    bots_rng = generator(plan.seed, "bots", game_number)
    start = game.new_game(plan.rules, chance_rng)
    state = start
    actions: list[Action] = []
    first_seat = 0
    length = 0
    action: Action | None
    while len(actions) < plan.max_steps:
        actor = game.to_act(state)
        if actor is None:
            break
        if actor is CHANCE:
            action = game.sample_chance(state, chance_rng)
            state = game.apply(state, action)
        else:
            if length == 0:
                first_seat = actor
            length += 1
            bot = bot_by_seat[actor]
            action = None  # in case the bot raises
            try:
                action = plan.bots[bot](game.view(state, actor), bots_rng)
                state = game.apply(state, action)
            except USER_FAILURES as error:
                message = (
                    f"In game {game_number} of seed {plan.seed}, {plan.names[bot]} "
                    f"failed: {describe_failure(error)}"
                )
                transcript = _transcript_of_failure(start, actions, actor, action)
                raise BotError(escape_controls(message), transcript) from error
        actions.append(action)
    return _GameResult(game.winners(state), first_seat, length)


def _transcript_of_failure(start: State, actions: list[Action], seat: int, returned: object) -> str:
    """The game so far, and then what the bot at ``seat`` returned, if that is an action at all."""
    match: AnyMatch = Match.from_state(start, real_dice=True)
    for action in actions:
        match = match.play(action)
    transcript = to_transcript(match)
    with suppress(InvalidSetupError):
        illegal_move = match.game.format_action(match.rules, cast(Action, returned))
        transcript += f"{match.names[seat]}: {illegal_move}\n"
    return transcript
