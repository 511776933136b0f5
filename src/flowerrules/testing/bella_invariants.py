"""The invariants of Bella Blümchen.

They use none of the rules' helper functions, so that a bug in a helper can't hide itself. Each
docstring is the invariant's statement, which the docs and the failure messages show.
"""

from fractions import Fraction

from attrs import evolve, fields_dict

from flowerrules import bella_bluemchen as bella
from flowerrules.core.actors import CHANCE
from flowerrules.core.draws import pick
from flowerrules.testing import bella_oracle
from flowerrules.testing.invariants import Run, agrees_with, invariant

BellaRun = Run[bella.Rules, bella.State, bella.View, bella.Action, bella.Event]
Step = bella.NextStep


def _added(counts: tuple[int, ...], square: int, amount: int) -> tuple[int, ...]:
    """``counts`` with ``amount`` added to the count of ``square``."""
    return tuple(count + amount if at == square else count for at, count in enumerate(counts))


@invariant("bella.setup.flowers", "bella.take.pile", "bella.reveal.face-down")
def flowers_conserved(run: BellaRun) -> bool:
    """Kind by kind, the flowers face down, face up and collected are those of the meadow."""
    state = run.state
    counts_by_kind = list(zip(state.face_down, state.face_up, *state.collected, strict=True))
    totals = [sum(counts) for counts in counts_by_kind]
    lowest_count = min(map(min, counts_by_kind))
    return lowest_count >= 0 and totals == [copies for _, copies in state.rules.meadow]


@invariant("bella.take.pile", needs_step=True)
def towers_never_shrink(run: BellaRun) -> bool:
    """No tower loses a flower, and only the tower of the player who moves Bella grows."""
    mover = run.before.turn if isinstance(run.action, bella.Move) else None
    towers = zip(run.before.collected, run.state.collected, strict=True)
    for seat, (old_tower, new_tower) in enumerate(towers):
        for was, now in zip(old_tower, new_tower, strict=True):
            if now < was or (now > was and seat != mover):
                return False
    return True


@invariant("bella.take.pile", "bella.take.miss", needs_step=True)
def only_reached_square_emptied(run: BellaRun) -> bool:
    """A move empties the square that Bella reaches and no other. Nothing else takes a flower."""
    was, now = run.before.face_up, run.state.face_up
    if isinstance(run.action, bella.Move):
        return now == _added(was, run.action.square, -was[run.action.square])
    return all(new >= old for old, new in zip(was, now, strict=True))


@invariant("bella.move.dots", "bella.move.free", "bella.variation.direction", needs_step=True)
def moves_by_the_dots(run: BellaRun) -> bool:
    """Bella moves only on a move, and then as the die and the options say."""
    before = run.before
    rules = run.state.rules
    reached = run.state.square
    if not isinstance(run.action, bella.Move):
        expected_face = run.action.face if isinstance(run.action, bella.Roll) else None
        return reached == before.square and run.state.face == expected_face
    if reached != run.action.square:
        return False
    if not isinstance(before.face, int):  # the die shows Bella
        return rules.may_stay or reached != before.square
    directions = (1, -1) if rules.either_direction else (1,)
    squares = len(rules.meadow)
    distances = [(direction * (reached - before.square)) % squares for direction in directions]
    return before.face % squares in distances


@invariant("bella.reveal.due", "bella.turn.steps", "bella.turn.order", needs_step=True)
def one_reveal_when_due(run: BellaRun) -> bool:
    """A turn is a roll, a move and, exactly when one is due, one reveal. Turns go clockwise."""
    before, state, action = run.before, run.state, run.action
    next_seat = (before.turn + 1) % state.rules.players
    is_next_turn = state.step is Step.ROLL and state.turn == next_seat
    is_same_turn = state.turn == before.turn
    if isinstance(action, bella.Reveal):
        one_turned = state.face_down == _added(before.face_down, action.square, -1)
        return before.step is Step.REVEAL and one_turned and is_next_turn
    if state.face_down != before.face_down:
        return False
    if isinstance(action, bella.Roll):
        return before.step is Step.ROLL and state.step is Step.MOVE and is_same_turn
    took_pile = before.face_up[action.square] != 0  # the action is a move
    is_reveal_due = any(before.face_down) and (took_pile or state.rules.reveal_after_miss)
    if is_reveal_due:
        return before.step is Step.MOVE and state.step is Step.REVEAL and is_same_turn
    return before.step is Step.MOVE and (is_next_turn or state.step is Step.OVER)


