"""A second engine, on plain JSON. A mistake or another reading is a change to its text."""

from functools import cache
from pathlib import Path

from tests.conformance.plain_engine.mistakes import MISTAKES

SOURCES = {
    game: Path(__file__).with_name(f"{game}.py").read_text(encoding="utf-8")
    for game in ("kota", "bella")
}


@cache
def engine(mistake=None):
    if mistake is None:
        return engine_from(SOURCES)
    clause, changes, _ = MISTAKES[mistake]
    game = clause.partition(".")[0]
    source = SOURCES[game]
    for old, new in changes.items():
        assert old in source, f"{mistake}: the engine no longer has {old!r}"
        source = source.replace(old, new)
    return engine_from(SOURCES | {game: source})


def engine_from(sources):
    games = {game: {} for game in sources}
    for game, source in sources.items():
        exec(source, games[game])

    def answer(request):
        ask = request["ask"]
        given = [request[key] for key in ("rules", "position", "action", "seat") if key in request]
        found = games[request["game"].partition("-")[0]][ask](*given)
        if ask == "apply":
            return {"position": found} if found else {"refused": True}
        return {"actions" if ask == "legal" else ask: found}

    return answer
