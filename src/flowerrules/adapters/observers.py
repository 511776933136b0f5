"""What a seat or a spectator sees of a game in OpenSpiel, as a tensor and as text."""

import numpy as np
import pyspiel

from flowerrules import kota_bunga as kota
from flowerrules.adapters import kota_spiel
from flowerrules.adapters.encoding import layout_of, observation, starts_of
from flowerrules.adapters.spiel import Line
from flowerrules.kota_bunga.cards import spell
from flowerrules.records.json_documents import to_json

_PRIVATE = ("hand", "dealt_hand")  # the pieces that only their own seat knows


class Observer:
    """It may show what is ``public``, a seat's secrets if ``seated``, and what it ``recalls``."""

    def __init__(self, empty: Line, public: bool, seated: bool, recalls: bool) -> None:
        self.public, self.seated, self.recalls = public, seated, recalls
        layout = layout_of(empty.rules)
        if recalls:  # where nothing is hidden, an observation is all that an agent needs
            rules = empty.rules
            layout = kota_spiel.memory_layout(rules) if isinstance(rules, kota.Rules) else {}
        self.starts, self.whole = starts_of(layout), np.zeros(sum(layout.values()), np.float32)
        self.dict = {
            name: self.whole[start : start + layout[name]]
            for name, start in self.starts.items()
            if public or name in _PRIVATE
        }
        self.tensor = self.whole if public and layout else next(iter(self.dict.values()), None)

    def set_from(self, state: pyspiel.State, player: int) -> None:
        line, seat = state.line, player if self.seated else None
        self.whole.fill(0)
        if self.recalls and self.starts:
            kota_spiel.write_memory(line, seat, self.whole, self.starts)
        elif not self.recalls and line.state is not None:
            self.whole[:] = observation(line.game.view(line.state, seat))

    def string_from(self, state: pyspiel.State, player: int) -> str:
        line, seat = state.line, player if self.seated else None
        has_past = self.recalls or line.state is None
        if not self.public:
            if not isinstance(line.rules, kota.Rules):
                return ""
            dealt = kota_spiel.dealt_to(line.rules, line.drawn, player)
            return spell(dealt if has_past else line.state.hands[player])
        who = "spectator" if seat is None else f"seat {seat}"
        if has_past:
            to_act = "" if line.state is None else f"to act: {line.game.to_act(line.state)!r}"
            return "\n".join([who, line.seen_of_setup(seat), *line.public_steps(), to_act]).rstrip()
        return f"{who}\n{to_json(line.game.view(line.state, seat))}"
