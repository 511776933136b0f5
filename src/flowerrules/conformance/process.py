"""Another program as an engine. Whatever that program does, each request ends in limited time.

When the engine gives no answer, a ``Breakdown`` says why. Each such diagnosis waits for evidence: a
line, the end of the output, an exit status or a number of bytes. Only the diagnosis that the engine
hangs comes from a timeout, so a busy machine changes no other one.
"""

import json
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Condition, Thread
from typing import IO

from flowerrules.conformance.breakdown import Breakdown
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.records.converter import Json
from flowerrules.records.decoding import parse_json

_STDOUT_FLOOD_BYTES = 1 << 19  # the longest right answer is fifty times shorter
_STDOUT_KEPT_BYTES = 2 * _STDOUT_FLOOD_BYTES  # the rest of a flood is dropped
_STDERR_FLOOD_BYTES = 1 << 26  # for one request
_STDERR_TAIL_BYTES = 2_000  # shown with a diagnosis
_CHUNK_BYTES = 1 << 16

# A process that the engine started in another process group survives it, and can keep the pipes
# open. So the wait for their end is limited.
_DRAIN_SECONDS = 5
_EXIT_SECONDS = 0.5  # for the engine to end by itself, before it is killed
_SYSTEM_SECONDS = 60  # for the system to start or kill a process
_LONGEST_WAIT_SECONDS = 1e6  # a lock refuses much longer ones

_CLOSE_STDIN = b""  # in place of a request


