"""The invariants of Kota Bunga.

They restate facts such as the deck and the turn order, so that a bug in the rules can't hide
itself. Each docstring is the invariant's statement, which the docs and the failure messages show.
"""

from itertools import islice, pairwise
from random import Random

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules.core.draws import pick, shuffled
from flowerrules.testing import kota_oracle
from flowerrules.testing.invariants import Run, agrees_with, invariant

KotaRun = Run[kota.Rules, kota.State, kota.View, kota.Action, kota.Event]

_OPENING_CARD = kota.Card(1, 2)
_HAND_SIZES = {2: 14, 3: 12, 4: 11, 5: 9}  # by number of players


def _deck(rules: kota.Rules) -> list[tuple[int, int]]:
    """The deck as pairs of numbers: just enough cards for the hands, from 1/2 upwards."""
    all_cards = [(low, high) for high in range(2, 11) for low in range(1, high)]
    hand_size = rules.hand_size or _HAND_SIZES[rules.players]
    return sorted(all_cards[: rules.players * hand_size])


def _clockwise_from(seat: int, players: int) -> list[int]:
    return [*range(seat + 1, players), *range(seat)]


def _holders_after(seat: int, state: kota.State) -> list[int]:
    return [other for other in _clockwise_from(seat, state.rules.players) if state.hands[other]]


def _passers(run: KotaRun) -> frozenset[int | None]:
    """Who counts as having passed after the latest action, if the trick were to go on."""
    if not _played(run):
        return run.before.passed | {run.before.to_act}
    return run.before.passed if run.state.rules.binding_passes else frozenset()


def _actor(run: KotaRun) -> int:
    """The seat that took the latest action.

    Faulty rules may accept an action after the end, when no seat is to act. That counts as seat 0
    here, and the invariant ``clockwise`` reports it.
    """
    return run.before.to_act or 0


def _played(run: KotaRun) -> tuple[kota.Card, ...]:
    return run.action.cards if isinstance(run.action, kota.Play) else ()


@invariant("kota.setup.deck", "kota.set.from-hand", "kota.house.hand-size")
def cards_conserved(run: KotaRun) -> bool:
    """The hands, the trick and the cards out of play hold each card of the deck once."""
    state = run.state
    piles = [*state.hands, *(played.cards for played in state.trick), state.out_of_play]
    deck = _deck(state.rules)
    return sorted((card.low, card.high) for pile in piles for card in pile) == deck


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
    for played in trick:
        on_every_card = set.intersection(*({card.low, card.high} for card in played.cards))
        if max(on_every_card, default=None) != played.number:
            return False
    return all(a < b for a, b in pairwise((len(played.cards), played.number) for played in trick))


@invariant("kota.beat.more-cards", "kota.beat.higher-number")
def strict_order(run: KotaRun) -> bool:
    """No set beats itself, no two beat each other, and beating is transitive."""
    plays = [a.cards for a in run.game.legal_actions(run.state) if isinstance(a, kota.Play)]
    sets = list(run.state.trick[-2:])
    if plays:
        some_plays = [pick(plays, run.rng) for _ in range(3)]
        sets += [kota.CardSet(0, cards, kota.worth(cards) or 0) for cards in some_plays]
    beating_pairs = {(a, b) for a in sets for b in sets if kota.beats(a, b)}
    is_asymmetric = all((b, a) not in beating_pairs for a, b in beating_pairs)
    is_transitive = all(
        (a, c) in beating_pairs for a, b in beating_pairs for c in sets if (b, c) in beating_pairs
    )
    return is_asymmetric and is_transitive


@invariant("kota.pass.binding", "kota.house.passes", needs_step=True)
def passer_stays_out(run: KotaRun) -> bool:
    """Whoever passes is not to act again in that trick or, if passes don't bind, on that set."""
    if not run.state.trick:
        return not run.state.passed
    return run.state.passed == _passers(run) and run.state.to_act not in _passers(run)


@invariant("kota.turn.order", needs_step=True)
def clockwise(run: KotaRun) -> bool:
    """Within a trick, the turn goes to the nearest seat clockwise with cards and no pass."""
    state = run.state
    actor = run.before.to_act
    if actor is None:  # an action was taken after the end
        return False
    if state.to_act is None or not state.trick:  # the action ended the game or the trick
        return True
    waiting = [seat for seat in _holders_after(actor, state) if seat not in state.passed]
    return [state.to_act] == waiting[:1]


@invariant("kota.trick.won", "kota.lead.must-play", "kota.house.play-on", needs_step=True)
def last_player_leads(run: KotaRun) -> bool:
    """A trick ends exactly when all the others with cards have passed. Its winner leads or, if
    they are out, the next player with cards.
    """
    before, state = run.before, run.state
    if _played(run):
        top_seat = _actor(run)  # the player of the trick's latest set
        trick_goes_on = bool(state.trick)
    elif before.trick:
        top_seat = before.trick[-1].seat
        trick_goes_on = state.trick == before.trick
    else:  # the leader passed
        return False
    others = _holders_after(top_seat, state)
    is_trick_won = _passers(run).issuperset(others) and not kota_oracle.is_over(state)
    if not is_trick_won:
        return trick_goes_on
    leader = top_seat if state.hands[top_seat] else others[0]
    return not state.trick and state.to_act == leader


