"""Records beyond each limit, with the cause that must be named. The tests use them too."""

from collections.abc import Callable

from flowerrules import Match, bella_bluemchen, to_json

HEADER = "Game: bella-bluemchen\nPlayers: A, B\nBella: rose\nFace up: rose, rose\n"
SAVED = to_json(Match.start(bella_bluemchen.Rules(2), seed=7, real_dice=False))
ROLL = '{"type":"roll","face":1},'


def _listed(count: int, item: str) -> str:
    return ", ".join(item.format(number) for number in range(count))


OVERSIZED: dict[str, tuple[Callable[[], str | bytes], str]] = {
    "text": (lambda: " " * 4_000_001, "4,000,000 characters"),
    "bytes": (lambda: b" " * 20_000_000, "4,000,000 characters"),
    "nesting": (lambda: "[" * 1_000_000 + "]" * 1_000_000, "nested too deep"),
    "players": (lambda: HEADER.replace("A, B", _listed(25, "P{}")), "players: the limit is 24"),
    "squares": (lambda: f"{HEADER}Meadow: {_listed(65, 'f{} 1')}", "squares: the limit is 64"),
    "flowers": (lambda: f"{HEADER}Meadow: rose 1000, iris 1", "from 2 to 1,000"),
    "faces": (lambda: f"{HEADER}Die: {_listed(65, '1')}", "die faces: the limit is 64"),
    "dots": (lambda: f"{HEADER}Die: 65, bella", "from 1 to 64"),
    "name": (lambda: HEADER.replace("A,", "A" * 65 + ","), "the limit is 64 characters"),
    "name, JSON": (lambda: SAVED.replace('"A"', f'"{"é" * 3_900_000}"'), "64 characters"),
    "line": (lambda: f"{HEADER}A: " + "\u0301\u0316" * 1_900_000, "10,000 characters a line"),
    "list": (lambda: SAVED.replace('"die":[', '"die":[' + "1," * 1_900_000), "beyond every limit"),
    "seed": (lambda: SAVED.replace('"7"', f'"{"9" * 3_900_000}"'), "512 bits"),
    "steps": (lambda: HEADER + "A: roll 1, move rose\n" * 25_001, "the limit is 50,000"),
    "steps, no commas": (lambda: HEADER + "A: roll 1 move rose\n" * 25_001, "the limit is 50,000"),
    "title": (lambda: ("\ufdfa" * 70 + ": y\n") * 50_000 + HEADER, "has no line 'Game"),
    "steps, many more": (lambda: HEADER + "A:x\n" * 990_000, "the limit is 50,000"),
    "steps, JSON": (lambda: SAVED.replace('ions":[', 'ions":[' + ROLL * 150_000), "is 50,000"),
}
