"""What a seat or a spectator sees of a game in OpenSpiel, as a tensor and as text."""

import numpy as np
import pyspiel

from flowerrules import kota_bunga as kota
from flowerrules._games import Rules
from flowerrules.adapters import kota_spiel
from flowerrules.adapters.encoding import layout_of, observation, starts_of
from flowerrules.adapters.spiel import Line
from flowerrules.kota_bunga.cards import spell
from flowerrules.records.json_documents import to_json

_PRIVATE = ("hand", "dealt_hand")  # the pieces that only their own seat knows


class Observer:
    """An observer as OpenSpiel expects it, with a flat ``tensor`` and a ``dict`` of its pieces.

    Three flags say what it shows:

    - ``public``: what everyone knows.
    - ``seated``: one seat's secrets.
    - ``recalls``: the whole history (an information state), and not only the present.
    """

    def __init__(self, rules: Rules, *, public: bool, seated: bool, recalls: bool) -> None:
        self.public = public
        self.seated = seated
        self.recalls = recalls
        layout = _layout(rules, recalls)
        self.starts = starts_of(layout)
        self.whole = np.zeros(sum(layout.values()), np.float32)
        # The pieces are slices of the whole, and share its memory.
        self.dict = {
            name: self.whole[start : start + layout[name]]
            for name, start in self.starts.items()
            if public or name in _PRIVATE
        }
        if not self.dict:
            self.tensor = None
        elif public:
            self.tensor = self.whole
        else:
            (self.tensor,) = self.dict.values()  # a layout has only one private piece

    def set_from(self, state: pyspiel.State, player: int) -> None:
        line = state.line
        seat = player if self.seated else None
        self.whole.fill(0)
        if self.recalls:
            if isinstance(line.rules, kota.Rules):
                kota_spiel.write_memory(line, seat, self.whole, self.starts)
        elif line.state is not None:
            self.whole[:] = observation(line.game.view(line.state, seat))

    def string_from(self, state: pyspiel.State, player: int) -> str:
        line = state.line
        if not self.public:
            return self._private_text(line, player)
        seat = player if self.seated else None
        viewer = "spectator" if seat is None else f"seat {seat}"
        if line.state is not None and not self.recalls:
            return f"{viewer}\n{to_json(line.game.view(line.state, seat))}"
        lines = [viewer, line.seen_of_setup(seat), *line.public_steps()]
        if line.state is not None:
            lines.append(f"to act: {line.game.to_act(line.state)!r}")
        return "\n".join(lines).rstrip()

    def _private_text(self, line: Line, player: int) -> str:
        if not isinstance(line.rules, kota.Rules):
            return ""
        if isinstance(line.state, kota.State) and not self.recalls:
            return spell(line.state.hands[player])
        return spell(kota_spiel.dealt_to(line.rules, line.drawn, player))


def _layout(rules: Rules, recalls: bool) -> dict[str, int]:
    if not recalls:
        return layout_of(rules)
    if isinstance(rules, kota.Rules):
        return kota_spiel.memory_layout(rules)
    return {}  # where nothing is hidden, an observation is all that an agent needs
