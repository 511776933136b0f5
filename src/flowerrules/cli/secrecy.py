"""Which games have hands that a command must not give away."""

from flowerrules import kota_bunga as kota
from flowerrules.cli.reading import GameFile
from flowerrules.match import Match
from flowerrules.scoresheet import MatchOrSheet, fullest_view


def holds_every_hand(record: MatchOrSheet) -> bool:
    """Whether ``record`` is a card game with every hand known: a match, and not a scoresheet."""
    return isinstance(record, Match) and isinstance(record.state, kota.State)


def has_secret_hands(record: MatchOrSheet, file: GameFile) -> bool:
    """Whether ``file`` is a save of an unfinished card game, with every hand in it.

    A transcript has no secrets, since anyone who opens it can read the hands.
    """
    return file.is_save and holds_every_hand(record) and not fullest_view(record).winners
