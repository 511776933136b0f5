"""Whole games as text that a person can type at the table."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, Protocol

from attrs import define, field

from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import instance, show
from flowerrules.core.names import distinct_names, transcript_fault
from flowerrules.core.text import did_you_mean, fold, meant
from flowerrules.games import GAMES, by_game, find_game
from flowerrules.match import Match, SomeMatch
from flowerrules.records import asides, bella_transcript, kota_transcript
from flowerrules.records.documents import require_within_steps
from flowerrules.records.header import Header
from flowerrules.records.lines import MAX_HEADER, Line, split_lines
from flowerrules.records.options import option_labels, parse_options, write_options
from flowerrules.records.people import read_players, used_names
from flowerrules.records.results import RESULT_LABELS, check_result

_SAVED = re.compile(rf"Game: ({'|'.join(GAMES)})\r?\nPlayers: ")


class _Dialect(Protocol):
    def labels(self, names: tuple[str, ...]) -> list[str]:
        """The labels of the header lines that give the set-up."""

    def reads_as_move(self, text: str) -> bool:
        """Whether a line is a turn, where a player has the name of a header line."""

    def split_moves(self, text: str) -> list[str]: ...
    def read_start(
        self,
        header: Header,
        rules: Any,
        names: tuple[str, ...],
        first: int,
        moves: Iterable[str],
        is_literal: bool,
    ) -> Any: ...
    def play(self, header: Header, match: SomeMatch, seat: int, text: str) -> SomeMatch: ...

    def write_start(self, match: SomeMatch) -> list[str] | None:
        """The header lines of the set-up, or ``None`` if the match began mid-game."""

    def write_moves(self, match: SomeMatch) -> Iterator[tuple[int, str]]: ...


_dialect: Callable[[object], _Dialect] = by_game(kota=kota_transcript, bella=bella_transcript)


def to_transcript(match: SomeMatch) -> str:
    """The match as a transcript. It shows every hand, and holds no seed.

    Raises :class:`InvalidRecordError` for a match that began mid-game, and for a name that would be
    misread, such as one with a colon.
    """
    dialect = _dialect(instance(match, Match, "a Match").game)
    start = dialect.write_start(match)
    if start is None:
        raise InvalidRecordError("a transcript can't hold a match that began mid-game; use to_json")
    for name in match.names:
        if fault := transcript_fault(name):
            raise InvalidRecordError(
                f"a transcript can't hold the name {show(name)}, which {fault}; use to_json, or "
                "rename the player with with_names"
            )
    header = [f"Game: {match.game.ID}", f"Players: {', '.join(match.names)}"]
    moves = [f"{match.names[seat]}: {text}" for seat, text in dialect.write_moves(match)]
    return "\n".join([*header, *write_options(match.rules), *start, "", *moves]).rstrip() + "\n"


@define
class _Body:
    """The lines that are not the header's."""

    moves: list[tuple[Line, int, str]] = field(factory=list)  # with the seat, and one action
    results: list[Line] = field(factory=list)
    ignored: list[Line] = field(factory=list)


def read_transcript(text: str) -> SomeMatch:
    """Referee a transcript. The match has real dice, so nothing is invented where it stops."""
    lines = split_lines(text)
    # What we saved has any names, each as it stands. Only a typed list needs reading.
    if _SAVED.match(text):
        with suppress(FlowerRulesError):
            match = _read(lines, is_literal=True)
            if to_transcript(match).splitlines() == text.rstrip().splitlines():
                return match
    return _read(lines, is_literal=False)


def _read(lines: list[Line], is_literal: bool) -> SomeMatch:
    header = Header(["Game", "Players"])
    game, names = _read_table(lines, header, is_literal)
    dialect, seats = _dialect(game), {fold(name): seat for seat, name in enumerate(names)}
    header.allow(["Options", *option_labels(game), *dialect.labels(names)])
    body = _sort_lines(lines, header, names, dialect)
    if not is_literal:
        asides.ignore(body.ignored, header, game, names)
    options = header.lines.get("Options")
    with (options or header.required("Players")).blamed():
        rules = game.Rules(len(names), **parse_options(game, options.value if options else ""))
    first = body.moves[0][1] if body.moves else 0
    if line := header.lines.get("First"):
        if not (name := meant(fold(line.value), seats)):
            hint = did_you_mean(line.value, names)
            raise line.error(f"there is no player {show(line.value)}{hint}")
        first = seats[name]
    actions = (action for _, _, action in body.moves)
    start = dialect.read_start(header, rules, names, first, actions, is_literal)
    match: SomeMatch = Match.from_state(start, names=names, real_dice=True)
    for line, seat, action in body.moves:
        with line.blamed():
            match = dialect.play(header, match, seat, action)
    for line in body.results:
        check_result(line, match)
    return match


def _read_table(
    lines: list[Line], header: Header, is_literal: bool
) -> tuple[AnyGame, tuple[str, ...]]:
    """The game and the players come first, as they decide what the other lines mean."""
    for line in sorted(lines[:MAX_HEADER], key=lambda line: line.key not in header.labels):
        if (label := header.label_of(line)) and label not in header.lines:
            header.add(label, line)
        if len(header.lines) == 2:
            break
    else:
        for line in lines[:MAX_HEADER]:
            if label := header.absent_like(line):
                raise asides.slip(line, label)
    line = header.required("Game")
    with line.blamed():
        game = find_game(line.value)
    for other in lines:
        if other.key == "game" and other is not line and _is_game(other.value):
            raise other.error("a second game starts here, but a file holds one game")
    line = header.required("Players")
    with line.blamed():
        is_turn = _dialect(game).reads_as_move
        is_used = (lambda name: True) if is_literal else used_names(lines, line, is_turn)
        names = distinct_names(read_players(line.value, is_used), "player")
        if len(names) < 2:  # say so now, since the other lines will make no sense
            game.Rules(len(names))
    return game, names


def _is_game(name: str) -> bool:
    """A player may be called Game, but no move starts as a game's name does."""
    return fold(name[:20]).startswith(tuple(id.partition("-")[0] for id in GAMES))


def _sort_lines(
    lines: list[Line], header: Header, names: tuple[str, ...], dialect: _Dialect
) -> _Body:
    """Fill the header, and give the rest. What precedes both is a title."""
    seats, body = {fold(name): seat for seat, name in enumerate(names)}, _Body()
    taken, in_title = {line.number for line in header.lines.values()}, True
    labels = {*seats, *header.labels}
    for line in lines:
        key = line.among(labels) or ""
        label = header.labels.get(key)
        if line.number in taken:
            pass
        elif in_title and key != line.key and (not label or label in header.lines):
            body.ignored.append(line)  # a title may be a list too
            continue
        elif key in seats and (
            not label or label in header.lines or dialect.reads_as_move(line.value)
        ):
            body.moves += [(line, seats[key], item) for item in dialect.split_moves(line.value)]
            require_within_steps(len(body.moves))
        elif label:
            header.add(label, line)
        elif in_title:
            body.ignored.append(line)
            continue
        elif line.among(RESULT_LABELS) and len(body.results) < len(RESULT_LABELS):
            body.results.append(line)
        elif len(body.ignored) < MAX_HEADER and _is_note(line, header, seats, dialect, body):
            body.ignored.append(line)
        else:
            raise header.unknown(line, names)
        in_title = False
    return body


def _is_note(
    line: Line, header: Header, seats: Iterable[str], dialect: _Dialect, body: _Body
) -> bool:
    if line.among(asides.NOTES):
        return not (body.moves and dialect.reads_as_move(line.value))
    return not body.moves and asides.may_stand_in_header(line, header, seats)
