"""A whole game, told from a transcript whose comments are the notes."""

from collections.abc import Iterator
from pathlib import Path

from flowerrules import load_match, render
from ruledocs.markup import figure, html, links, text

GAMES = Path(__file__).parents[2] / "games"


def annotated_game(game_id: str) -> Iterator[str]:
    header, moves = (GAMES / f"{game_id}.txt").read_text(encoding="utf-8").split("\n\n")
    lines, told = moves.splitlines(), 0
    match = load_match(header)
    yield html(figure(render.svg(match.view(match.to_act), names=match.names)))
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
            yield html(figure(render.svg(match.view(match.to_act), names=match.names)))
    if not match.winners:
        raise ValueError(f"the annotated game of {game_id} is not whole")


WRITERS = (annotated_game,)
