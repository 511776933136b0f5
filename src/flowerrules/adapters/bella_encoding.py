"""Bella Blümchen as numbers."""

from flowerrules import bella_bluemchen as bella


def action_count(rules: bella.Rules) -> int:
    return len(rules.meadow)


def number(view: bella.View, action: bella.Move) -> int:
    return action.square


def action(view: bella.View, number: int) -> bella.Move:
    return bella.Move(number)


def faces(rules: bella.Rules) -> list[bella.Face]:
    """The die's faces in its own order, each once."""
    return list(dict.fromkeys(rules.die))


def observation(view: bella.View) -> dict[str, list[float]]:
    players, most = view.rules.players, max(copies for _, copies in view.rules.meadow)
    seats = [((view.seat or 0) + step) % players for step in range(players)]
    return {
        "turn": [seat == view.turn for seat in seats],
        "step": [view.step == step for step in ("roll", "move", "reveal")],
        "face": [face == view.face for face in faces(view.rules)],
        "square": [square == view.square for square in range(len(view.face_up))],
        "face_up": [count / most for count in view.face_up],
        "face_down": [count / most for count in view.face_down],
        "collected": [count / most for seat in seats for count in view.collected[seat]],
    }
