"""The invariants of Kota Bunga. Each works out what it expects without asking the rules."""

from itertools import combinations, islice, pairwise
from random import Random

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules.core.draws import pick, shuffled
from flowerrules.testing import kota_oracle
from flowerrules.testing.invariants import SHARED, Run, agrees_with, invariant

KotaRun = Run[kota.State]

_OPENER = kota.Card(1, 2)
_DECKS = {2: (8, 28), 3: (9, 36), 4: (10, 44), 5: (10, 45)}  # highest number, cards
_BOUNDS = {2: 53, 3: 100, 4: 161, 5: 201}


def _clockwise_from(seat: int, players: int) -> list[int]:
    return [*range(seat + 1, players), *range(seat)]


def _played(run: KotaRun) -> tuple[kota.Card, ...]:
    return run.action.cards if isinstance(run.action, kota.Play) else ()


@invariant("kota.setup.deck", "kota.set.from-hand")
def cards_conserved(run: KotaRun) -> bool:
    """The hands, the trick and the cards out of play hold each card of the deck once."""
    state = run.state
    places = [*state.hands, *(played.cards for played in state.trick), state.out_of_play]
    highest, count = _DECKS[state.rules.players]
    deck = list(combinations(range(1, highest + 1), 2))[:count]
    return sorted((card.low, card.high) for place in places for card in place) == deck


@invariant("kota.hand.order", "kota.hand.gap-closes", needs_step=True)
def hand_order(run: KotaRun) -> bool:
    """A hand loses the cards that it plays, and is otherwise as it was, in the same order."""
    gone = _played(run)
    kept = tuple(tuple(card for card in hand if card not in gone) for hand in run.before.hands)
    return run.state.hands == kept


@invariant(
    "kota.trick.follow",
    "kota.beat.more-cards",
    "kota.beat.higher-number",
    "kota.set.worth",
    "kota.set.lone-card",
)
def sets_rise(run: KotaRun) -> bool:
    """The sets of a trick rise strictly, by size and then by the highest number on all cards."""
    trick = run.state.trick
    shared = [set.intersection(*({c.low, c.high} for c in played.cards)) for played in trick]
    if [max(numbers, default=None) for numbers in shared] != [played.number for played in trick]:
        return False
    return all(a < b for a, b in pairwise((len(played.cards), played.number) for played in trick))


@invariant("kota.beat.more-cards", "kota.beat.higher-number")
def strict_order(run: KotaRun) -> bool:
    """No set beats itself, no two beat each other, and beating is transitive."""
    plays = [a.cards for a in run.game.legal_actions(run.state) if isinstance(a, kota.Play)]
    some = [pick(plays, run.rng) for _ in range(3 if plays else 0)]
    sets = [*run.state.trick[-2:], *(kota.CardSet(0, c, kota.worth(c) or 0) for c in some)]
    above = {(a, b) for a in sets for b in sets if kota.beats(a, b)}
    return all((b, a) not in above for a, b in above) and all(
        (a, c) in above for a, b in above for c in sets if (b, c) in above
    )


@invariant("kota.pass.binding", needs_step=True)
def passer_stays_out(run: KotaRun) -> bool:
    """Whoever passes is not to act again until the trick is over."""
    passers = run.before.passed | (set() if _played(run) else {run.before.to_act})
    if not run.state.trick:
        return not run.state.passed
    return run.state.passed == passers and run.state.to_act not in passers


@invariant("kota.turn.order", needs_step=True)
def clockwise(run: KotaRun) -> bool:
    """Within a trick, the turn goes to the nearest seat clockwise that has not passed."""
    state, actor = run.state, run.before.to_act
    if actor is None or state.to_act is None or not state.trick:
        return actor is not None
    waiting = [s for s in _clockwise_from(actor, state.rules.players) if s not in state.passed]
    return state.to_act == waiting[0]


@invariant("kota.trick.won", "kota.lead.must-play", needs_step=True)
def last_player_leads(run: KotaRun) -> bool:
    """A trick ends exactly when all but its latest player have passed, and that player leads."""
    before, state = run.before, run.state
    if _played(run) or not before.trick:
        return bool(_played(run) and state.trick)
    owner = before.trick[-1].seat
    if before.passed | {before.to_act} == set(_clockwise_from(owner, state.rules.players)):
        return not state.trick and state.to_act == owner
    return state.trick == before.trick


