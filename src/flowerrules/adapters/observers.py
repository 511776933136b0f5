"""What a seat or a spectator sees of a game in OpenSpiel, as a tensor and as text."""

from typing import Any

import numpy as np

from flowerrules.adapters.encoding import encoding_of, observation, starts_of
from flowerrules.adapters.spiel import Line
from flowerrules.records import to_json

_PRIVATE = ("hand", "dealt_hand")  # the pieces that only their own seat knows


class Observer:
    """It may show what is ``public``, a seat's secrets if ``seated``, and what it ``recalls``."""

    def __init__(self, empty: Line, public: bool, seated: bool, recalls: bool) -> None:
        self.public, self.seated, self.recalls = public, seated, recalls
        layout = (empty.part.memory_layout if recalls else encoding_of(empty.rules).layout)(
            empty.rules
        )
        self.starts, self.whole = starts_of(layout), np.zeros(sum(layout.values()), np.float32)
        self.dict = {
            name: self.whole[start : start + layout[name]]
            for name, start in self.starts.items()
            if public or name in _PRIVATE
        }
        self.tensor = self.whole if public and layout else next(iter(self.dict.values()), None)

    def set_from(self, state: Any, player: int) -> None:
        line, seat = state.line, player if self.seated else None
        self.whole.fill(0)
        if self.recalls:
            line.part.write_memory(line, seat, self.whole, self.starts)
        elif line.state is not None:
            self.whole[:] = observation(line.game.view(line.state, seat))

    def string_from(self, state: Any, player: int) -> str:
        line: Line = state.line
        seat = player if self.seated else None
        has_past = self.recalls or line.state is None
        if not self.public and has_past:
            return line.part.dealt_secrets(line.rules, line.drawn, player)
        if not self.public:
            return line.part.secrets(line.game.view(line.state, player))
        who = "spectator" if seat is None else f"seat {seat}"
        if has_past:
            to_act = "" if line.state is None else f"to act: {line.game.to_act(line.state)!r}"
            setup = line.part.seen_of_setup(line.rules, line.drawn, seat)
            return "\n".join([who, setup, *line.public_steps(), to_act]).rstrip()
        return f"{who}\n{to_json(line.game.view(line.state, seat))}"
