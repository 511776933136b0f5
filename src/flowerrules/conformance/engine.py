"""Another program as an engine. Whatever it does, asking ends in time and leaves no process."""

import json
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, TypeAlias

from flowerrules.conformance.protocol import Json
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.inputs import in_order, show
from flowerrules.records.decoding import parse_json

Ask: TypeAlias = Callable[[Json], Any]
EngineSpec: TypeAlias = Sequence[str | os.PathLike[str]] | Ask

_FLOOD = 1 << 20  # bytes; the longest right answer is a hundred times shorter


class Breakdown(Exception):
    """The engine gave no usable answer. That is never a refusal, and it ends the run."""

    def __init__(self, message: str, *, ran: bool = True) -> None:
        super().__init__(message)
        self.ran = ran


@contextmanager
def started(engine: EngineSpec, timeout: float) -> Iterator[Ask]:
    """A function that asks ``engine``, for as long as the block lasts."""
    if callable(engine):
        yield lambda request: _call(engine, request)
        return
    command = in_order(engine, "the engine's command", 10_000)
    if not command or not 0 < timeout < threading.TIMEOUT_MAX:
        raise InvalidSetupError("an engine needs a command, and a timeout of some seconds")
    process = _Process(command, timeout)
    try:
        yield process.ask
    finally:
        process.stop()


def _call(engine: Ask, request: Json) -> Any:
    try:
        return json.loads(json.dumps(engine(json.loads(json.dumps(request)))))
    except Exception as error:
        raise Breakdown(f"the engine crashed: {error!r}") from error


class _Stream:
    """What a pipe has delivered. A thread reads it, so that a silent engine can't block us."""

    def __init__(self, pipe: IO[bytes], *, tail_only: bool) -> None:
        self.data, self.total, self.ended = b"", 0, False
        self.changed = threading.Condition()
        threading.Thread(target=self._read, args=(pipe, tail_only), daemon=True).start()

    def _read(self, pipe: IO[bytes], tail_only: bool) -> None:
        with pipe:
            while not self.ended:
                chunk = os.read(pipe.fileno(), 65_536)
                with self.changed:
                    self.data = (self.data + chunk)[-2_000 if tail_only else 0 :]
                    self.total += len(chunk)
                    self.ended = not chunk or len(self.data) > _FLOOD
                    self.changed.notify_all()

    def wait_for_end(self, seconds: float) -> None:
        with self.changed:
            self.changed.wait_for(lambda: self.ended, seconds)

    def line(self, seconds: float) -> bytes | None:
        with self.changed:
            self.changed.wait_for(lambda: b"\n" in self.data or self.ended, seconds)
            if b"\n" not in self.data:
                return None
            line, _, self.data = self.data.partition(b"\n")
            return line


class _Process:
    def __init__(self, command: Sequence[Any], timeout: float) -> None:
        self.command, self.timeout, self.asked = command, timeout, 0
        self.process: subprocess.Popen[bytes] | None = None
        self.requests: SimpleQueue[bytes] = SimpleQueue()

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, whatever it starts can be ended with it.
            process = self.process = subprocess.Popen(
                self.command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            cause = f"{show(str(self.command[0]))}: {error.strerror}"
            raise Breakdown(f"the engine could not be started: {cause}", ran=False) from error
        assert process.stdout is not None and process.stderr is not None  # noqa: PT018
        self.out = _Stream(process.stdout, tail_only=False)
        self.err = _Stream(process.stderr, tail_only=True)
        threading.Thread(target=self._write, args=(process.stdin,), daemon=True).start()
        return process

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # an engine that is gone shows on its output
            while request := self.requests.get():
                pipe.write(request)
                pipe.flush()

    def ask(self, request: Json) -> Any:
        process = self.process or self._start()
        self.asked += 1
        self.requests.put(json.dumps({"id": self.asked, **request}).encode() + b"\n")
        line = self.out.line(self.timeout)
        if line is None:
            raise self._silence(process)
        try:
            answer = parse_json(line)
        except InvalidRecordError:
            answer = None
        if isinstance(answer, dict) and answer.get("id") == self.asked:
            return answer
        self.out.wait_for_end(1)
        raise self._flood() or Breakdown(
            f'the engine printed nonsense: expected a JSON object with "id": {self.asked}, '
            f"not {show(line.decode(errors='replace'))}. Logs belong on standard error."
        )

    def _flood(self) -> Breakdown | None:
        if len(self.out.data) > _FLOOD // 2:
            return Breakdown("the engine floods its output: a request takes one short line")
        return None

    def _silence(self, process: subprocess.Popen[bytes]) -> Breakdown:
        if flood := self._flood():
            return flood
        with suppress(subprocess.TimeoutExpired):
            process.wait(1 if self.out.ended else 0)
        status, spoke = process.returncode, self.out.total > 0
        if status:
            cause = f"crashed with exit status {status}"
        elif status == 0 or self.out.ended:
            cause = "ended before it answered" if spoke else "said nothing and ended"
        elif self.err.total > 16 * _FLOOD:
            cause = "floods its standard error, and does not answer"
        else:
            cause = "hangs: it has not answered in" if spoke else "said nothing, and hangs after"
            cause += f" {self.timeout:g} seconds. Does it end each line and flush its output?"
        self.err.wait_for_end(0.2)
        log = self.err.data.decode(errors="replace").strip()
        told = f"\nIts standard error ended with:\n{log}" if log else ""
        return Breakdown(f"the engine {cause}{told}", ran=spoke or status is None)

    def stop(self) -> None:
        if not self.process:
            return
        self.requests.put(b"")  # closes its input, which tells a sound engine to end
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0.5)
        finally:
            if hasattr(os, "killpg"):
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()
