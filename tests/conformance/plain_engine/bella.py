"""Bella Blümchen on plain JSON, written apart from the library."""


def winners(rules, p):
    if p["step"] != "over":
        return []
    towers = [sum(row) for row in p["collected"]]
    return [seat for seat, tower in enumerate(towers) if tower == max(towers)]


def lots(rules, p):
    """Chance's actions, each with its weight."""
    if p["step"] == "roll":
        return [({"type": "roll", "face": f}, rules["die"].count(f)) for f in set(rules["die"])]
    if p["step"] == "reveal":
        return [({"type": "reveal", "square": at}, n) for at, n in enumerate(p["face_down"]) if n]
    return []


def odds(rules, p):
    total = sum(weight for _, weight in lots(rules, p))
    return [{"action": a, "numerator": n, "denominator": total} for a, n in lots(rules, p)]


def targets(rules, p):
    ring = len(rules["meadow"])
    if p["face"] == "bella":
        return [at for at in range(ring) if rules["may_stay"] or at != p["square"]]
    ahead = (p["square"] + p["face"]) % ring
    behind = (p["square"] - p["face"]) % ring
    return {ahead, behind} if rules["either_direction"] else [ahead]


def legal(rules, p):
    if p["step"] == "move":
        return [{"type": "move", "square": at} for at in targets(rules, p)]
    return [action for action, _ in lots(rules, p)]


def apply(rules, p, action, seat):
    actor = p["turn"] if p["step"] == "move" else "chance"
    if seat != actor or action not in legal(rules, p):
        return None
    if action["type"] == "roll":
        return p | {"step": "move", "face": action["face"]}
    at, up, down = action["square"], p["face_up"], p["face_down"]
    if action["type"] == "reveal":
        up[at] += 1
        down[at] -= 1
        return next_turn(rules, p)
    taken = up[at]
    up[at] -= taken
    p["collected"][p["turn"]][at] += taken
    p = p | {"square": at, "face": None}
    if any(down) and (taken or rules["reveal_after_miss"]):
        return p | {"step": "reveal"}
    return next_turn(rules, p)


def next_turn(rules, p):
    if not any(p["face_down"]) and not any(p["face_up"]):
        return p | {"step": "over"}
    return p | {"step": "roll", "turn": (p["turn"] + 1) % rules["players"]}