@invariant("kota.opening.card", "kota.opening.holder", needs_step=True)
def opening_card(run: KotaRun) -> bool:
    """The first play holds 1/2 (with ``opening_alone``, nothing else), and ends the opening."""
    if run.state.opening:
        return False
    if run.steps != 1:
        return not run.before.opening
    cards = _played(run)
    if run.state.rules.opening_alone:
        is_opening_set = cards == (_OPENING_CARD,)
    else:
        is_opening_set = _OPENING_CARD in cards
    return run.before.opening and is_opening_set


@invariant("kota.end.first-out")
def one_winner(run: KotaRun) -> bool:
    """There is one winner exactly when the game is over: the first whose hand was empty."""
    state = run.state
    is_over = kota_oracle.is_over(state)
    empty_handed = [seat for seat, hand in enumerate(state.hands) if not hand]
    first_out = list(state.finished[:1]) or empty_handed  # only play_on fills in `finished`
    expected_winners = first_out if is_over else []
    has_stopped = run.game.to_act(state) is None
    return has_stopped == is_over and list(run.game.winners(state)) == expected_winners


@invariant("kota.house.play-on", "kota.end.first-out", needs_step=True)
def places_in_order(run: KotaRun) -> bool:
    """An emptied hand takes the best place left, and keeps it. With ``play_on`` the last player
    takes last place.
    """
    state = run.state
    places = list(run.game.places(run.before))
    actor = _actor(run)
    if not state.hands[actor]:
        places_taken = len(places) - places.count(None)
        places[actor] = places_taken + 1
    order = sorted((place, seat) for seat, place in enumerate(places) if place)
    finished = tuple(seat for _, seat in order) if state.rules.play_on else ()
    if state.finished != finished:
        return False
    if state.rules.play_on and places.count(None) == 1:
        places[places.index(None)] = len(places)
    return run.game.places(state) == run.game.view(state, None).places == tuple(places)


@invariant("kota.lead.must-play", "kota.pass.binding", "kota.end.first-out")
def ends_within_bound(run: KotaRun) -> bool:
    """Play can go on until the end. A published game of 2, 3, 4 or 5 players takes at most 53,
    100, 161 or 201 actions.
    """
    rules = run.state.rules
    # When the game ends, each loser still holds a card. Every other card makes at most one set.
    losers = 1 if rules.play_on else rules.players - 1
    most_sets = len(_deck(rules)) - losers
    # Each set but the last is followed by at most one pass of every other seat.
    most_passes = (most_sets - 1) * (rules.players - 1)
    can_go_on = bool(run.game.legal_actions(run.state) or run.game.winners(run.state))
    return can_go_on and run.steps <= most_sets + most_passes


@invariant("kota.view.public", needs_step=True)
def events_tell_all(run: KotaRun) -> bool:
    """A spectator's view and the events are enough to work out the spectator's next view."""
    seen = run.game.view(run.before, None)
    for event in run.game.events(run.before, run.action):
        seen = _view_after(seen, event)
    return seen == run.game.view(run.state, None)


def _view_after(seen: kota.View, event: kota.Event) -> kota.View:
    if isinstance(event, kota.GameWon):
        return evolve(seen, to_act=None, winners=event.seats)
    if isinstance(event, kota.TrickWon):
        gone = seen.out_of_play.union(*(played.cards for played in seen.trick))
        return evolve(seen, to_act=event.leader, trick=(), passed=frozenset(), out_of_play=gone)
    if isinstance(event, kota.Passed):
        seen = evolve(seen, passed=seen.passed | {event.seat})
    else:
        sizes = list(seen.hand_sizes)
        sizes[event.seat] -= len(event.cards)
        trick = (*seen.trick, kota.CardSet(event.seat, event.cards, event.number))
        seen = evolve(seen, hand_sizes=tuple(sizes), trick=trick, opening=False)
        next_place = len(seen.finished) + 1
        if event.place == next_place:  # under play_on, the set emptied the hand
            seen = evolve(seen, finished=(*seen.finished, event.seat))
        if not seen.rules.binding_passes:
            seen = evolve(seen, passed=frozenset())
    seats = _clockwise_from(event.seat, seen.rules.players)
    waiting = [seat for seat in seats if seen.hand_sizes[seat] and seat not in seen.passed]
    return evolve(seen, to_act=waiting[0] if waiting else None)


def lookalike(state: kota.State, seat: int | None, rng: Random) -> kota.State:
    """``state`` with everything that ``seat`` can't know dealt anew."""
    others = [other for other in range(state.rules.players) if other != seat]
    known = {_OPENING_CARD} if state.opening else set()  # whoever is to open holds 1/2
    hidden = [card for other in others for card in state.hands[other] if card not in known]
    pile = iter(shuffled(hidden, rng))
    hands = list(state.hands)
    for other in others:
        kept = [card for card in hands[other] if card in known]
        hands[other] = tuple(shuffled([*kept, *islice(pile, len(hands[other]) - len(kept))], rng))
    return evolve(state, hands=tuple(hands))


@invariant("kota.view.public")
def secrets_stay_secret(run: KotaRun) -> bool:
    """States that differ only in what a seat can't know give it equal views and refusals."""
    game, state = run.game, run.state
    seat = pick([None, *range(state.rules.players)], run.rng)
    action = pick(run.probes, run.rng)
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
