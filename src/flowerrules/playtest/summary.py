"""From the counts of a playtest to its report."""

from flowerrules.playtest import estimates
from flowerrules.playtest.games import Plan, Tally
from flowerrules.playtest.lineup import warnings_for
from flowerrules.playtest.report import Meeting, Report


def summarise(plan: Plan, tally: Tally, interrupted: bool) -> Report:
    names = list(dict.fromkeys(plan.names))
    seats = plan.rules.players
    # The error rate is divided among the mean length, the bots' shares and the places' shares.
    bot_intervals = estimates.intervals_for_shares(len(names))
    place_intervals = estimates.intervals_for_shares(seats)
    intervals = 1 + bot_intervals + place_intervals
    z = estimates.critical_value(intervals)

    games_by_bot = None
    cross_table = None
    if plan.is_tournament:
        games_by_bot = {name: tally.games_by_bot[name] for name in names}
        cross_table = {name: _meetings(tally, name, names) for name in names}

    return Report(
        rules=plan.rules,
        bots=plan.names,
        seed=plan.seed,
        games=tally.games,
        interrupted=interrupted,
        by_bot={name: estimates.share(tally.wins_of(name), z) for name in names},
        by_place=tuple(estimates.share(tally.wins_of(place), z) for place in range(seats)),
        ties=tally.ties,
        unfinished=tally.games - tally.lengths.total(),
        lengths=dict(sorted(tally.lengths.items())),
        mean_length=estimates.mean(tally.deal_lengths, z),
        games_by_bot=games_by_bot,
        warnings=warnings_for(plan.rules, plan.bots),
        cross_table=cross_table,
        intervals=intervals,
    )


def _meetings(tally: Tally, bot: str, names: list[str]) -> dict[str, Meeting]:
    return {
        opponent: Meeting(
            games=tally.games_against[bot, opponent],
            wins=float(tally.wins_against[bot, opponent]),
        )
        for opponent in names
        if opponent != bot
    }
