"""The sizes beyond which input is refused."""

from typing import Final

MAX_TEXT: Final = 4_000_000
MAX_LINE: Final = 10_000  # twice the longest line that we write
MAX_PLAYERS: Final = 24
MAX_SQUARES: Final = 64
MAX_FLOWERS: Final = 1_000
MAX_FACES: Final = 64
MAX_DOTS: Final = 64
MAX_NAME: Final = 64
MAX_SEED_BITS: Final = 512
MAX_STEPS: Final = 50_000
MAX_WHOLE: Final = 2**31 - 1  # any language that reads our JSON can hold it
