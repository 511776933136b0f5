"""Whole games as text that a person can type at the table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol, TypeAlias, TypeVar, cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import GAMES, EitherGame, Rules, find_game, game_of, rules_of
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.text import fold
from flowerrules.core.text.names import distinct_names, transcript_fault
from flowerrules.match import BellaMatch
from flowerrules.records.envelope import require_within_steps
from flowerrules.scoresheet import MatchOrSheet, Scoresheet, as_match_or_sheet
from flowerrules.typed_input.transcript import asides, bella_lines, kota_lines
from flowerrules.typed_input.transcript.header import TO_ACT, Header
from flowerrules.typed_input.transcript.lines import MAX_HEADER, Line, split_lines
from flowerrules.typed_input.transcript.option_line import (
    option_labels,
    parse_options,
    write_options,
)
from flowerrules.typed_input.transcript.players import read_players, used_names
from flowerrules.typed_input.transcript.results import RESULT_LABELS, check_result

_R = TypeVar("_R", contravariant=True)
_M = TypeVar("_M")
_SAVED = re.compile(rf"Game: ({'|'.join(GAMES)})\r?\nPlayers: ")


class _Dialect(Protocol[_R, _M]):
    """What is a game's own in a transcript."""

    def labels(self, header: Header) -> list[str]:
        """The labels of the header lines that give the set-up."""

    def reads_as_move(self, text: str) -> bool:
        """Whether a line is a turn, where a player has the name of a header line."""

    def split_moves(self, text: str) -> list[str]: ...
    def begin(self, header: Header, rules: _R) -> _M: ...
    def play(self, header: Header, match: _M, seat: int, text: str) -> _M: ...

    def write_start(self, match: _M) -> list[str] | None:
        """The header lines of the set-up, or ``None`` if no position can say where it began."""

    def write_moves(self, match: _M) -> Iterator[tuple[int, str]]: ...


_EitherDialect: TypeAlias = _Dialect[Rules, MatchOrSheet]
_KOTA: _Dialect[kota.Rules, kota_lines.Kept] = kota_lines
_BELLA: _Dialect[bella.Rules, BellaMatch] = bella_lines


def _dialect(game: object) -> _EitherDialect:
    return cast(_EitherDialect, _KOTA if game is kota else _BELLA)


def to_transcript(match: MatchOrSheet) -> str:
    """A match or a scoresheet as a transcript. It shows every hand that is known, and no seed.

    One that began mid-game starts from that position. Raises :class:`InvalidRecordError` for a name
    that would be misread, such as one with a colon, and if it began at a reveal or after the end.
    """
    text = _written(as_match_or_sheet(match))
    if f"\n{TO_ACT}: " in text and not isinstance(match, Scoresheet):
        # A position names its players within lines, where an odd name may be misread.
        with suppress(FlowerRulesError):
            read = _read(split_lines(text), is_literal=True)
            if not isinstance(read, Scoresheet) and read.state_at(0) == match.state_at(0):
                return text
        raise InvalidRecordError("a transcript can't hold a position with these names; use to_json")
    return text


def _written(match: MatchOrSheet) -> str:
    game = game_of(match.rules)
    if (start := _dialect(game).write_start(match)) is None:
        raise InvalidRecordError(
            "a transcript can't begin at a reveal or after the end of the game; use to_json"
        )
    for name in match.names:
        if fault := transcript_fault(name):
            raise InvalidRecordError(
                f"a transcript can't hold the name {brief_repr(name)}, which {fault}; use to_json, or "
                "rename the player with with_names"
            )
    header = [f"Game: {game.ID}", f"Players: {', '.join(match.names)}"]
    moves = [f"{match.names[seat]}: {text}" for seat, text in _dialect(game).write_moves(match)]
    return "\n".join([*header, *write_options(match.rules), *start, "", *moves]).rstrip() + "\n"


def read_transcript(text: str) -> MatchOrSheet:
    """Referee a transcript. The match has real dice, so nothing is invented where it stops."""
    lines = split_lines(text)
    if saved := _read_as_saved(lines, text):
        return saved
    try:
        return _read(lines, is_literal=False)
    except FlowerRulesError:
        if "#" in text and (saved := _read_as_saved(lines, _without_comments(text))):
            return saved
        raise


def _read_as_saved(lines: list[Line], text: str) -> MatchOrSheet | None:
    """The game, if ``text`` is just as we write it. Then each name is taken as it stands."""
    if _SAVED.match(text):
        with suppress(FlowerRulesError):
            match = _read(lines, is_literal=True)
            if _written(match).splitlines() == text.rstrip().splitlines():
                return match
    return None


def _without_comments(text: str) -> str:
    kept = [line for line in text.split("\n") if not line.lstrip().startswith("#")]
    return "\n".join(line.partition("#")[0].rstrip() for line in kept).lstrip()


def _read(lines: list[Line], is_literal: bool) -> MatchOrSheet:
    header = Header(lines, is_literal)
    game = _read_table(lines, header)
    dialect = _dialect(game)
    header.allow(["Options", *option_labels(game), *dialect.labels(header)])
    results, ignored = _sort_lines(lines, header, dialect)
    if not is_literal:
        asides.ignore(ignored, header, game)
    options = header.lines.get("Options")
    with (options or header.required("Players")).blamed():
        chosen = parse_options(game, options.value if options else "")
        rules = rules_of(game, {"players": len(header.names), **chosen})
    match = dialect.begin(header, rules)
    for line, seat, action in header.moves:
        with line.blamed():
            match = dialect.play(header, match, seat, action)
    for line in results:
        check_result(line, match)
    return match


def _read_table(lines: list[Line], header: Header) -> EitherGame:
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
        is_used = (lambda name: True) if header.is_literal else used_names(lines, line, is_turn)
        names = distinct_names(read_players(line.value, is_used), "player")
        if len(names) < 2:  # say so now, since the other lines will make no sense
            game.Rules(len(names))
    header.names, header.seats = names, {fold(name): seat for seat, name in enumerate(names)}
    return game


def _is_game(name: str) -> bool:
    """A player may be called Game, but no move starts as a game's name does."""
    return fold(name[:20]).startswith(tuple(id.partition("-")[0] for id in GAMES))


def _sort_lines(
    lines: list[Line], header: Header, dialect: _EitherDialect
) -> tuple[list[Line], list[Line]]:
    """Fill the header, and give the results and the lines to ignore. A title precedes them all."""
    seats, results, ignored = header.seats, list[Line](), list[Line]()
    taken, in_title = {line.number for line in header.lines.values()}, True
    labels = {*seats, *header.labels}
    for line in lines:
        key = line.among(labels) or ""
        label = header.labels.get(key)
        if line.number in taken:
            pass
        elif in_title and (not key or (key != line.key and (not label or label in header.lines))):
            ignored.append(line)  # a title may be a list too
            continue
        elif key in seats and (
            not label or label in header.lines or dialect.reads_as_move(line.value)
        ):
            header.moves += [(line, seats[key], item) for item in dialect.split_moves(line.value)]
            require_within_steps(len(header.moves))
        elif label:
            header.add(label, line)
        elif line.among(RESULT_LABELS) and len(results) < len(RESULT_LABELS):
            results.append(line)
        elif len(ignored) < MAX_HEADER and asides.is_note(line, header, dialect.reads_as_move):
            ignored.append(line)
        else:
            raise header.unknown(line)
        in_title = False
    return results, ignored
