"""Bella Blümchen engines with one bug each."""

from .bella_engine import SHEEP, BellaEngine, RollingEngine

# Legality


class MayAlwaysStay(BellaEngine):
    def targets(self):
        return super().targets() | ({self.square} if self.face == SHEEP else set())


class FullCircleRefused(BellaEngine):
    """Where Bella may not stay, dots can't carry her right round either."""

    def targets(self):
        return super().targets() - (set() if self.options["may_stay"] else {self.square})


class BackwardsWrapsOnce(BellaEngine):
    """Walking backwards fails if the dots take Bella past square 0 twice."""

    def targets(self):
        size = len(self.face_up)
        if self.face != SHEEP and self.square - self.face < -size:
            return {(self.square + self.face) % size}
        return super().targets()


class SpentKindRevealed(BellaEngine):
    """A kind of flower can be turned when none of it is face down."""

    def can_reveal(self, square):
        return 0 <= square < len(self.face_down)


# Turn order and effects


class TieHasOneWinner(BellaEngine):
    def winners(self):
        return super().winners()[:1]


class TakesThreeAtMost(BellaEngine):
    """The size of a pile is capped at that of the published game."""

    def take(self):
        taken = min(self.face_up[self.square], 3)
        self.face_up[self.square] -= taken
        self.towers[self.turn][self.square] += taken
        return taken


class TurnWrapsAfterEightSeats(BellaEngine):
    def next_turn(self):
        super().next_turn()
        self.turn %= 8


# Saving and loading


class SheepFaceNotSaved(BellaEngine):
    """The roll is saved as a number, so the Bella face comes back as one dot."""

    def record(self):
        return super().record() | {"face": 1 if self.face == SHEEP else self.face}


class LastRevealLostOnLoad(BellaEngine):
    """Loading skips the turning of a flower if just one is face down."""

    @classmethod
    def load(cls, text):
        engine = super().load(text)
        if engine.step == "reveal" and sum(engine.face_down) <= 1:
            engine.next_turn()
        return engine


# The engine's own dice


class DieNotSaved(RollingEngine):
    """A loaded game rolls the default die."""

    def record(self):
        return super().record() | {"options": self.options | {"die": [1, 2, 3, 4, 5, SHEEP]}}


class FlowerDrawnOffByOne(RollingEngine):
    """The first ticket always draws square 0, even if it has no flower face down."""

    def pick_flower(self, rng):
        ticket = rng.randint(0, sum(self.face_down))
        squares = range(len(self.face_down))
        return next(square for square in squares if sum(self.face_down[: square + 1]) >= ticket)
