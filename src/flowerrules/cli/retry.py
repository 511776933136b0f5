"""Trying a refused turn again at a real table, once the hand that caused it has been corrected."""

from attrs import define, evolve

from flowerrules import kota_bunga as kota
from flowerrules.cli.correction import sheet_with_hand
from flowerrules.cli.terminal import echo_wrapped
from flowerrules.core.citations import Violation
from flowerrules.core.errors import FlowerRulesError
from flowerrules.kota_bunga import following, refusals
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet
from flowerrules.typed_input.moves import readings

_REASONS_ABOUT_A_HAND = {
    refusals.IN_OWN_HAND.reason,
    refusals.NOT_IN_HAND.reason,
    refusals.NOT_ADJACENT.reason,
}


@define
class Retry:
    """Remembers the line of a refused turn while a corrected hand may yet allow it."""

    words: Words
    refused_line: str | None = None
    line_to_retry: str | None = None  # the refused line, once the hand has been corrected

    def begin_turn(self) -> str | None:
        """Start afresh. Returns the line to try again, if there is one."""
        line = self.line_to_retry
        self.line_to_retry = None
        self.refused_line = None
        return line

    def handle_refusal(self, record: MatchOrSheet, line: str, violation: Violation | None) -> None:
        """If correcting the hand may help, remember ``line`` and offer the correction.

        ``violation`` is ``None`` if the line could not be read as a move at all.
        """
        sheet = sheet_with_hand(record)
        if sheet and _may_be_caused_by_hand(sheet, line, violation, self.words):
            self.refused_line = line
            offer = self.words.say(
                "If you gave a card or its place wrongly, type hand to correct it. The turns are "
                "kept, and this one is tried again."
            )
            echo_wrapped(offer)
        elif violation:
            # The player has tried another move, and so has given up the remembered one.
            self.forget_refusal()

    def forget_refusal(self) -> None:
        self.refused_line = None

    def schedule_refused_line(self) -> None:
        """Have the next :meth:`begin_turn` return the refused line, if there is one."""
        self.line_to_retry = self.refused_line


def _may_be_caused_by_hand(
    sheet: Scoresheet, line: str, violation: Violation | None, words: Words
) -> bool:
    """Whether a typing mistake in the scorekeeper's hand may be why ``line`` was refused."""
    if violation and violation.reason == refusals.PLAYED_BEFORE.reason:
        # The card that was played before may be a mistyped one, if it came from this hand.
        dealt = sheet.view_at(0).hand
        card = dict(violation.details)["card"]
        return str(card) in map(str, dealt)
    if violation and violation.reason in _REASONS_ABOUT_A_HAND:
        return True
    return _may_fit_other_cards(sheet, line, words, was_read_as_move=violation is not None)


def _may_fit_other_cards(
    sheet: Scoresheet, line: str, words: Words, *, was_read_as_move: bool
) -> bool:
    """Whether a short form such as ``77``, whose meaning depends on the hand, may fit another hand.

    The line is read again from the view of an onlooker, who knows no hand.
    """
    # Any dealt card may be mistyped, so none of them counts as out of play.
    out_of_play = sheet.view.out_of_play - frozenset(sheet.view_at(0).hand)
    onlooker = evolve(sheet.view, seat=None, hand=(), out_of_play=out_of_play)
    try:
        actions = [action for reading in readings(onlooker, line, words) for action in reading]
    except FlowerRulesError:
        return False
    plays = [action for action in actions if isinstance(action, kota.Play)]
    if not was_read_as_move:  # the line fits no cards of this hand, but it may fit other cards
        return bool(plays)
    # The line was read as an illegal play. With other cards, it may mean a legal one.
    return any(following.check(onlooker, play) is None for play in plays)