class Process:
    """The engine's process, which starts with the first request.

    Threads start it, write to it and read from it, so nothing that it does can block the caller.
    Ctrl-C interrupts only the main thread, so a started process is always recorded for ``stop``.
    """

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self.command = command
        self.timeout = timeout
        self.request_id = 0
        self.requests: SimpleQueue[bytes] = SimpleQueue()
        self.supervisor = Thread(target=self._supervise, daemon=True)

        # The threads report through the fields below, and notify this condition of each change.
        self.condition = Condition()
        self.child: Popen[bytes] | None = None
        self.start_failure: Breakdown | None = None
        self.exit_status: int | None = None
        self.open_pipes = {"stdout", "stderr"}
        self.unread_stdout = b""
        self.has_printed = False
        self.stderr_tail = b""
        self.stderr_bytes = 0  # since the latest request

    def ask(self, request: Json) -> object:
        """The engine's answer. Raises :class:`Breakdown` if there is none."""
        if self.request_id == 0:
            self.supervisor.start()
        self.request_id += 1
        self.stderr_bytes = 0
        self.requests.put(json.dumps({"id": self.request_id, **request}).encode() + b"\n")
        line = self._next_line()
        with suppress(InvalidRecordError):
            answer = parse_json(line)
            if isinstance(answer, dict) and answer.get("id") == self.request_id:
                return answer
        raise self._diagnose_nonsense(line)

    def stop(self) -> None:
        """End the engine and, on POSIX systems, every other process in its process group."""
        if self.supervisor.ident is None:
            return
        self.requests.put(_CLOSE_STDIN)  # which tells a sound engine to end
        self._wait_until(lambda: self.child or self.start_failure, _SYSTEM_SECONDS)
        self._wait_until(self._is_gone, _EXIT_SECONDS)
        if self.child and self.exit_status is None:
            self.child.kill()
        self.supervisor.join(_SYSTEM_SECONDS)

    def _next_line(self) -> str:
        with self.condition:
            self._wait_until(
                lambda: self._has_line() or self._is_gone() or self._diagnose_flood(), self.timeout
            )
            if self.exit_status is not None:  # its last output may still be in the pipes
                self._wait_until(lambda: not self.open_pipes, _DRAIN_SECONDS)
            if not self._has_line():
                raise self.start_failure or self._diagnose_flood() or self._diagnose_silence()
            line, _, self.unread_stdout = self.unread_stdout.partition(b"\n")
        return line.decode(errors="replace")

    def _wait_until(self, has_happened: Callable[[], object], seconds: float) -> None:
        with self.condition:
            self.condition.wait_for(has_happened, min(seconds, _LONGEST_WAIT_SECONDS))

    def _has_line(self) -> bool:
        return b"\n" in self.unread_stdout

    def _is_gone(self) -> bool:
        return self.exit_status is not None or self.start_failure is not None

    # Why there is no answer.

    def _diagnose_nonsense(self, line: str) -> Breakdown:
        # The line may be a stray one, or the start of a flood. Closing the engine's input tells
        # them apart: an ordinary engine then ends, but a flooding one goes on printing.
        self.requests.put(_CLOSE_STDIN)
        self._wait_until(
            lambda: "stdout" not in self.open_pipes or self._is_gone() or self._diagnose_flood(),
            self.timeout,
        )
        return self._diagnose_flood() or Breakdown(
            f'the engine printed nonsense: expected a JSON object with "id": {self.request_id}, '
            f"not {brief_repr(line)}. Logs belong on standard error."
        )

    def _diagnose_flood(self) -> Breakdown | None:
        if len(self.unread_stdout) > _STDOUT_FLOOD_BYTES:
            return Breakdown("the engine floods its output: a request takes one short line")
        if self.stderr_bytes > _STDERR_FLOOD_BYTES:
            return Breakdown("the engine floods its standard error, and does not answer")
        return None

    def _diagnose_silence(self) -> Breakdown:
        if self.exit_status:
            cause = f"crashed with exit status {self.exit_status}"
        elif self.exit_status == 0 or "stdout" not in self.open_pipes:
            cause = "ended before it answered" if self.has_printed else "said nothing and ended"
        else:
            if self.has_printed:
                cause = f"hangs: it has not answered in {self.timeout:g} seconds."
            else:
                cause = f"said nothing, and hangs after {self.timeout:g} seconds."
            cause += " Does it end each line and flush its output?"
        log = self.stderr_tail.decode(errors="replace").strip()
        if log:
            cause += f"\nIts standard error ended with:\n{log}"
        return Breakdown(f"the engine {cause}", ran=self.has_printed or self.exit_status is None)

    # What the threads run.

    @contextmanager
    def _lock_and_notify(self) -> Iterator[None]:
        with self.condition:
            yield
            self.condition.notify_all()

    def _supervise(self) -> None:
        """Start the engine, wait for its end, and then kill the rest of its process group."""
        try:  # a new session gives the engine its own process group, which is killed below
            child = Popen(
                self.command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            program = brief_repr(os.fsdecode(self.command[0]))
            cause = getattr(error, "strerror", error)
            message = f"the engine could not be started: {program}: {cause}"
            with self._lock_and_notify():
                self.start_failure = Breakdown(message, ran=False)
            return
        with self._lock_and_notify():
            self.child = child
        Thread(target=self._write_requests, args=[child.stdin], daemon=True).start()
        Thread(target=self._read_pipe, args=[child.stdout, "stdout"], daemon=True).start()
        Thread(target=self._read_pipe, args=[child.stderr, "stderr"], daemon=True).start()
        exit_status = child.wait()
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        with self._lock_and_notify():
            self.exit_status = exit_status

    def _write_requests(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # an engine that is gone shows by its exit status
            for request in iter(self.requests.get, _CLOSE_STDIN):
                pipe.write(request)
                pipe.flush()

    def _read_pipe(self, pipe: IO[bytes], name: str) -> None:
        with pipe:
            while data := os.read(pipe.fileno(), _CHUNK_BYTES):
                with self._lock_and_notify():
                    if name == "stderr":
                        self.stderr_tail = (self.stderr_tail + data)[-_STDERR_TAIL_BYTES:]
                        self.stderr_bytes += len(data)
                    elif len(self.unread_stdout) <= _STDOUT_KEPT_BYTES:
                        self.unread_stdout += data
                        self.has_printed = True
        with self._lock_and_notify():
            self.open_pipes.remove(name)
