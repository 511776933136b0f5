"""What the end of a game is worth to each seat, for bots and for learning agents."""

from flowerrules._games import Rules, State, game_of


def is_for_places(rules: Rules) -> bool:
    """Whether the players play for every place, and not only to win."""
    return getattr(rules, "play_on", False)


def _shares_of_the_win(state: State) -> list[float]:
    winners = game_of(state).winners(state)
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(state.rules.players)]


def scores(state: State) -> list[float]:
    """Each seat's score, from 0 to 1. All scores are 0 until the end.

    Normally the winners share a score of 1. In a game for places, a seat's score is the fraction
    of its opponents that finished behind it.
    """
    game = game_of(state)
    if is_for_places(state.rules) and game.winners(state):
        # The game is over, so every seat has a place; ``or 0`` is for the type checker.
        return [score_of_place(state.rules, place or 0) for place in game.places(state)]
    return _shares_of_the_win(state)


def score_of_place(rules: Rules, place: int) -> float:
    """The score, from 0 to 1, of a seat that takes this place alone."""
    if is_for_places(rules):
        return (rules.players - place) / (rules.players - 1)
    return float(place == 1)


def average_score(rules: Rules) -> float:
    """The mean of :func:`scores` over the seats, which is the same in every finished game."""
    return 1 / 2 if is_for_places(rules) else 1 / rules.players


def rewards(state: State) -> list[float]:
    """Each seat's score less the average, so that they sum to 0. All are 0 until the end."""
    average = average_score(state.rules) if game_of(state).winners(state) else 0
    return [score - average for score in scores(state)]
