"""What is done to a host in one game, and what can come of it."""

from enum import Enum
from typing import TypeAlias

from attrs import frozen

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State
from flowerrules.testing.near_misses import Attempt


class Call(Enum):
    """A step other than an attempt."""

    READ = "read"
    RESTART = "restart"
    DRAW = "draw"


Step: TypeAlias = Attempt | Call


@frozen
class Twin:
    """A second deal, which ``seat`` can't tell from the first."""

    seat: int | None
    start: kota.State


@frozen
class Trial:
    """All that it takes to run a test again. With a ``twin``, it is a test of secrecy."""

    start: State
    steps: tuple[Step, ...]
    twin: Twin | None = None


@frozen
class Failure:
    """The host went wrong at the last step of the trial."""

    # Shrinking keeps the kind of a failure. It is "accepted", "refused", "drawn", "answer" or
    # "read FIELD" from the referee, "leak" or "noise" from the test of secrecy, or else the class
    # name of the host's own exception.
    kind: str
    explanation: str
    trial: Trial
    actions: tuple[Action, ...]  # those accepted so far, which in a leak may include the last step
    error: Exception | None = None  # what the host itself raised


class Mismatch(Exception):
    """The host's answer is not that of the rules."""

    def __init__(self, kind: str, explanation: str) -> None:
        super().__init__(explanation)
        self.kind = kind
