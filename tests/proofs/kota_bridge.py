"""Where the library's Kota Bunga is held against the specification."""

from itertools import combinations, permutations, product
from random import Random

from flowerrules import kota_bunga as kota
from tests.proofs.bridge import COMPARED, built, machine_states
from tests.proofs.checks import (
    EXHAUSTIVE,
    RANDOM,
    LibraryFault,
    SpecFault,
    agree,
    check,
    checks_in,
    require,
)
from tests.proofs.kota_induction import accounted, sound
from tests.proofs.kota_model import CARDS, KotaBridge, models
from tests.proofs.kota_spec import NUMBERS, PLAYERS, Card

LIBRARY = "flowerrules.kota_bunga"
PLAY_CLAUSES = (
    "hand.order hand.either-number hand.gap-closes set.from-hand set.adjacent set.same-number "
    "set.worth set.lone-card beat.more-cards beat.higher-number turn.order opening.card "
    "lead.any-set lead.must-play trick.follow pass.free pass.binding trick.won end.first-out"
)
TRIED = range(13)
DEALS, GAMES = 30, 4
SETS = [(card,) for card in CARDS] + [
    cards
    for n in NUMBERS
    for size in range(2, len(NUMBERS))
    for cards in combinations([card for card in CARDS if n in card], size)
]
VALUES = list(product(range(1, len(NUMBERS)), NUMBERS))
SIX = [card for card in CARDS if card.high <= 4]


def real(cards):
    return tuple(kota.Card(*card) for card in cards)


def cut(cards, players):
    size = len(cards) // players
    return [cards[p * size : (p + 1) * size] for p in range(players)]


@check(
    "kota.bridge.decks",
    EXHAUSTIVE,
    statement="The library and the specification allow the same cards and numbers of players, "
    "and have the same four decks.",
    clauses="setup.players setup.cards setup.deck",
    scope=f"numbers on a card, and numbers of players, from {TRIED[0]} to {TRIED[-1]}",
    planted=[
        SpecFault("specification: four play without 8/10", "card.low != 9", "card != (8, 10)"),
        LibraryFault("library: 1/2 is missing", f"{LIBRARY}.setup.ALL_CARDS", real(CARDS[1:])),
    ],
)
def decks(spec):
    for a, b in product(TRIED, repeat=2):
        card, model = built(kota.Card, a, b), Card(*sorted((a, b)))
        agree(card and (card.low, card.high), model if spec.is_card(model) else None)
    for n in TRIED:
        agree(built(kota.Rules, n) is not None, n in spec.PLAYERS, n)
    for n in spec.PLAYERS:
        deck = models(kota.deck(kota.Rules(n)))
        agree(sorted(deck), [card for card in CARDS if spec.in_deck(n, card)], n)
        agree(len(deck), n * spec.hand_size(n), n)
        agree(kota.Rules(n).opening_alone, False)


@check(
    "kota.bridge.deals",
    RANDOM,
    statement="new_game shuffles, and gives a start of the specification. from_hands accepts "
    "the same deals as the specification, and starts them alike.",
    clauses="setup.deal setup.shuffle opening.holder",
    scope=f"{DEALS} deals for each number of players, each also with a card doubled, dropped, "
    "moved to another hand, or swapped for 9/10",
    planted=[
        SpecFault("specification: 1/3 begins", "Card(1, 2)", "Card(1, 3)"),
        LibraryFault("library: 1/3 begins", f"{LIBRARY}.setup.OPENING_CARD", kota.Card(1, 3)),
        LibraryFault("library: no shuffle", f"{LIBRARY}.boundary.shuffled", lambda cards, _: cards),
    ],
)
def deals(spec):
    bridge, rng = KotaBridge(spec), Random(0)
    for n in spec.PLAYERS:
        states = [kota.new_game(kota.Rules(n, bool(i % 2)), rng) for i in range(DEALS)]
        agree(len({state.hands for state in states}), DEALS, "different deals")
        for state in states:
            agree(built(kota.from_hands, state.rules, state.hands), state)
            (card, *rest), second, *others = state.hands
            for first, gift in (
                ((card, *rest), ()),
                ((second[0], *rest), ()),
                (rest, ()),
                (rest, (card,)),
                ((kota.Card(9, 10), *rest), ()),
            ):
                dealt = (first, second + gift, *others)
                hands, found = tuple(map(models, dealt)), built(kota.from_hands, state.rules, dealt)
                even = all(len(hand) == spec.hand_size(n) for hand in hands)
                agree(bool(found), even and all(spec.dealt(n, hands, c) for c in CARDS), dealt)
                if found:
                    start = spec.start(spec.Rules(n, state.rules.opening_alone), hands)
                    agree(bridge.facts(bridge.model(found)), bridge.facts(start))


