"""Another program as an engine. Whatever it does, asking ends in time and leaves no process.

A diagnosis waits for what it rests on: a line, the end of the output, an exit status or a number
of bytes. Only "hangs" rests on the clock, so a busy machine changes no other.
"""

import asyncio
import json
import os
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from numbers import Real
from typing import Any, TypeAlias, cast

from flowerrules.conformance.protocol import Json
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.failures import USER_FAILURES
from flowerrules.core.inputs import in_order, show
from flowerrules.records.decoding import parse_json

Ask: TypeAlias = Callable[[Json], Any]
EngineSpec: TypeAlias = Sequence[str | os.PathLike[str]] | Ask

_FLOOD = 1 << 20  # bytes; the longest right answer is a hundred times shorter
_LOG_FLOOD = 64 * _FLOOD  # on standard error, for one request
_INPUT, _OUTPUT, _LOG = range(3)


class Breakdown(Exception):
    """The engine gave no usable answer. That is never a refusal, and it ends the run."""

    def __init__(self, message: str, *, ran: bool = True) -> None:
        super().__init__(message)
        self.ran = ran


@contextmanager
def started(engine: EngineSpec, timeout: float) -> Iterator[Ask]:
    """A function that asks ``engine``, for as long as the block lasts."""
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not 0 < timeout < 1e10:
        raise InvalidSetupError(f"the timeout must be some seconds, not {show(timeout)}")
    if callable(engine):
        yield lambda request: _call(engine, request)
        return
    command = in_order(engine, "the engine's command", 10_000)
    if not command or not all(isinstance(word, str | bytes | os.PathLike) for word in command):
        raise InvalidSetupError(f"the engine's command must be words, not {show(command)}")
    with _event_loop() as run:
        process = Process(command, timeout)
        try:
            yield lambda request: run(process.ask(request))
        finally:
            run(process.stop())


def _call(engine: Ask, request: Json) -> Any:
    try:
        return json.loads(json.dumps(engine(json.loads(json.dumps(request)))))
    except USER_FAILURES as error:
        raise Breakdown(f"the engine crashed: {error!r}") from error


@contextmanager
def _event_loop() -> Iterator[Callable[[Coroutine[Any, Any, Any]], Any]]:
    """A function that runs a coroutine. The loop has a thread, as a notebook's own is running."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield lambda job: asyncio.run_coroutine_threadsafe(job, loop).result()
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class Process(asyncio.SubprocessProtocol):
    """The engine's process, which starts with the first request."""

    transport: asyncio.SubprocessTransport

    def __init__(self, command: Sequence[Any], timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self.asked, self.logged, self.spoke = 0, 0, False
        self.output, self.log = b"", b""
        self.closed: set[int] = set()
        self.changed, self.launching = asyncio.Event(), asyncio.Lock()
        self.asking: asyncio.Task[Any] | None = None

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        if fd == _LOG:
            self.log, self.logged = (self.log + cast(bytes, data))[-2_000:], self.logged + len(data)
        elif len(self.output) <= _FLOOD:
            self.output, self.spoke = self.output + cast(bytes, data), True
        self.changed.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self.closed.add(fd)
        self.changed.set()

    def process_exited(self) -> None:
        self.changed.set()

    async def ask(self, request: Json) -> Any:
        """The engine's answer. Raises :class:`Breakdown` if there is none."""
        self.asking = asyncio.current_task()
        if not self.asked:
            await self._launch()
        self.asked, self.logged = self.asked + 1, 0
        if not self._input().is_closing():  # an engine that is gone shows on its output
            self._input().write(json.dumps({"id": self.asked, **request}).encode() + b"\n")
        await self._until(lambda: b"\n" in self.output or self._ended() or self._flood())
        line, newline, self.output = self.output.partition(b"\n")
        if not newline:
            self.output = line
            raise self._flood() or self._silence()
        with suppress(InvalidRecordError):
            answer = parse_json(line)
            if isinstance(answer, dict) and answer.get("id") == self.asked:
                return answer
        # A stray line, or the start of a flood? Without input, all but a flood comes to an end.
        self._input().close()
        await self._until(lambda: _OUTPUT in self.closed or self._flood())
        raise self._flood() or Breakdown(
            f'the engine printed nonsense: expected a JSON object with "id": {self.asked}, '
            f"not {show(line.decode(errors='replace'))}. Logs belong on standard error."
        )

    async def stop(self) -> None:
        """End the engine, and whatever it started."""
        async with self.launching:  # Ctrl-C may come at any moment
            if self.asking:
                self.asking.cancel()
        if not hasattr(self, "transport"):
            return
        self._input().close()  # which tells a sound engine to end
        await self._until(self._exited, 0.5)
        with suppress(ProcessLookupError, PermissionError):
            if hasattr(os, "killpg"):
                os.killpg(self.transport.get_pid(), signal.SIGKILL)
            else:
                self.transport.kill()
        await self._until(self._exited, 60)
        self.transport.close()
        await self._until(lambda: len(self.closed) == 3, 60)

    async def _launch(self) -> None:
        try:
            async with self.launching:
                # In a session of its own, whatever it starts can be ended with it.
                self.transport, _ = await asyncio.get_running_loop().subprocess_exec(
                    lambda: self, *self.command, start_new_session=True
                )
        except (OSError, ValueError) as error:
            cause = f"{show(os.fsdecode(self.command[0]))}: {getattr(error, 'strerror', error)}"
            raise Breakdown(f"the engine could not be started: {cause}", ran=False) from error

    async def _until(self, happened: Callable[[], object], seconds: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds or self.timeout):
                while not happened():
                    self.changed.clear()
                    await self.changed.wait()

    def _input(self) -> asyncio.WriteTransport:
        return cast(asyncio.WriteTransport, self.transport.get_pipe_transport(_INPUT))

    def _exited(self) -> bool:
        return self.transport.get_returncode() is not None

    def _ended(self) -> bool:
        return self._exited() and self.closed >= {_OUTPUT, _LOG}

    def _flood(self) -> Breakdown | None:
        if len(self.output) > _FLOOD // 2:
            return Breakdown("the engine floods its output: a request takes one short line")
        if self.logged > _LOG_FLOOD:
            return Breakdown("the engine floods its standard error, and does not answer")
        return None

    def _silence(self) -> Breakdown:
        status = self.transport.get_returncode()
        if status:
            cause = f"crashed with exit status {status}"
        elif status == 0 or _OUTPUT in self.closed:
            cause = "ended before it answered" if self.spoke else "said nothing and ended"
        else:
            cause = (
                "hangs: it has not answered in" if self.spoke else "said nothing, and hangs after"
            )
            cause += f" {self.timeout:g} seconds. Does it end each line and flush its output?"
        if log := self.log.decode(errors="replace").strip():
            cause += f"\nIts standard error ended with:\n{log}"
        return Breakdown(f"the engine {cause}", ran=self.spoke or status is None)
