"""Keeping the hands of people who share a keyboard from each other."""

from flowerrules.cli.line_editing import forget_typed_lines
from flowerrules.cli.terminal import can_clear_screen, clear_screen, echo_wrapped
from flowerrules.render.words import Words


class SharedScreen:
    """A screen that several people share, which shows only one person's hand at a time."""

    def __init__(self) -> None:
        self.shows_hand = False

    def warn_if_it_cannot_hide(self, words: Words) -> None:
        if not can_clear_screen():
            warning = words.say("This screen can't be cleared, so each hand stays visible.")
            echo_wrapped(warning)

    def begin_turn(self) -> None:
        forget_typed_lines()  # the last player may have typed cards at "Pass the keyboard"
        self.shows_hand = True

    def end_turn(self) -> bool:
        """Hide the hand and what its owner typed. Returns whether the screen was cleared."""
        if not self.shows_hand:
            return False
        self.shows_hand = False
        forget_typed_lines()
        clear_screen()
        return can_clear_screen()
