"""A whole game, told from a transcript whose comments are the notes."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path

from flowerrules import load_match, render, to_transcript
from ruledocs.markup import figure, heading, html, links, text
from ruledocs.scenes import LABELS

GAMES = Path(__file__).parents[2] / "games"


def annotated_game(game_id: str) -> Iterator[str]:
    header, moves = (GAMES / f"{game_id}.txt").read_text(encoding="utf-8").split("\n\n")
    lines, told = moves.splitlines(), 0
    match = load_match(header)
    yield html(figure(render.svg(match.view(match.to_act), names=match.names, labels=LABELS)))
    for number, line in enumerate(lines, 1):
        match = load_match("\n".join([header, *lines[:number]]))
        events = [event for step in match.history[told:] for event in step.events]
        told, note = len(match.history), line.partition("#")[2].strip()
        story = " ".join(render.sentence(event, match.rules, names=match.names) for event in events)
        yield f"{number}. {text(story)}"
        if note:
            words, _, cited = note.partition(" [")
            yield f"   *{text(words)}* ({links(cited.strip(']!').split())})"
        if note.endswith("!"):
            yield html(
                figure(render.svg(match.view(match.to_act), names=match.names, labels=LABELS))
            )
    if not match.winners:
        raise ValueError(f"the annotated game of {game_id} is not whole")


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
