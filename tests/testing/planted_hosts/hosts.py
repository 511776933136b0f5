"""The hosts, which translate between the library's values and those of the engines."""

import json

from flowerrules import CHANCE
from flowerrules.bella_bluemchen import BELLA, Move, Reveal, Roll
from flowerrules.kota_bunga import Card, CardSet, Pass

from .bella_engine import SHEEP


def to_pairs(cards):
    return [(card.low, card.high) for card in cards]


def to_cards(pairs):
    return tuple(Card(*pair) for pair in pairs)


def to_engine_face(face):
    return SHEEP if face is BELLA else face


def to_library_face(face):
    return BELLA if face == SHEEP else face


class EngineHost:
    def restart(self):
        self.engine = type(self.engine).load(self.engine.save())

    def sent_to(self, seat):
        return json.dumps(self.engine.message(seat))

    def close(self):
        del self.engine


class KotaHost(EngineHost):
    def __init__(self, engine_class, state):
        options = {
            "opening_alone": state.rules.opening_alone,
            "binding_passes": state.rules.binding_passes,
            "play_on": state.rules.play_on,
        }
        self.engine = engine_class(options, [to_pairs(hand) for hand in state.hands])

    def submit(self, seat, action):
        return self.engine.act(seat, None if isinstance(action, Pass) else to_pairs(action.cards))

    def read(self):
        engine = self.engine
        return {
            "hands": [to_cards(hand) for hand in engine.hands],
            "to_act": engine.turn,
            "trick": [CardSet(seat, to_cards(cards), n) for seat, cards, n in engine.trick],
            "passed": sorted(engine.passed),
            "out_of_play": list(to_cards(engine.discards)),
            "opening": engine.opening,
            "finished": engine.finished if engine.options["play_on"] else [],
            "winners": engine.winners(),
        }


class BellaHost(EngineHost):
    def __init__(self, engine_class, state):
        options = {
            "die": [to_engine_face(face) for face in state.rules.die],
            "either_direction": state.rules.either_direction,
            "may_stay": state.rules.may_stay,
            "reveal_after_miss": state.rules.reveal_after_miss,
        }
        record = {
            "options": options,
            "square": state.square,
            "turn": state.turn,
            "step": str(state.step),
            "face": to_engine_face(state.face),
            "face_up": list(state.face_up),
            "face_down": list(state.face_down),
            "towers": [list(tower) for tower in state.collected],
        }
        self.engine = engine_class(record)

    def submit(self, seat, action):
        if isinstance(action, Move):
            return self.engine.move(seat, action.square)
        return seat is CHANCE and self.submit_chance(action)

    def submit_chance(self, action):
        if isinstance(action, Roll):
            return self.engine.roll(to_engine_face(action.face))
        return self.engine.reveal(action.square)

    def read(self):
        engine = self.engine
        return {
            "square": engine.square,
            "turn": engine.turn,
            "step": engine.step,
            "face": to_library_face(engine.face),
            "face_up": engine.face_up,
            "face_down": engine.face_down,
            "collected": engine.towers,
            "winners": engine.winners(),
        }


class RollingHost(BellaHost):
    def submit_chance(self, _action):
        return False

    def draw(self):
        step, outcome = self.engine.draw()
        return Roll(to_library_face(outcome)) if step == "roll" else Reveal(outcome)
