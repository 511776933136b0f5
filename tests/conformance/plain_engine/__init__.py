"""A second engine, on plain JSON, into which one mistake or other reading can be put."""

from tests.conformance.plain_engine.bella import Bella
from tests.conformance.plain_engine.kota import Kota

# Mistakes that an implementer might make, and the clause that the report must point at.
MISTAKES = {
    "the 4-player deck drops every 9 and 10": "kota.setup.deck",
    "an equal set beats": "kota.beat.higher-number",
    "numbers compare as text": "kota.beat.higher-number",
    "a longer set must be higher too": "kota.beat.more-cards",
    "a higher number beats more cards": "kota.beat.more-cards",
    "a lone card counts low": "kota.set.lone-card",
    "a set counts its highest number": "kota.set.worth",
    "the hand's ends touch": "kota.set.adjacent",
    "any cards of the hand make a set": "kota.set.adjacent",
    "a chain is a set": "kota.set.same-number",
    "cards must lie the same way up": "kota.hand.either-number",
    "the gap doesn't close": "kota.hand.gap-closes",
    "the hand is sorted": "kota.hand.order",
    "a passer re-enters": "kota.pass.binding",
    "one who can beat must": "kota.pass.free",
    "the leader may pass": "kota.lead.must-play",
    "the last passer leads": "kota.trick.won",
    "the opening card is skipped": "kota.opening.card",
    "1/2 always opens alone": "kota.opening.card",
    "a card is played twice": "kota.set.from-hand",
    "any seat may act": "kota.turn.order",
    "play goes on after the end": "kota.end.first-out",
    "only one flower of a pile is taken": "bella.take.pile",
    "the game ends when the last flower is turned": "bella.end.all-taken",
    "a tie has one winner": "bella.end.highest-tower",
    "an impossible roll is accepted": "bella.die.faces",
    "a repeated face counts once": "bella.die.faces",
    "Bella counts her own square": "bella.move.dots",
    "Bella walks counterclockwise": "bella.move.dots",
    "Bella never stays": "bella.move.free",
    "the variation is ignored": "bella.variation.direction",
    "one square is listed twice": "bella.variation.direction",
    "a miss turns no flower": "bella.reveal.due",
    "each kind is as likely": "bella.reveal.face-down",
    "a flower turned at Bella is taken": "bella.reveal.face-down",
    "the turn goes counterclockwise": "bella.turn.order",
}
# Those of them that are a ruling's other reading.
READINGS = {
    "kota.ruling.four-player-deck": "the 4-player deck drops every 9 and 10",
    "kota.ruling.rotation": "cards must lie the same way up",
    "kota.ruling.chains": "a chain is a set",
    "kota.ruling.worth": "a set counts its highest number",
    "kota.ruling.part-of-stretch": "the hand's ends touch",
    "kota.ruling.gap": "the gap doesn't close",
    "kota.ruling.opening-alone": "1/2 always opens alone",
    "kota.ruling.leader-passes": "the leader may pass",
    "kota.ruling.last-set": "play goes on after the end",
    "kota.ruling.runs": "a run is a set",
    "kota.ruling.trick-length": "a trick goes round once",
    "kota.ruling.forced-pass": "one who can't beat is passed",
    "bella.ruling.clockwise": "Bella walks counterclockwise",
    "bella.ruling.stay": "Bella never stays",
    "bella.ruling.reveal-after-miss": "a miss turns no flower",
    "bella.ruling.own-square": "a flower turned at Bella is taken",
    "bella.ruling.random-tile": "each kind is as likely",
    "bella.ruling.same-square": "one square is listed twice",
    "bella.ruling.end": "the game ends when the last flower is turned",
}


def engine(mistake=None):
    def answer(request):
        kind = Kota if request["game"] == "kota-bunga" else Bella
        game = kind(request["rules"], request.get("position"), lambda name: name == mistake)
        if request["ask"] != "apply":
            return getattr(game, request["ask"])()
        position = game.apply(request["action"], request["seat"])
        return {"position": position} if position else {"refused": True}

    return answer
