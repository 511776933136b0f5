"""A series of questions in which ``undo`` goes back by one."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from flowerrules.cli.keywords import Keyword, keyword_in
from flowerrules.cli.prompts import complain, read_line
from flowerrules.cli.terminal import echo, wrap_to_terminal
from flowerrules.core.errors import FlowerRulesError

T = TypeVar("T")


class _Undone(Exception):
    """``undo`` was typed in place of an answer."""


class Questions:
    """The answers so far to a series of questions.

    The caller writes the series as a function that calls :meth:`answer` for each question, and
    passes it to :meth:`run`. On ``undo``, the last answer is forgotten and the function runs again
    from its start. It passes silently over the questions that still have answers.
    """

    def __init__(self) -> None:
        self.answers: dict[str, object] = {}
        self.keys_used: list[str] = []  # the keys of the answers that this run has used, in order

    def run(self, ask_all: Callable[[], T]) -> T | None:
        """Return the result of ``ask_all``, or ``None`` on ``undo`` at its first question."""
        while True:
            self.keys_used = []
            with suppress(_Undone):
                return ask_all()
            if not self.keys_used:
                return None
            del self.answers[self.keys_used[-1]]

    def forget_last_answer(self) -> None:
        """Forget the last answer of the completed run, and any answers that it did not use."""
        self.answers = {key: self.answers[key] for key in self.keys_used[:-1]}

    def answer(self, key: str, question: str, read: Callable[[str], T]) -> T:
        """The answer that is known under ``key``, or else what ``read`` makes of a typed one."""
        if key not in self.answers:
            self.answers[key] = _ask_until_read(question, read)
        self.keys_used.append(key)
        return cast(T, self.answers[key])


def _ask_until_read(question: str, read: Callable[[str], T]) -> T:
    """Ask until ``read`` accepts a line.

    A line is tried as an answer before it is tried as a keyword, since ``q`` may stand for Quinn.
    """
    *first_lines, prompt = wrap_to_terminal(question).splitlines()
    while True:
        for text in first_lines:
            echo(text)
        line = read_line(prompt)
        try:
            return read(line)
        except FlowerRulesError as error:
            if keyword_in(line) is Keyword.UNDO:
                raise _Undone from None
            if keyword_in(line) is Keyword.QUIT:
                raise EOFError from None
            complain(str(error))
