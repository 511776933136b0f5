"""A whole game, told from a transcript whose comments are the notes.

A note is ``# REMARK [CLAUSE IDS]``. If it ends in ``]!``, a picture of the table follows.
"""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from flowerrules import AnyMatch, load_match, render, to_transcript
from ruledocs.markup import figure, html, links, text
from ruledocs.wording import Wording
from tools.pictures import MOMENTS

_TRANSCRIPTS = Path(__file__).parents[2] / "games"


def annotated_game(wording: Wording, game_id: str) -> Iterator[str]:
    header, moves = (_TRANSCRIPTS / f"{game_id}.txt").read_text(encoding="utf-8").split("\n\n")
    lines = moves.splitlines()
    match = load_match(header)
    yield _picture(wording, match, match.state)
    for number, line in enumerate(lines, 1):
        earlier_steps = len(match.history)
        match = load_match("\n".join([header, *lines[:number]]))
        events = [event for step in match.history[earlier_steps:] for event in step.events]
        story = " ".join(
            render.sentence(event, match.rules, names=match.names, language=wording.language)
            for event in events
        )
        yield f"{number}. {text(story)}"
        note = line.partition("#")[2].strip()
        if note:
            remark, _, citation = note.partition(" [")
            clause_ids = citation.strip("]!").split()
            yield f"   *{text(wording.say(remark))}* ({links(clause_ids)})"
        if note.endswith("!"):
            yield _picture(wording, match, match.state)
    if not match.winners:
        raise ValueError(f"the annotated game of {game_id} is unfinished")


def remarks() -> Iterator[str]:
    """The remark of every note, for the translators."""
    for path in sorted(_TRANSCRIPTS.glob("*.txt")):
        yield from re.findall(r"# (.+) \[", path.read_text(encoding="utf-8"))


def picture(wording: Wording, game_id: str) -> Iterator[str]:
    """The picture that introduces a game, here and in the README: a step of its annotated game."""
    match = load_match((_TRANSCRIPTS / f"{game_id}.txt").read_bytes())
    yield _picture(wording, match, match.state_at(MOMENTS[game_id]))


def _picture(wording: Wording, match: AnyMatch, state: Any) -> str:
    view = match.game.view(state, match.game.to_act(state))
    svg = render.svg(view, names=match.names, labels=wording.labels, language=wording.language)
    return html(figure(svg))


def bot_board(wording: Wording, game_id: str) -> Iterator[str]:
    """An empty figure, in which ``try.js`` runs a game against a bot."""
    yield html(figure("", attributes={"data-try": json.dumps({"game": game_id})}))


def transcript_board(wording: Wording, game_id: str) -> Iterator[str]:
    """A figure with a transcript, which ``try.js`` lets the reader step through."""
    label = escape(wording.say("Transcript"))
    example = escape(to_transcript(load_match((_TRANSCRIPTS / f"{game_id}.txt").read_bytes())))
    box = f'<textarea rows="9" aria-label="{label}" spellcheck="false">{example}</textarea>'
    one_line = box.replace("\n", "&#10;")  # html() would indent each line of the transcript
    yield html(figure(one_line, attributes={"data-try": "{}"}))


TRANSLATED_WRITERS = (annotated_game, picture, bot_board, transcript_board)
