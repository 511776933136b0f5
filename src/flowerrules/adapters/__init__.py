"""The games as numbers, and in other frameworks: :mod:`.pettingzoo` and :mod:`.openspiel`.

The names here need neither framework. Each of those modules needs its extra.

Both adapters take their action numbers and observations from ``encoding``, which has a helper
module for each game. OpenSpiel needs more: the rules as parameters (``spiel_parameters``), the
set-up as steps of chance (``spiel``), a seat's memory and the deals that fit it (``kota_spiel``),
and ``observers``.
"""

from flowerrules.adapters.encoding import action_number, action_of, encode

__all__ = ["action_number", "action_of", "encode"]
