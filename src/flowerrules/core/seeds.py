"""From one seed to a generator for each purpose."""

import _random
import secrets
from hashlib import sha256
from random import Random

from flowerrules.core.arguments import as_integer
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_SEED_BITS


def read_seed(seed: object) -> int:
    """``seed`` as a checked ``int``. ``None`` takes 128 bits from the operating system."""
    number = secrets.randbits(128) if seed is None else as_integer(seed)
    if number is None or number < 0 or number.bit_length() > MAX_SEED_BITS:
        # The value is left out: a seed is a secret, even a mistyped one.
        raise InvalidSetupError(
            f"the seed must be a whole number, not negative, of at most {MAX_SEED_BITS} bits"
        )
    return number


def generator(seed: int, kind: str, number: int) -> Random:
    """The generator for one draw, such as roll number 3. No other draw affects it."""
    return Random(_key(seed, kind, number))


def quick_generator(seed: int, kind: str, number: int) -> Random:
    """The generator with which a match shuffles, rolls and reveals.

    It gives the same numbers as :func:`generator`, and is a fifth quicker to make. Despite the
    annotation, it is not a ``random.Random`` but an instance of that class's C base class. So it
    has ``random()``, but no ``choice`` or ``shuffle``.
    """
    return _random.Random(_key(seed, kind, number))  # type: ignore[return-value]


def _key(seed: int, kind: str, number: int) -> int:
    """The seed of one draw. Any change here would change the game that each seed gives."""
    return int.from_bytes(sha256(f"{seed}/{kind!s}/{number}".encode()).digest())
