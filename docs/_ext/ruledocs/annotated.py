"""A whole game, told from a transcript whose comments are the notes.

A note is ``# TEXT [CLAUSE IDS]``. With ``!`` after it, a picture of the table follows.
"""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path

from flowerrules import AnyMatch, load_match, render, to_transcript
from ruledocs.markup import figure, heading, html, links, text
from ruledocs.scenes import LABELS

GAMES = Path(__file__).parents[2] / "games"


def annotated_game(game_id: str) -> Iterator[str]:
    header, moves = (GAMES / f"{game_id}.txt").read_text(encoding="utf-8").split("\n\n")
    lines = moves.splitlines()
    match = load_match(header)
    yield _picture(match)
    for number, line in enumerate(lines, 1):
        earlier_steps = len(match.history)
        match = load_match("\n".join([header, *lines[:number]]))
        events = [event for step in match.history[earlier_steps:] for event in step.events]
        story = " ".join(render.sentence(event, match.rules, names=match.names) for event in events)
        yield f"{number}. {text(story)}"
        note = line.partition("#")[2].strip()
        if note:
            remark, _, citation = note.partition(" [")
            clause_ids = citation.strip("]!").split()
            yield f"   *{text(remark)}* ({links(clause_ids)})"
        if note.endswith("!"):
            yield _picture(match)
    if not match.winners:
        raise ValueError(f"the annotated game of {game_id} is unfinished")


def _picture(match: AnyMatch) -> str:
    return html(figure(render.svg(match.view(match.to_act), names=match.names, labels=LABELS)))


def boards(game_id: str) -> Iterator[str]:
    """A game against a bot, and a transcript to step through. ``try.js`` brings them alive."""
    yield heading("Against a bot", "-")
    yield html(figure("", attributes={"data-try": json.dumps({"game": game_id})}))
    yield heading("Step through a game", "-")
    yield "Paste a :ref:`transcript <transcripts>` of your own over this one to check it."
    example = escape(to_transcript(load_match((GAMES / f"{game_id}.txt").read_bytes())))
    box = f'<textarea rows="9" aria-label="Transcript" spellcheck="false">{example}</textarea>'
    yield html(figure(box.replace("\n", "&#10;"), attributes={"data-try": "{}"}))


WRITERS = (annotated_game, boards)
