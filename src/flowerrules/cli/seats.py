"""Who sits where: which seats people take, and which bot takes each of the others.

A save has no field for its bots. It records one as a mark at the end of its seat's name, as in
``B (greedy bot)``. Only this module reads and writes those marks. In a transcript, a name is just
a name.
"""

import re
from collections.abc import Mapping

from attrs import frozen

from flowerrules.bots import BY_NAME
from flowerrules.cli.exits import Failure
from flowerrules.core.arguments import brief_repr
from flowerrules.core.limits import MAX_NAME
from flowerrules.core.text import fold, match_name
from flowerrules.scoresheet import MatchOrSheet

# A save marks a user's own bot only as "own". It holds no module name, because opening a file must
# never import code.
OWN_BOT = "own"
_MARKED_NAME = re.compile(rf"(?P<name>.+) \((?P<bot>{'|'.join([*BY_NAME, OWN_BOT])}) bot\)")


@frozen
class Seating:
    """The players' names, and the bots by seat.

    A bot is given by its name for ``--bot``. A user's bot that was read from a save is
    :data:`OWN_BOT`.
    """

    names: tuple[str, ...]
    bots: Mapping[int, str]

    @property
    def only_person(self) -> int | None:
        """The one seat that no bot takes, if there is just one."""
        people = [seat for seat in range(len(self.names)) if seat not in self.bots]
        return people[0] if len(people) == 1 else None


def read_seating(record: MatchOrSheet, *, is_save: bool) -> Seating:
    """The seating that a save records. In any other game, people take every seat."""
    names = list(record.names)
    bots = {}
    if is_save:
        for seat, name in enumerate(record.names):
            if marked := _MARKED_NAME.fullmatch(name):
                names[seat] = marked["name"]
                bots[seat] = marked["bot"]
    return Seating(tuple(names), bots)


def marked_names(seating: Seating, *, will_be_saved: bool) -> list[str]:
    """The names to play under, marked so that :func:`read_seating` finds the same bots in a save.

    A name may have a mark already, if it comes from the transcript of a game against a bot.
    """
    names = []
    for seat, name in enumerate(seating.names):
        already_marked = _MARKED_NAME.fullmatch(name)
        if seat in seating.bots:
            bare_name = already_marked["name"] if already_marked else name
            names.append(_with_mark(bare_name, seating.bots[seat]))
        elif already_marked and will_be_saved:
            # Change the mark's brackets, or a bot would take this person's seat on resuming.
            names.append(f"{already_marked['name']} [{already_marked['bot']} bot]")
        else:
            names.append(name)
    return names


def _with_mark(name: str, bot: str) -> str:
    short_name = bot.removesuffix("_bot")
    mark = f" ({short_name if short_name in BY_NAME else OWN_BOT} bot)"
    return name[: MAX_NAME - len(mark)] + mark


def seat_named(record: MatchOrSheet, name: str) -> int:
    """The seat that ``--seat`` names. ``B`` is enough for ``B (greedy bot)`` or ``B (red)``."""
    by_full_name = {fold(full_name): seat for seat, full_name in enumerate(record.names)}
    by_short_name = {full_name.partition(" (")[0]: seat for full_name, seat in by_full_name.items()}
    seats = by_short_name | by_full_name
    matched_name = match_name(fold(name), seats)
    if not matched_name:
        raise Failure(f"there is no player {brief_repr(name)}; choose {', '.join(record.names)}")
    return seats[matched_name]
