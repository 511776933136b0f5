"""The boards of Bella Blümchen on which advice is measured, all for two and in the variation."""

from itertools import product

from attrs import evolve

from flowerrules import bella_bluemchen as bella

_NAMES = ["".join(letters) for letters in product("abcdefgh", repeat=2)]

VARIATION = bella.Rules(2, either_direction=True)
MANY_FLOWERS = evolve(VARIATION, meadow=[(name, 30) for name, _ in VARIATION.meadow])
MANY_SQUARES = evolve(VARIATION, meadow=zip(_NAMES, [1, 0, 0, 1, 0, 0, 1, 0] * 8, strict=True))