@check(
    "kota.bridge.worth",
    EXHAUSTIVE,
    statement="The library and the specification give every set the same worth, and agree on "
    "which cards are no set.",
    clauses="set.same-number set.worth set.lone-card hand.either-number",
    scope=f"all {len(SETS):,} sets, and every choice of two or three cards",
    planted=[
        SpecFault("specification: a lone card counts low", "(mark, card.high)", "(mark, card.low)"),
        LibraryFault(
            "library: a set is worth its highest number",
            f"{LIBRARY}.turn.worth",
            lambda cards: max(card.high for card in cards),
        ),
    ],
)
def worth(spec):
    for cards in (*SETS, *combinations(CARDS, 2), *combinations(CARDS, 3)):
        marked = [(True, card) for card in cards]
        agree(kota.worth(real(cards)), spec.worth(marked) if spec.is_set(marked) else None, cards)


@check(
    "kota.bridge.beats",
    EXHAUSTIVE,
    statement="The library and the specification agree on which set beats which.",
    clauses="beat.more-cards beat.higher-number",
    scope=f"all {len(VALUES) ** 2:,} pairs of (size, number) values",
    planted=[
        SpecFault("specification: a tie wins", "a.number > b.number", "a.number >= b.number"),
        LibraryFault(
            "library: size is ignored", f"{LIBRARY}.beats", lambda a, b: a.number > b.number
        ),
    ],
)
def beats(spec):
    def card_set(seat, size, number):
        return kota.CardSet(seat, real([card for card in CARDS if number in card][:size]), number)

    for a, b in product(VALUES, repeat=2):
        found = kota.beats(card_set(0, *a), card_set(1, *b))
        agree(found, spec.beats(spec.Set(0, *a), spec.Set(1, *b)), a, b)


def small_games(spec, players, deals):
    starts = []
    for cards, alone in product(deals, (False, True)):
        hands = cut(real(cards), players)
        holder = cards.index(spec.OPENER) // len(hands[0])
        starts.append(kota.position(kota.Rules(players, alone), hands, to_act=holder, opening=True))
    KotaBridge(spec).compare_whole_games(starts)


@check(
    "kota.bridge.two-hands-of-three",
    EXHAUSTIVE,
    statement=f"In every state of these small games, both sides agree on {COMPARED}.",
    clauses=PLAY_CLAUSES,
    scope=f"all {len(list(permutations(SIX)))} deals of the {len(SIX)} cards up to 3/4 into two "
    "hands; opening_alone on and off; every line of play",
    planted=[
        SpecFault("specification: a set may have a gap", "stretches == 1", "stretches <= 2"),
        LibraryFault("library: any set follows", f"{LIBRARY}.turn.beats", lambda *_: True),
    ],
)
def two_hands_of_three(spec):
    small_games(spec, 2, permutations(SIX))


@check(
    "kota.bridge.hands-of-two",
    EXHAUSTIVE,
    statement=f"In every state of these small games, both sides agree on {COMPARED}.",
    clauses=PLAY_CLAUSES,
    scope="three, four and five hands of two, cut from the deck's first cards in each of their "
    "rotations; opening_alone on and off; every line of play",
    planted=[
        SpecFault("specification: turns go counterclockwise", "(seat + k)", "(seat - k)"),
        LibraryFault(
            "library: a passer is not skipped",
            f"{LIBRARY}.turn.next_in_trick",
            lambda players, seat, passed: (seat + 1) % players,
        ),
    ],
)
def hands_of_two(spec):
    for n in (3, 4, 5):
        cards = CARDS[: 2 * n]
        small_games(spec, n, [cards[i:] + cards[:i] for i in range(len(cards))])


@check(
    "kota.bridge.full-games",
    RANDOM,
    statement=f"In the states of full games from the state machine, both sides agree on "
    f"{COMPARED}. Each state also meets the invariant of the proofs.",
    clauses=PLAY_CLAUSES,
    scope=f"{GAMES} games for each of {PLAYERS[0]} to {PLAYERS[-1]} players, with opening_alone "
    "on and off; a pass, each stretch of the hand, and empty, gapped, doubled and foreign "
    "selections",
    planted=[
        SpecFault("specification: the last passer leads", "If(won, s.top.seat,", "If(won, s.turn,"),
        LibraryFault(
            "library: cards need not be neighbours",
            f"{LIBRARY}.turn._check_set",
            lambda hand, cards: None,
        ),
    ],
)
def full_games(spec):
    bridge, longest = KotaBridge(spec), 0
    for n, alone in product(spec.PLAYERS, (False, True)):
        for state in machine_states("KotaMachine", kota.Rules(n, alone), GAMES):
            following, s = bridge.compare(state), bridge.model(state)
            agree(sound(spec, s) and all(accounted(spec, s, card) for card in CARDS), True, state)
            sizes = [len(after.trick[-1].cards) for after in following if after.trick]
            longest = max([longest, *sizes])
    bridge.require_every_verdict()
    require(longest >= 4, "no set of four could be played")


CHECKS = checks_in(globals())
