"""Another program as an engine. Whatever it does, asking ends in time and leaves no process.

A diagnosis waits for what it rests on: a line, the end of the output, an exit status or a number
of bytes. Only "hangs" rests on the clock, so a busy machine changes no other.
"""

import json
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from numbers import Real
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Condition, Thread
from typing import IO, TypeAlias

from flowerrules.bots.failures import USER_FAILURES
from flowerrules.core.arguments import as_ordered, brief_repr
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.records.converter import Json
from flowerrules.records.decoding import parse_json

Ask: TypeAlias = Callable[[Json], object]
EngineSpec: TypeAlias = Sequence[str | os.PathLike[str]] | Ask

_FLOOD = 1 << 19  # bytes; the longest right answer is fifty times shorter
_LOG_FLOOD = 1 << 26  # on standard error, for one request
_LAST_WORDS = 5  # seconds for the pipes to end, which a child that left the group can keep open


class Breakdown(Exception):
    """The engine gave no usable answer. That is never a refusal, and it ends the run."""

    def __init__(self, message: str, *, ran: bool = True) -> None:
        super().__init__(message)
        self.ran = ran


@contextmanager
def started(engine: EngineSpec, timeout: float) -> Iterator[Ask]:
    """A function that asks ``engine``, for as long as the block lasts."""
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not 0 < timeout < 1e10:
        raise InvalidSetupError(f"the timeout must be some seconds, not {brief_repr(timeout)}")
    if callable(engine):
        yield lambda request: _call(engine, request)
        return
    command = as_ordered(engine, "the engine's command", 10_000)
    if not command or not all(isinstance(word, str | bytes | os.PathLike) for word in command):
        raise InvalidSetupError(f"the engine's command must be words, not {brief_repr(command)}")
    process = Process(command, timeout)
    try:
        yield process.ask
    finally:
        process.stop()


def _call(engine: Ask, request: Json) -> object:
    try:
        return json.loads(json.dumps(engine(json.loads(json.dumps(request)))))
    except USER_FAILURES as error:
        raise Breakdown(f"the engine crashed: {error!r}") from error


class Process:
    """The engine's process, which starts with the first request.

    Threads start it, feed it and listen to it. So nothing that it does can block the caller, and no
    Ctrl-C can come between its start and our knowing of it.
    """

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self.requests: SimpleQueue[bytes] = SimpleQueue()  # an empty one closes its input
        self.changed, self.runner = Condition(), Thread(target=self._run, daemon=True)
        self.child: Popen[bytes] | None = None
        self.unstarted: Breakdown | None = None
        self.status: int | None = None
        self.asked, self.logged, self.spoke = 0, 0, False
        self.output, self.log, self.open = b"", b"", {"output", "log"}

    def ask(self, request: Json) -> object:
        """The engine's answer. Raises :class:`Breakdown` if there is none."""
        if not self.asked:
            self.runner.start()
        self.asked, self.logged = self.asked + 1, 0
        self.requests.put(json.dumps({"id": self.asked, **request}).encode() + b"\n")
        with self.changed:
            self._until(lambda: b"\n" in self.output or self._is_gone() or self._flood())
            if self.status is not None:
                self._until(lambda: not self.open, _LAST_WORDS)
            if b"\n" not in self.output:
                raise self.unstarted or self._flood() or self._silence()
            line, _, self.output = self.output.partition(b"\n")
        with suppress(InvalidRecordError):
            answer = parse_json(line.decode(errors="replace"))
            if isinstance(answer, dict) and answer.get("id") == self.asked:
                return answer
        # A stray line, or the start of a flood? Without input, all but a flood comes to an end.
        self.requests.put(b"")
        self._until(lambda: "output" not in self.open or self._is_gone() or self._flood())
        raise self._flood() or Breakdown(
            f'the engine printed nonsense: expected a JSON object with "id": {self.asked}, '
            f"not {brief_repr(line.decode(errors='replace'))}. Logs belong on standard error."
        )

    def stop(self) -> None:
        """End the engine, and whatever it started."""
        if self.runner.ident is None:
            return
        self.requests.put(b"")  # which tells a sound engine to end
        self._until(lambda: self.child or self.unstarted, 60)
        self._until(self._is_gone, 0.5)
        if self.child and self.status is None:
            self.child.kill()
        self.runner.join(60)

    def _until(self, happened: Callable[[], object], seconds: float | None = None) -> None:
        with self.changed:
            self.changed.wait_for(happened, min(seconds or self.timeout, 1e6))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.changed:
            yield
            self.changed.notify_all()

    def _run(self) -> None:
        try:  # in a session of its own, whatever it starts can be ended with it
            child = Popen(
                self.command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            cause = (
                f"{brief_repr(os.fsdecode(self.command[0]))}: {getattr(error, 'strerror', error)}"
            )
            with self._changing():
                self.unstarted = Breakdown(f"the engine could not be started: {cause}", ran=False)
            return
        with self._changing():
            self.child = child
        Thread(target=self._feed, args=[child.stdin], daemon=True).start()
        Thread(target=self._listen, args=[child.stdout, "output"], daemon=True).start()
        Thread(target=self._listen, args=[child.stderr, "log"], daemon=True).start()
        status = child.wait()
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        with self._changing():
            self.status = status

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # an engine that is gone shows by its exit status
            while request := self.requests.get():
                pipe.write(request)
                pipe.flush()

    def _listen(self, pipe: IO[bytes], name: str) -> None:
        with pipe:
            while data := os.read(pipe.fileno(), 1 << 16):
                with self._changing():
                    if name == "log":
                        self.log, self.logged = (self.log + data)[-2_000:], self.logged + len(data)
                    elif len(self.output) <= 2 * _FLOOD:
                        self.output, self.spoke = self.output + data, True
        with self._changing():
            self.open.remove(name)

    def _is_gone(self) -> bool:
        return self.status is not None or self.unstarted is not None

    def _flood(self) -> Breakdown | None:
        if len(self.output) > _FLOOD:
            return Breakdown("the engine floods its output: a request takes one short line")
        if self.logged > _LOG_FLOOD:
            return Breakdown("the engine floods its standard error, and does not answer")
        return None

    def _silence(self) -> Breakdown:
        if self.status:
            cause = f"crashed with exit status {self.status}"
        elif self.status == 0 or "output" not in self.open:
            cause = "ended before it answered" if self.spoke else "said nothing and ended"
        else:
            cause = (
                "hangs: it has not answered in" if self.spoke else "said nothing, and hangs after"
            )
            cause += f" {self.timeout:g} seconds. Does it end each line and flush its output?"
        if log := self.log.decode(errors="replace").strip():
            cause += f"\nIts standard error ended with:\n{log}"
        return Breakdown(f"the engine {cause}", ran=self.spoke or self.status is None)
