"""Bella Blümchen on plain JSON. ``wrong(name)`` says whether to make that mistake."""


class Bella:
    def __init__(self, rules, position, wrong):
        self.rules, self.p, self.wrong = rules, position, wrong

    def winners(self):
        towers = [sum(row) for row in self.p["collected"]] * (self.p["step"] == "over")
        seats = [seat for seat, tower in enumerate(towers) if tower == max(towers)]
        return {"winners": seats[:1] if self.wrong("a tie has one winner") else seats}

    def lots(self):
        """Chance's actions, each with its weight."""
        die, wrong = self.rules["die"], self.wrong
        if self.p["step"] == "roll":
            once = wrong("a repeated face counts once")
            return [({"type": "roll", "face": f}, once or die.count(f)) for f in dict.fromkeys(die)]
        down = enumerate(self.p["face_down"] if self.p["step"] == "reveal" else [])
        return [
            ({"type": "reveal", "square": at}, wrong("each kind is as likely") or n)
            for at, n in down
            if n
        ]

    def odds(self):
        total = sum(weight for _, weight in self.lots())
        return {
            "odds": [
                {"action": a, "numerator": int(n), "denominator": total} for a, n in self.lots()
            ]
        }

    def legal(self):
        p, wrong, ring = self.p, self.wrong, len(self.rules["meadow"])
        if p["step"] != "move":
            return {"actions": [action for action, _ in self.lots()]}
        if p["face"] == "bella":
            stay = self.rules["may_stay"] and not wrong("Bella never stays")
            squares = [at for at in range(ring) if stay or at != p["square"]]
        else:
            ways = [-1 if wrong("Bella walks counterclockwise") else 1]
            if self.rules["either_direction"] and not wrong("the variation is ignored"):
                ways = [1, -1]
            dots = p["face"] - wrong("Bella counts her own square")
            squares = [(p["square"] + way * dots) % ring for way in ways]
        squares = squares if wrong("one square is listed twice") else set(squares)
        return {"actions": [{"type": "move", "square": at} for at in squares]}

    def apply(self, action, seat):
        p, wrong = self.p, self.wrong
        any_roll = wrong("an impossible roll is accepted") and action["type"] == p["step"] == "roll"
        if seat != (p["turn"] if p["step"] == "move" else "chance"):
            return None
        if action not in self.legal()["actions"] and not any_roll:
            return None
        if action["type"] == "roll":
            return p | {"step": "move", "face": action["face"]}
        at, up, down, due = action["square"], p["face_up"], p["face_down"], False
        if action["type"] == "move":
            taken = min(up[at], 1) if wrong("only one flower of a pile is taken") else up[at]
            always = self.rules["reveal_after_miss"] and not wrong("a miss turns no flower")
            p, due = p | {"square": at, "face": None}, any(down) and (taken or always)
        else:
            up[at], down[at] = up[at] + 1, down[at] - 1
            taken = up[at] * (at == p["square"] and wrong("a flower turned at Bella is taken"))
        up[at] -= taken
        p["collected"][p["turn"]][at] += taken
        if due:
            return p | {"step": "reveal"}
        if not any(down) and (not any(up) or wrong("the game ends when the last flower is turned")):
            return p | {"step": "over"}
        way = -1 if wrong("the turn goes counterclockwise") else 1
        return p | {"step": "roll", "turn": (p["turn"] + way) % self.rules["players"]}
