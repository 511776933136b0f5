"""A host that is a ``Match`` behind JSON, with every optional method."""

from attrs import asdict

from flowerrules import IllegalActionError, Match, load_match, to_json


class MatchHost:
    def __init__(self, state):
        self.match = Match.from_state(state, real_dice=True)

    def submit(self, seat, action):
        try:
            self.match = self.match.play(action, seat=seat)
        except IllegalActionError:
            return False
        return True

    def read(self):
        return asdict(self.match.state, recurse=False) | {"winners": self.match.winners}

    def sent_to(self, seat):
        return self.match.view(seat), self.match.moment

    def restart(self):
        self.match = load_match(to_json(self.match))


class RollingHost(MatchHost):
    """It rolls for itself, and at once."""

    seed = 1

    def __init__(self, state):
        self.match = Match.from_state(state, seed=self.seed)
        self.steps_told = 0

    def submit(self, seat, action):
        is_accepted = super().submit(seat, action)
        self.steps_told += is_accepted
        return is_accepted

    def draw(self):
        self.steps_told += 1
        return self.match.history[self.steps_told - 1].action
