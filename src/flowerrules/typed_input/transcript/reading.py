"""Reading a transcript and refereeing its turns.

A transcript that a person typed is read leniently: "Ana and Ben" are two players. One that we
wrote is read *literally*, since "Ana and Ben" may then be the name of one player.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from flowerrules._games import GAMES, EitherGame, Rules, find_game, rules_of
from flowerrules.core.errors import FlowerRulesError
from flowerrules.core.text.names import distinct_names
from flowerrules.records.envelope import require_within_steps
from flowerrules.scoresheet import MatchOrSheet, fullest_view
from flowerrules.typed_input.transcript.asides import check_ignored, is_note, wrong_label_error
from flowerrules.typed_input.transcript.dialects import EitherDialect, dialect_of
from flowerrules.typed_input.transcript.header import Header, TypedAction
from flowerrules.typed_input.transcript.lines import (
    MAX_HEADER_LINES,
    Line,
    folded_start,
    split_lines,
)
from flowerrules.typed_input.transcript.option_line import option_labels, parse_options
from flowerrules.typed_input.transcript.players import known_player_test, read_players
from flowerrules.typed_input.transcript.results import RESULT_LABELS, check_result
from flowerrules.typed_input.transcript.writing import write_transcript

_START_AS_WRITTEN = re.compile(rf"Game: ({'|'.join(GAMES)})\r?\nPlayers: ")
_GAME_FIRST_WORDS = tuple(game_id.partition("-")[0] for game_id in GAMES)
_MOST_RESULT_LINES = len(RESULT_LABELS)  # enough to use each label once


class _OtherLines(NamedTuple):
    """The lines that are neither header lines nor turns."""

    results: list[Line]
    ignored: list[Line]


def read_transcript(text: str) -> MatchOrSheet:
    """Referee a transcript.

    A match is returned with ``real_dice`` set, so it makes no roll or reveal that the text lacks.
    """
    lines = split_lines(text)
    if record := _read_if_written_by_us(lines, text):
        return record
    try:
        return read_lines(lines, is_literal=False)
    except FlowerRulesError:
        if "#" not in text:
            raise
        # We may have written this transcript, and someone then added comments.
        if record := _read_if_written_by_us(lines, _without_comments(text)):
            return record
        raise


def _read_if_written_by_us(lines: list[Line], text: str) -> MatchOrSheet | None:
    """The game, read literally, if writing it gives ``text`` again."""
    if _START_AS_WRITTEN.match(text):
        with suppress(FlowerRulesError):
            record = read_lines(lines, is_literal=True)
            if write_transcript(record).splitlines() == text.rstrip().splitlines():
                return record
    return None


def _without_comments(text: str) -> str:
    lines = [line for line in text.split("\n") if not line.lstrip().startswith("#")]
    return "\n".join(line.partition("#")[0].rstrip() for line in lines).lstrip()


def read_lines(lines: list[Line], is_literal: bool) -> MatchOrSheet:
    """Referee the lines of a transcript, leniently or literally."""
    header = Header(lines, is_literal)
    # The game and the players come first, as they decide what the other lines mean.
    _find_game_and_players(lines, header)
    game = _read_game(lines, header)
    header.seat_players(_read_names(lines, header, game))

    dialect = dialect_of(game)
    header.allow(["Options", *option_labels(game), *dialect.labels(header)])
    other_lines = _classify_lines(lines, header, dialect)
    if not is_literal:
        check_ignored(other_lines.ignored, header, game)

    record = dialect.begin(header, _read_rules(header, game))
    for action in header.actions:
        with action.line.numbered_in_errors():
            record = dialect.play(header, record, action.seat, action.text)
    for line in other_lines.results:
        check_result(line, fullest_view(record), record.names)
    return record


def _find_game_and_players(lines: list[Line], header: Header) -> None:
    """Add the lines ``Game:`` and ``Players:`` to the header.

    A plain ``Game:`` is preferred to a ``1. Game:``, which may be part of a title.
    """
    opening_lines = lines[:MAX_HEADER_LINES]
    exactly_labelled = [line for line in opening_lines if line.key in header.labels]
    remaining_lines = [line for line in opening_lines if line.key not in header.labels]
    for line in [*exactly_labelled, *remaining_lines]:
        label = header.label_of(line)
        if label and label not in header.lines:
            header.add(label, line)
        if "Game" in header.lines and "Players" in header.lines:
            return
    # One of the two lines is missing. Perhaps its label is misspelt.
    for line in opening_lines:
        if label := header.misspelt_label(line):
            raise wrong_label_error(line, label)


def _read_game(lines: list[Line], header: Header) -> EitherGame:
    game_line = header.required("Game")
    with game_line.numbered_in_errors():
        game = find_game(game_line.value)
    for line in lines:
        if line.key == "game" and line is not game_line and _names_a_game(line.value):
            raise line.error("a second game starts here, but a file holds one game")
    return game


def _names_a_game(value: str) -> bool:
    """Whether ``value`` starts like a game's name, and so is not a turn of a player called Game."""
    return folded_start(value).startswith(_GAME_FIRST_WORDS)


def _read_names(lines: list[Line], header: Header, game: EitherGame) -> tuple[str, ...]:
    line = header.required("Players")
    with line.numbered_in_errors():
        if header.is_literal:
            typed_names = read_players(line.value, is_known=lambda name: True)
        else:
            is_known = known_player_test(lines, line, dialect_of(game).looks_like_turn)
            typed_names = read_players(line.value, is_known)
        names = distinct_names(typed_names, "player")
        if len(names) < 2:
            # The other lines would make no sense, so have the rules refuse this count right away.
            game.Rules(len(names))
    return names


def _read_rules(header: Header, game: EitherGame) -> Rules:
    options_line = header.lines.get("Options")
    line_to_blame = options_line or header.required("Players")
    with line_to_blame.numbered_in_errors():
        options = parse_options(game, options_line.value if options_line else "")
        return rules_of(game, {"players": len(header.names), **options})


def _classify_lines(lines: list[Line], header: Header, dialect: EitherDialect) -> _OtherLines:
    """Add the header lines and the turns to ``header``, and return the others."""
    results: list[Line] = []
    ignored: list[Line] = []
    already_read = {line.number for line in header.lines.values()}
    known_keys = {*header.seats, *header.labels}
    in_title = True  # a title is whatever precedes the first line that we know
    for line in lines:
        if line.number in already_read:
            in_title = False
            continue
        key = line.match_label(known_keys)
        label = header.labels.get(key) if key else None
        seat = header.seats.get(key) if key else None
        has_unused_header_label = label is not None and label not in header.lines

        # A title may list the players, as in "1. Ana: red". So a player's name ends the title
        # only if it is the line's whole label.
        has_exact_key = bool(key) and key == line.key
        ends_title = has_exact_key or has_unused_header_label
        if in_title and not ends_title:
            ignored.append(line)
            continue
        in_title = False

        # A player may be named like a header label, such as Bella. Then the line's value decides.
        is_header_line = has_unused_header_label and not dialect.looks_like_turn(line.value)
        if seat is not None and not is_header_line:
            for text in dialect.split_actions(line.value):
                header.actions.append(TypedAction(line, seat, text))
            require_within_steps(len(header.actions))
        elif label:
            header.add(label, line)
        elif line.match_label(RESULT_LABELS) and len(results) < _MOST_RESULT_LINES:
            results.append(line)
        elif len(ignored) < MAX_HEADER_LINES and is_note(line, header, dialect.looks_like_turn):
            ignored.append(line)
        else:
            raise header.unknown_line_error(line)
    return _OtherLines(results, ignored)
