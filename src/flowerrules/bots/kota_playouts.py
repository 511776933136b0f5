"""Playing Kota Bunga out, on the quick model of ``sets`` and ``turn_order``."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from math import fsum
from random import Random

from flowerrules import kota_bunga as kota
from flowerrules._games import Action
from flowerrules._games.payoffs import score_of_place
from flowerrules.bots.greedy import PASS_BONUS, most_sets_to_search
from flowerrules.bots.playouts import Outcome
from flowerrules.bots.sets import Hand, Move, Sets, pack, pool_of, sets_under
from flowerrules.bots.turn_order import turn_at
from flowerrules.core.draws import shuffled
from flowerrules.kota_bunga.positions import unseen_cards


class KotaPlayouts:
    def __init__(self, view: kota.View) -> None:
        self._view = view
        self._sets = sets_under(view.rules)
        self._hand = pack(view.hand)
        self._unseen = pack(unseen_cards(view))
        self._turn = turn_at(view)
        self._to_beat = self._sets.strength(view.trick[-1].cards) if view.trick else 0
        self._most_sets_to_search = most_sets_to_search(view.rules)
        self._moves: dict[Action, Move | None] = {
            action: self._sets.move(self._hand, action) if isinstance(action, kota.Play) else None
            for action in view.legal_actions
        }
        hidden_sizes = [0 if seat == view.seat else n for seat, n in enumerate(view.hand_sizes)]
        # For each seat, the start and end of its cards in the shuffled pile of unseen cards.
        self._hand_bounds = list(pairwise(accumulate(hidden_sizes, initial=0)))

    def play(self, actions: Iterable[Action], rng: Random) -> list[Outcome]:
        hands = self.likely_deal(rng)
        places = [self._play_out(hands.copy(), self._moves[action]) for action in actions]
        return [Outcome(place == 1, score_of_place(self._view.rules, place)) for place in places]

    def likely_deal(self, rng: Random) -> list[Hand]:
        """Deal the unseen cards twice, and keep the deal that gives the opponents the better hands.

        Players tend to keep the better part of a hand. At the very start of the game no opponent
        has had much choice, so one deal will do.
        """
        most_sets_in_earlier_tricks = len(self._view.out_of_play)  # a set has at least one card
        most_sets_played = most_sets_in_earlier_tricks + len(self._view.trick)
        is_start_of_game = most_sets_played <= 1
        if is_start_of_game:
            return self.deal(rng)
        deals = self.deal(rng), self.deal(rng)
        return min(deals, key=lambda hands: fsum(map(self._sets.burden, hands)))

    def deal(self, rng: Random) -> list[Hand]:
        """Each seat's hand, with the unseen cards dealt uniformly at random."""
        pile = bytes(shuffled(self._unseen, rng))
        hands = [pile[start:end] for start, end in self._hand_bounds]
        hands[self._turn.seat] = self._hand
        return hands

    def _play_out(self, hands: list[Hand], move: Move | None) -> int:
        """Our seat's place after this move, where ``None`` is a pass.

        If the game ends before our seat goes out, that counts as the last place.
        """
        turn = self._turn
        our_seat = turn.seat
        to_beat = self._to_beat
        next_place = len(self._view.finished) + 1  # the place of whoever goes out next
        last_place = len(hands)
        while True:
            if move is None:
                turn = turn.after_pass
            else:
                to_beat, rest = move
                hands[turn.seat] = rest
                if rest:
                    turn = turn.after_set
                elif turn.seat == our_seat:
                    return next_place
                else:
                    turn = turn.after_last_set
                    next_place += 1
                    if turn.is_over:
                        return last_place
            if turn.is_lead:
                to_beat = 0
            move, run_is_worth_seeking = _by_rule_of_thumb(
                self._sets, hands[turn.seat], to_beat, self._most_sets_to_search
            )
            if run_is_worth_seeking and next_place == 1:  # a run matters only for first place
                move = self._start_of_run(hands, turn.seat, to_beat) or move

    def _start_of_run(self, hands: list[Hand], seat: int, to_beat: int) -> Move | None:
        """The seat's first set, if it can go out by a run of sets that it knows are unbeatable."""
        others = hands[:seat] + hands[seat + 1 :]
        rivals_best = self._sets.strongest_in_pool(pool_of(b"".join(others)), max(map(len, others)))
        return self._sets.run_from(hands[seat], to_beat, rivals_best)


@lru_cache(maxsize=1 << 14)
def _by_rule_of_thumb(
    sets: Sets, hand: Hand, to_beat: int, most_sets_to_search: int
) -> tuple[Move | None, bool]:
    """The greedy bot's move, and whether it is worth looking for a run instead.

    The move is the one that leaves the least burden, or ``None`` for a pass.
    """
    moves = sets.moves_that_beat(hand, to_beat)
    if not moves:
        return None, False
    # This is Sets.burden, inlined for speed.
    burdens_after = [sets.burden_and_set_count(rest)[0] for _, rest in moves]
    least_burden_after = min(burdens_after)
    burden_now, set_count = sets.burden_and_set_count(hand)
    has_few_sets = set_count <= most_sets_to_search
    may_pass = to_beat > 0
    if may_pass and burden_now - PASS_BONUS < least_burden_after:
        return None, has_few_sets
    # If there is only one move, a run could only start with that same move.
    has_other_moves = len(moves) > 1
    return moves[burdens_after.index(least_burden_after)], has_few_sets and has_other_moves
