"""Setting up a game at a real table: who plays, how large a hand may be, and who may open."""

import re
from collections.abc import Iterable, Sequence

from flowerrules import kota_bunga as kota
from flowerrules import scoresheet
from flowerrules.core.actors import seat_or_none
from flowerrules.core.arguments import as_text, brief_repr, require_int
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.limits import MAX_LINE, MAX_NAME, MAX_PLAYERS
from flowerrules.core.text import fold
from flowerrules.core.text.names import distinct_names, is_control, transcript_fault
from flowerrules.kota_bunga import model
from flowerrules.kota_bunga.guards import as_rules
from flowerrules.render.words import Words
from flowerrules.typed_input.transcript.players import read_players

_WORD = re.compile(r"[^\s,;\uff0c\uff1b]+")  # the escapes are a full-width comma and semicolon


def parse_names(text: str, *, players: int | None = None, language: str = "en") -> tuple[str, ...]:
    """The names in a typed list, such as ``"Ana, Ben and Cleo"``.

    There must be ``players`` of them or, by default, two or more. A name that a transcript can't
    hold is refused. The message of an error is for the person who typed the list, in ``language``.
    """
    words = Words.of(language=language)
    if players is not None:
        players = require_int(players, "players", 2, MAX_PLAYERS)
    names = _split_names(as_text(text, "the text"), words)
    for index, name in enumerate(names):
        _check_name(name, names[:index], words)
    if players is not None and len(names) != players:
        raise InvalidSetupError(words.say("Name {count} players.", count=players))
    if len(names) < 2:
        raise InvalidSetupError(words.say("Name {count} players.", count=words.say("two or more")))
    return tuple(names)


def hand_sizes(players: int) -> range:
    """The values that Kota Bunga's option ``hand_size`` may have with so many players."""
    return model.hand_sizes(model.player_count(players))


def possible_openers(
    rules: kota.Rules, *, seat: int | None = None, hand: Iterable[kota.Card] | None = None
) -> list[int]:
    """The seats that may hold 1/2, and so may be ``first`` in :meth:`Scoresheet.start`.

    A player gives their ``seat`` and their whole ``hand``. An onlooker gives neither.
    """
    seat = seat_or_none(as_rules(rules).players, seat)
    if (seat is None) != (hand is None):
        raise InvalidSetupError("give both a seat and its hand or, to look on, neither")
    cards = () if hand is None else scoresheet.read_hand(rules, hand)
    return scoresheet.seats_that_may_open(rules, seat, cards)


def _split_names(text: str, words: Words) -> list[str]:
    try:
        # Unlike a transcript, a bare list has no other lines that could confirm a name.
        return read_players(text, is_known=lambda name: False)
    except InvalidRecordError:
        if words.language == "en":  # the reader's own error shows both readings
            raise
        raise InvalidSetupError(_fault_in_list(text, words)) from None


def _fault_in_list(text: str, words: Words) -> str:
    """Why ``read_players`` refused this list, in the player's language."""
    # Each word may have been read as a name of its own.
    if len(text) > MAX_LINE or len(_WORD.findall(text)) > MAX_PLAYERS:
        return words.say(
            "Give at most {most} names, with commas between them and each in quotation marks.",
            most=MAX_PLAYERS,
        )
    return words.say(
        "It is not clear where each name ends. Put commas between the names, and a name of "
        "several words in quotation marks."
    )


def _check_name(name: str, earlier: Sequence[str], words: Words) -> None:
    try:
        distinct_names([*earlier, name], "player")
    except InvalidSetupError as error:
        raise InvalidSetupError(_fault_in_name(name, earlier, words) or str(error)) from None


def _fault_in_name(name: str, earlier: Sequence[str], words: Words) -> str | None:
    """Why ``distinct_names`` refused this name, in the player's language."""
    if len(name) > MAX_NAME:
        return words.say("A name may have at most {most} characters.", most=MAX_NAME)
    if any(map(is_control, name)):
        return words.say("{name} has a control character in it.", name=brief_repr(name))
    if fold(name) in map(fold, earlier):
        return words.say("{name} is there twice. Give different names.", name=brief_repr(name))
    if sign := re.search('[,;:#]|^"', fold(name)):
        return words.say("{name} can't be a name, because of the {sign}", name=name, sign=sign[0])
    is_blank = not fold(name)  # transcript_fault needs a name with a first word
    if not is_blank and transcript_fault(name):
        return words.say(
            "A name can't begin with {word}, which is a keyword of transcripts.",
            word=brief_repr(name.split()[0]),
        )
    return None
