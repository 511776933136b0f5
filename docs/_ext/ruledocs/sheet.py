"""What the scoresheet's page does. This runs in Pyodide, and keeps nothing between requests.

Each request from ``sheet.js`` has all that the page stores under ``sheet``: the language, the
set-up form, and the saved game once there is one. Its other key, if any, says what was tapped.
"""

import json
from random import Random
from typing import Any

from flowerrules import (
    FlowerRulesError,
    IllegalActionError,
    Scoresheet,
    hand_sizes,
    load_scoresheet,
    parse_names,
    possible_openers,
    render,
    to_json,
    to_transcript,
)
from flowerrules import kota_bunga as kota
from flowerrules.analysis import rate

Json = dict[str, Any]

ONLOOKER = -1  # the form's seat for someone who only watches; it is None until one is chosen


def handle(text: str) -> str:
    request = json.loads(text)
    answer = _play(request) if request["sheet"]["saved"] else _set_up(request)
    return json.dumps({"saved": None} | answer)


def _play(request: Json) -> Json:
    sheet = load_scoresheet(request["sheet"]["saved"])
    language = request["sheet"]["language"]
    if "advise" in request:
        ratings = rate(sheet.view, Random(0))
        return {"advice": render.hint(ratings, names=sheet.names, language=language)}
    try:
        if "undo" in request:
            sheet = sheet.undo()
        if "action" in request:
            sheet = sheet.play(request["action"])
    except IllegalActionError as error:
        refusal = render.explain(error.violation, language=language)
        return _describe_game(sheet, language) | {"refusal": refusal}
    return _describe_game(sheet, language)


def _set_up(request: Json) -> Json:
    form = request["sheet"]["form"]
    language = request["sheet"]["language"]
    if not form["isDealing"]:
        return {}
    try:
        names = parse_names(form["names"], language=language)
    except FlowerRulesError as error:
        return {"refusal": str(error)}
    try:
        sizes = hand_sizes(len(names))
    except FlowerRulesError:
        return {"hasTooManyPlayers": True}
    try:
        rules = _read_rules(form, len(names))
    except (FlowerRulesError, ValueError):
        return {"largestHand": sizes[-1]}

    seat = None if form["seat"] == ONLOOKER else form["seat"]
    hand = kota.parse_cards(" ".join(form["hand"]))
    if "first" in request:
        sheet = Scoresheet.start(
            rules, first=request["first"], seat=seat, hand=hand or None, names=names
        )
        return _describe_game(sheet, language)

    deck = kota.deck(rules)
    hand_size = len(deck) // rules.players
    openers = []  # until the hand is complete
    if form["seat"] == ONLOOKER or len(hand) == hand_size:
        openers = possible_openers(rules, seat=seat, hand=hand or None)
    return {"names": names, "deck": list(map(str, deck)), "size": hand_size, "openers": openers}


def _read_rules(form: Json, players: int) -> kota.Rules:
    size = form["size"].strip()
    return kota.Rules(
        players,
        opening_alone="opening_alone" in form["switches"],
        hand_size=int(size) if size else None,
        binding_passes="free_passes" not in form["switches"],
        play_on="play_on" in form["switches"],
    )


def _describe_game(sheet: Scoresheet, language: str) -> Json:
    view = sheet.view
    events = sheet.history[-1].events if sheet.history else ()
    sentences = [
        render.sentence(event, view.rules, names=sheet.names, language=language) for event in events
    ]
    seats = [
        {"name": name, "cards": view.hand_sizes[seat], "hasPassed": seat in view.passed}
        for seat, name in enumerate(sheet.names)
    ]
    to_beat = view.trick[-1].cards if view.trick and not view.winners else ()
    return {
        "saved": to_json(sheet),
        "status": render.status(view, names=sheet.names, language=language),
        "seats": seats,
        "toBeat": list(map(str, to_beat)),
        "lastMove": " ".join(sentences),
        "hand": list(map(str, view.hand)),
        "unseen": list(map(str, sheet.unseen)),
        "isMyTurn": bool(view.legal_actions),
        "isOver": bool(view.winners),
        "transcript": to_transcript(sheet),
    }
