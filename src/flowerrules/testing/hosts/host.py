"""What the machine needs of a user's game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeAlias, TypeVar

from flowerrules._games import State
from flowerrules.core.actors import Chance
from flowerrules.core.arguments import wrong_type

A_contra = TypeVar("A_contra", contravariant=True)


class Host(Protocol[A_contra]):
    """One game in your own code, as :func:`host_machine` drives it.

    Only :meth:`submit` is required. Each of these methods adds a check, if the host has it:

    ``read() -> Mapping[str, object]``
        Any fields of the game's ``State``, and ``winners``. They must be the library's, after a
        refusal too. A list may stand for a tuple or a set. Any other key is an error.
    ``sent_to(seat: int | None) -> object``
        All that this seat, or the spectator ``None``, is sent. Until the game ends, it must be
        equal on two deals that differ only in where the others' unplayed cards lie. Bella Blümchen
        hides nothing, so there it is not called.
    ``restart() -> None``
        Save the game, forget it and load it. It may come at any moment, and must change nothing.
    ``draw() -> Action``
        For a host that rolls its own dice: return the next roll or reveal, which must be a legal
        one. The host may have made it already. Nothing is then submitted for ``CHANCE``, and
        nothing is submitted or read while chance is due.
    ``close() -> None``
        It is called once for each host.
    """

    def submit(self, seat: int | Chance | None, action: A_contra, /) -> bool:
        """Try an action from a seat, ``CHANCE`` or the spectator ``None``. Is it accepted?"""


# It makes a host from the opening state of either game.
HostFactory: TypeAlias = Callable[[Any], Host[Any]]


@contextmanager
def running(start_host: HostFactory, state: State) -> Iterator[Any]:
    """A fresh host, which is closed afterwards. It is typed ``Any`` for its optional methods."""
    host = start_host(state)
    try:
        if not callable(getattr(host, "submit", None)):
            raise wrong_type("a host with a method submit(seat, action)", host)
        yield host
    finally:
        if hasattr(host, "close"):
            host.close()
