"""The games as numbers, and in other frameworks: :mod:`.pettingzoo` and :mod:`.openspiel`.

The names here need neither framework. Each of those modules needs its extra.
"""

from flowerrules.adapters.encoding import action_number, action_of, encode

__all__ = ["action_number", "action_of", "encode"]
