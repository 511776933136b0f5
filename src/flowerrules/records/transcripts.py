"""Whole games as text that a person can type at the table."""

from typing import Any

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import instance, show
from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.core.names import distinct_names
from flowerrules.core.text import did_you_mean, fold, split_items
from flowerrules.games import find_game
from flowerrules.match import AnyMatch, Match
from flowerrules.records import bella_transcript, kota_transcript
from flowerrules.records.documents import require_within_steps
from flowerrules.records.lines import MAX_HEADER, Header, Line, split_lines, unknown
from flowerrules.records.options import read_options, write_options

_DIALECTS: dict[str, Any] = {kota_bunga.ID: kota_transcript, bella_bluemchen.ID: bella_transcript}


def to_transcript(match: AnyMatch) -> str:
    """The match as a transcript. It shows every hand, and holds no seed.

    Raises :class:`InvalidRecordError` for a match that began mid-game.
    """
    dialect = _DIALECTS[instance(match, Match, "a Match").game.ID]
    start = dialect.write_start(match)
    if start is None:
        raise InvalidRecordError("a transcript can't hold a match that began mid-game; use to_json")
    header = [f"Game: {match.game.ID}", f"Players: {', '.join(match.names)}"]
    moves = [f"{match.names[seat]}: {text}" for seat, text in dialect.write_moves(match)]
    return "\n".join([*header, *write_options(match.rules), *start, "", *moves]).rstrip() + "\n"


def read_transcript(text: str) -> AnyMatch:
    """Referee a transcript. The match has real dice, so nothing is invented where it stops."""
    lines = split_lines(text)
    header = Header(["Game", "Players"])
    game, names, rules = _read_table(lines, header)
    dialect, seats = _DIALECTS[game.ID], {fold(name): seat for seat, name in enumerate(names)}
    header.allow(["Options", *dialect.labels(names)])
    moves = _sort_lines(lines, header, names, dialect)
    if line := header.lines.get("Options"):
        with line.blamed():
            rules = game.Rules(len(names), **read_options(game, line.value))
    first = seats[moves[0][0].key] if moves else 0
    if line := header.lines.get("First"):
        with line.blamed():
            if (first := seats.get(fold(line.value), -1)) < 0:
                hint = did_you_mean(line.value, names)
                raise InvalidSetupError(f"there is no player {show(line.value)}{hint}")
    start = dialect.read_start(header, rules, names, first)
    match: AnyMatch = Match.from_state(start, names=names, real_dice=True)
    for line, item in moves:
        with line.blamed():
            match = dialect.play(match, seats[line.key], item)
    return match


def _read_table(lines: list[Line], header: Header) -> tuple[AnyGame, tuple[str, ...], Any]:
    """The game and the players come first, as they decide what the other lines mean."""
    for line in lines[:MAX_HEADER]:
        if (label := header.label_of(line)) and label not in header.lines:
            header.add(label, line)
        if len(header.lines) == 2:
            break
    else:
        header.refuse_typos(lines[:MAX_HEADER])
    line = header.required("Game")
    with line.blamed():
        game = find_game(line.value)
    line = header.required("Players")
    with line.blamed():
        given = split_items(line.value, "players", MAX_PLAYERS, or_spaces=True)
        return game, distinct_names(given, "player"), game.Rules(len(given))


def _sort_lines(
    lines: list[Line], header: Header, names: tuple[str, ...], dialect: Any
) -> list[tuple[Line, str]]:
    """Fill the header, and give each move with its line. What precedes both is a title."""
    players, titles = set(map(fold, names)), []
    moves: list[tuple[Line, str]] = []
    taken, in_title = {line.number for line in header.lines.values()}, True
    for line in lines:
        label, spoken = header.label_of(line), line.has_colon and line.key in players
        if line.number in taken:
            pass
        elif spoken and (not label or label in header.lines or dialect.reads_as_move(line.value)):
            moves += [(line, item) for item in dialect.split_moves(line.value)]
            require_within_steps(len(moves))
        elif label:
            header.add(label, line)
        elif in_title:
            titles.append(line)
            continue
        else:
            raise unknown(line, [*names, *header.labels.values()])
        in_title = False
    header.refuse_typos(titles, names)
    return moves