@invariant("kota.opening.card", "kota.opening.holder", needs_step=True)
def opening_card(run: KotaRun) -> bool:
    """The first play holds 1/2 (with ``opening_alone``, nothing else), and only it opens."""
    cards, alone = _played(run), run.state.rules.opening_alone
    fits = cards == (_OPENER,) if alone else _OPENER in cards
    first = run.steps == 1
    return (fits or not first) and run.before.opening == first and not run.state.opening


@invariant("kota.end.first-out")
def one_winner(run: KotaRun) -> bool:
    """There is one winner exactly when a hand is empty, and then nobody is to act."""
    empty = {seat for seat, hand in enumerate(run.state.hands) if not hand}
    over = run.game.to_act(run.state) is None
    return run.game.winners(run.state) == empty and len(empty) == int(over)


@invariant("kota.lead.must-play", "kota.pass.binding", "kota.end.first-out")
def ends_within_bound(run: KotaRun) -> bool:
    """Play can go on until the end, which takes at most 53, 100, 161 or 201 actions."""
    can_go_on = bool(run.game.legal_actions(run.state) or run.game.winners(run.state))
    return can_go_on and run.steps <= _BOUNDS[run.state.rules.players]


@invariant("kota.view.public", needs_step=True)
def events_tell_all(run: KotaRun) -> bool:
    """A spectator's view and the events are enough to work out the spectator's next view."""
    seen = run.game.view(run.before, None)
    for event in run.game.events(run.before, run.action):
        seen = _follow(seen, event)
    return bool(seen == run.game.view(run.state, None))


def _follow(seen: kota.View, event: kota.Event) -> kota.View:
    if isinstance(event, kota.GameWon):
        return evolve(seen, to_act=None, winners=event.seats)
    if isinstance(event, kota.TrickWon):
        gone = seen.out_of_play.union(*(played.cards for played in seen.trick))
        return evolve(seen, to_act=event.seat, trick=(), passed=frozenset(), out_of_play=gone)
    if isinstance(event, kota.Passed):
        seen = evolve(seen, passed=seen.passed | {event.seat})
    else:
        sizes = list(seen.hand_sizes)
        sizes[event.seat] -= len(event.cards)
        trick = (*seen.trick, kota.CardSet(event.seat, event.cards, event.number))
        seen = evolve(seen, hand_sizes=tuple(sizes), trick=trick, opening=False)
    waiting = [s for s in _clockwise_from(event.seat, seen.rules.players) if s not in seen.passed]
    return evolve(seen, to_act=waiting[0] if waiting else None)


def lookalike(state: kota.State, seat: int | None, rng: Random) -> kota.State:
    """``state`` with everything that ``seat`` can't know dealt anew."""
    others = [other for other in range(state.rules.players) if other != seat]
    known = {_OPENER} if state.opening else set()
    pile = iter(shuffled([c for s in others for c in state.hands[s] if c not in known], rng))
    hands = list(state.hands)
    for other in others:
        kept = [card for card in hands[other] if card in known]
        hands[other] = tuple(shuffled([*kept, *islice(pile, len(hands[other]) - len(kept))], rng))
    return evolve(state, hands=tuple(hands))


@invariant("kota.view.public")
def secrets_stay_secret(run: KotaRun) -> bool:
    """States that differ only in what a seat can't know give it equal views and refusals."""
    game, state = run.game, run.state
    seat, action = pick([None, *range(state.rules.players)], run.rng), pick(run.probes, run.rng)
    twin = lookalike(state, seat, run.rng)
    same_answer = game.check(twin, action, seat=seat) == game.check(state, action, seat=seat)
    return same_answer and game.view(twin, seat) == game.view(state, seat)


@invariant(
    "kota.hand.either-number",
    "kota.set.from-hand",
    "kota.set.adjacent",
    "kota.set.same-number",
    "kota.set.worth",
    "kota.beat.more-cards",
    "kota.beat.higher-number",
    "kota.set.lone-card",
    "kota.turn.order",
    "kota.opening.card",
    "kota.lead.any-set",
    "kota.lead.must-play",
    "kota.trick.follow",
    "kota.pass.free",
    "kota.pass.binding",
    "kota.end.first-out",
)
def legal_by_the_clauses(run: KotaRun) -> bool:
    """``legal_actions``, ``check`` and ``apply`` allow just what a second reading allows."""
    return agrees_with(kota_oracle, run)


INVARIANTS = (
    cards_conserved,
    hand_order,
    sets_rise,
    strict_order,
    passer_stays_out,
    clockwise,
    last_player_leads,
    opening_card,
    one_winner,
    ends_within_bound,
    events_tell_all,
    secrets_stay_secret,
    *SHARED,
    legal_by_the_clauses,
)
