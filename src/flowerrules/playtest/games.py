"""Playing a batch of numbered deals. This is what a worker runs."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from time import perf_counter
from typing import cast

from attrs import define, field, fields, frozen

from flowerrules._games import Action, Rules, State, game_of
from flowerrules.bots import Bot
from flowerrules.bots.failures import USER_FAILURES, describe_failure
from flowerrules.core.actors import CHANCE
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.seeds import generator
from flowerrules.core.text.names import escape_controls
from flowerrules.match import AnyMatch, Match
from flowerrules.playtest.seating import seating
from flowerrules.typed_input.transcript import to_transcript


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
    rules: Rules
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    max_steps: int
    games: int

    @property
    def games_a_deal(self) -> int:
        """Where the bots differ, each deal is played from every seat."""
        return self.rules.players if len(set(self.names)) > 1 else 1

    @property
    def deals(self) -> int:
        return -(-self.games // self.games_a_deal)


@define
class Tally:
    """Exact numbers only, so that the sum is the same however the deals are divided up.

    Nothing changes one once its batch is done: an executor may hand it to several playtests.
    """

    deals: int = 0
    games: int = 0
    ties: int = 0
    sat: Counter[str] = field(factory=Counter)  # in how many games a bot's name had a seat
    # The rest is of finished games. How many had each length:
    lengths: Counter[int] = field(factory=Counter)
    # How many deals had so many actions, in so many games:
    deal_lengths: Counter[tuple[Fraction | int, int]] = field(factory=Counter)
    # In how many deals a name, or a place in the turn order, had so many wins of so many games:
    wins: Counter[tuple[str | int, Fraction | int, int]] = field(factory=Counter)
    # For two names in a tournament, their games together and the first one's wins in them:
    met: Counter[tuple[str, str]] = field(factory=Counter)
    won_against: Counter[tuple[str, str]] = field(factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(Tally)))


def play_batch(plan: Plan, deals: range) -> tuple[Tally, float]:
    """The results of these deals, and the seconds that they took."""
    began, tally = perf_counter(), Tally(len(deals))
    for deal in deals:
        _play_deal(plan, deal, tally)
    return tally, perf_counter() - began


def _play_deal(plan: Plan, deal: int, tally: Tally) -> None:
    seats, size = plan.rules.players, plan.games_a_deal
    order = seating(len(plan.bots), seats, plan.seed, deal)
    names = list(dict.fromkeys(plan.names[bot] for bot in order))
    wins: dict[str | int, Fraction | int] = dict.fromkeys([*names, *range(seats)], 0)
    lengths = []
    for turn, number in enumerate(range(deal * size, min((deal + 1) * size, plan.games))):
        seated = order[turn:] + order[:turn]
        winners, first, decisions = _play(plan, number, seated)
        tally.games += 1
        tally.ties += len(winners) > 1
        tally.sat.update(names)
        lengths += [decisions] if winners else []
        for seat in winners:
            part = Fraction(1, len(winners)) if len(winners) > 1 else 1
            wins[plan.names[seated[seat]]] += part
            wins[(seat - first) % seats] += part
    if not lengths:
        return
    tally.lengths.update(lengths)
    tally.deal_lengths[sum(lengths), len(lengths)] += 1
    tally.wins.update((who, won, len(lengths)) for who, won in wins.items())
    for pair in permutations(names, 2) if len(plan.bots) > seats else ():
        tally.met[pair] += len(lengths)
        tally.won_against[pair] += wins[pair[0]]  # type: ignore[assignment]


def _play(plan: Plan, number: int, seated: list[int]) -> tuple[frozenset[int], int, int]:
    """The winners, who began, and the number of players' actions."""
    game = game_of(plan.rules)
    # Two generators, so that a bot can neither foresee the dice nor change them.
    dice = generator(plan.seed, "game", number // plan.games_a_deal)
    whims = generator(plan.seed, "bots", number)
    state = start = game.new_game(plan.rules, dice)
    actions: list[Action] = []
    first = decisions = 0
    action: Action | None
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
                message = f"{who} failed: {describe_failure(error)}"
                raise _bot_error(message, start, actions, seat, action) from error
        actions.append(action)
    return game.winners(state), first, decisions


def _bot_error(
    message: str, start: State, actions: list[Action], seat: int, wrong: object
) -> BotError:
    match: AnyMatch = Match.from_state(start, real_dice=True)
    for action in actions:
        match = match.play(action)
    transcript = to_transcript(match)
    with suppress(InvalidSetupError):  # it raised, or returned no action at all
        transcript += (
            f"{match.names[seat]}: {match.game.format_action(match.rules, cast(Action, wrong))}\n"
        )
    return BotError(escape_controls(message), transcript)
