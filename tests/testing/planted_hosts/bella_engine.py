"""A small mutable Bella Blümchen server, which is given its rolls, and one that rolls its own."""

import json
from random import Random

SHEEP = "bella"


class BellaEngine:
    def __init__(self, record):
        self.options = record["options"]
        self.square = record["square"]
        self.turn = record["turn"]
        self.step = record["step"]
        self.face = record["face"]
        self.face_up = record["face_up"]
        self.face_down = record["face_down"]
        self.towers = record["towers"]

    # Playing

    def roll(self, face):
        if self.step != "roll" or face not in self.options["die"]:
            return False
        self.face = face
        self.step = "move"
        return True

    def targets(self):
        size = len(self.face_up)
        if self.face == SHEEP:
            return set(range(size)) - (set() if self.options["may_stay"] else {self.square})
        ways = (1, -1) if self.options["either_direction"] else (1,)
        return {(self.square + way * self.face) % size for way in ways}

    def move(self, seat, square):
        if self.step != "move" or seat != self.turn or square not in self.targets():
            return False
        self.square = square
        self.face = None
        taken = self.take()
        if self.is_over():
            self.step = "over"
        elif self.reveal_due(taken):
            self.step = "reveal"
        else:
            self.next_turn()
        return True

    def take(self):
        taken = self.face_up[self.square]
        self.face_up[self.square] = 0
        self.towers[self.turn][self.square] += taken
        return taken

    def reveal_due(self, taken):
        return any(self.face_down) and (taken > 0 or self.options["reveal_after_miss"])

    def can_reveal(self, square):
        return 0 <= square < len(self.face_down) and self.face_down[square] > 0

    def reveal(self, square):
        if self.step != "reveal" or not self.can_reveal(square):
            return False
        self.face_down[square] -= 1
        self.face_up[square] += 1
        self.next_turn()
        return True

    def next_turn(self):
        self.turn = (self.turn + 1) % len(self.towers)
        self.step = "roll"

    def is_over(self):
        return not any(self.face_up) and not any(self.face_down)

    def winners(self):
        heights = [sum(tower) for tower in self.towers]
        tallest = [seat for seat, height in enumerate(heights) if height == max(heights)]
        return tallest if self.step == "over" else []

    # Messages and saving

    def message(self, seat):
        moves = self.targets() if self.step == "move" and seat == self.turn else ()
        return {"square": self.square, "face_up": self.face_up, "moves": sorted(moves)}

    def record(self):
        return {
            "options": self.options,
            "square": self.square,
            "turn": self.turn,
            "step": self.step,
            "face": self.face,
            "face_up": self.face_up,
            "face_down": self.face_down,
            "towers": self.towers,
        }

    def save(self):
        return json.dumps(self.record())

    @classmethod
    def load(cls, text):
        return cls(json.loads(text))


class RollingEngine(BellaEngine):
    """Each draw is seeded by the number of draws before it, so the dice survive a save."""

    def __init__(self, record):
        super().__init__(record)
        self.draws = record.get("draws", 0)

    def record(self):
        return super().record() | {"draws": self.draws}

    def pick_face(self, rng):
        return rng.choice(self.options["die"])

    def pick_flower(self, rng):
        return rng.choices(range(len(self.face_down)), self.face_down)[0]

    def draw(self):
        """Make chance's next step, and return its name and its outcome."""
        rng = Random(self.draws)
        self.draws += 1
        if self.step == "roll":
            face = self.pick_face(rng)
            self.roll(face)
            return "roll", face
        square = self.pick_flower(rng)
        self.reveal(square)
        return "reveal", square