@invariant("bella.die.faces", "bella.reveal.face-down")
def odds_sum_to_one(run: BellaRun) -> bool:
    """Chance's odds sum to 1, and count every face or face-down tile once. A seat has no odds."""
    state = run.state
    odds = dict(run.game.chance_outcomes(state))
    if run.game.to_act(state) is not CHANCE:
        return not odds
    draws: list[bella.Action]  # equally likely: one for each face-down tile, or side of the die
    if state.step is Step.REVEAL:
        draws = []
        for square, count in enumerate(state.face_down):
            draws += [bella.Reveal(square)] * count
    else:
        draws = [bella.Roll(face) for face in state.rules.die]
    is_fair = odds == {draw: Fraction(draws.count(draw), len(draws)) for draw in set(draws)}
    return is_fair and sum(odds.values()) == 1 and run.game.sample_chance(state, run.rng) in odds


@invariant("bella.end.all-taken", "bella.end.highest-tower")
def highest_towers_win(run: BellaRun) -> bool:
    """The game is over exactly when all flowers are taken. Towers give the places and winners."""
    towers = [sum(flowers) for flowers in run.state.collected]
    is_over = sum(towers) == sum(copies for _, copies in run.state.rules.meadow)
    has_stopped = run.game.to_act(run.state) is None
    if has_stopped != is_over:
        return False
    tallest_first = sorted(towers, reverse=True)
    places = [tallest_first.index(own) + 1 if is_over else None for own in towers]
    if run.game.places(run.state) != tuple(places):
        return False
    highest = {seat for seat, own in enumerate(towers) if own == tallest_first[0]}
    return run.game.winners(run.state) == (highest if is_over else set())


@invariant("bella.turn.steps", needs_step=True)
def events_tell_all(run: BellaRun) -> bool:
    """A spectator's view and the events are enough to work out the spectator's next view."""
    seen = run.game.view(run.before, None)
    for event in run.game.events(run.before, run.action):
        seen = _view_after(seen, event)
    return seen == run.game.view(run.state, None)


def _view_after(seen: bella.View, event: bella.Event) -> bella.View:
    match event:
        case bella.Rolled(seat, face):
            return evolve(seen, face=face, step=Step.MOVE, to_act=seat)
        case bella.Moved(_, path):
            return evolve(seen, square=path[-1], face=None, to_act=CHANCE)
        case bella.Took(seat, square, count):
            towers = list(seen.collected)
            towers[seat] = _added(towers[seat], square, count)
            up = _added(seen.face_up, square, -count)
            seen = evolve(seen, face_up=up, collected=tuple(towers))
            return _reveal_or_next_turn(seen, wants_reveal=True)
        case bella.Missed():
            return _reveal_or_next_turn(seen, wants_reveal=seen.rules.reveal_after_miss)
        case bella.Revealed(square):
            up = _added(seen.face_up, square, 1)
            down = _added(seen.face_down, square, -1)
            seen = evolve(seen, face_up=up, face_down=down)
            return _reveal_or_next_turn(seen, wants_reveal=False)
        case bella.GameWon(seats):
            # The Took before this event has already passed the turn on.
            mover = (seen.turn - 1) % seen.rules.players
            return evolve(seen, step=Step.OVER, to_act=None, turn=mover, winners=seats)


def _reveal_or_next_turn(seen: bella.View, *, wants_reveal: bool) -> bella.View:
    if wants_reveal and any(seen.face_down):
        return evolve(seen, step=Step.REVEAL)
    next_seat = (seen.turn + 1) % seen.rules.players
    return evolve(seen, step=Step.ROLL, turn=next_seat)


@invariant("bella.view.public")
def nothing_is_secret(run: BellaRun) -> bool:
    """A view shows the whole state, so no two states differ only in what a seat can't know."""
    seat = pick([None, *range(run.state.rules.players)], run.rng)
    seen = run.game.view(run.state, seat)
    return all(getattr(seen, name) == getattr(run.state, name) for name in fields_dict(bella.State))


@invariant(
    "bella.turn.order",
    "bella.turn.steps",
    "bella.die.faces",
    "bella.move.dots",
    "bella.move.free",
    "bella.reveal.face-down",
    "bella.end.all-taken",
    "bella.variation.direction",
)
def legal_by_the_clauses(run: BellaRun) -> bool:
    """``legal_actions``, ``check`` and ``apply`` allow just what a second reading allows."""
    return agrees_with(bella_oracle, run)
