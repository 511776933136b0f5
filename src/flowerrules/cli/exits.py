"""How a command ends early: through bad input, Ctrl-C or another signal."""

import signal

import click

from flowerrules.core.text.names import escape_controls

_SIGNAL_BASE = 128  # shells report a process that a signal ended as this plus the signal's number
INTERRUPTED = _SIGNAL_BASE + signal.SIGINT  # the exit status after Ctrl-C


class Failure(click.ClickException):
    """An error that keeps a command from going on. The exit status is 2, as for a wrong option."""

    exit_code = 2

    def format_message(self) -> str:
        return escape_controls(self.message)


class SignalsAsCtrlC:
    """A context in which a kill or a closed terminal raises ``KeyboardInterrupt``, as Ctrl-C does.

    That lets a command end its child processes before it exits. Afterwards, ``exit_status`` is the
    status for the signal that arrived.

    Don't use it where a user's code runs in this process. Python handles a signal only between its
    own instructions, so a kill would no longer stop a bot that is stuck in C code.
    """

    exit_status = INTERRUPTED

    def __enter__(self) -> None:
        names = [name for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        numbers = [getattr(signal, name) for name in names]
        # A signal that is ignored, as under nohup, stays ignored.
        self._handled = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
        for number in self._handled:
            signal.signal(number, self._interrupt)

    def __exit__(self, *error: object) -> None:
        for number in self._handled:
            signal.signal(number, signal.SIG_DFL)

    def _interrupt(self, received: int, frame: object) -> None:
        for number in self._handled:  # a second signal must not cut the clean-up short
            signal.signal(number, signal.SIG_IGN)
        self.exit_status = _SIGNAL_BASE + received
        raise KeyboardInterrupt
