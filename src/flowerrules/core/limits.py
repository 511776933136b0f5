"""The sizes beyond which input is refused."""

from typing import Final

MAX_TEXT: Final = 4_000_000  # characters in a record
MAX_LINE: Final = 10_000  # characters; twice the longest line that we write
MAX_PLAYERS: Final = 24
MAX_SQUARES: Final = 64  # in a meadow
MAX_FLOWERS: Final = 1_000  # in a meadow
MAX_FACES: Final = 64  # on a die
MAX_DOTS: Final = 64  # on one face
MAX_NAME: Final = 64  # characters
MAX_SEED_BITS: Final = 512
MAX_STEPS: Final = 50_000  # in a match
# The largest whole number that we accept. Any language that reads our JSON can hold it.
MAX_WHOLE: Final = 2**31 - 1
