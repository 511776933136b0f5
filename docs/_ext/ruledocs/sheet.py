"""What the scoresheet's page does. This runs in Pyodide, and keeps nothing between requests.

Each request from ``sheet.js`` has the page's ``language``, and under ``sheet`` all that the page
stores: the set-up form, and the saved game once there is one. At most one other key says what
was tapped:

- ``first``: start the game, with this seat as the opener.
- ``action``: play these cards, or pass.
- ``hand``: correct the hand that was dealt. If a step then becomes illegal, the answer has that
  step's number as ``misfitStep``.
- ``undo``: take back the latest step.
- ``advise``: suggest a move.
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
Hand = tuple[kota.Card, ...]

# The form's seat for someone who only watches. Until a seat is chosen, the form has None.
ONLOOKER = -1


def handle(text: str) -> str:
    request = json.loads(text)
    answer = _play(request) if request["sheet"]["saved"] else _set_up(request)
    return json.dumps({"saved": None} | answer)


def _play(request: Json) -> Json:
    saved = request["sheet"]["saved"]
    language = request["language"]
    try:
        sheet = load_scoresheet(saved)
    except FlowerRulesError as error:
        return {"saved": saved, "damage": str(error)}
    if "advise" in request:
        ratings = rate(sheet.view, Random(0))
        return {"advice": render.hint(ratings, names=sheet.names, language=language)}
    if "undo" in request and not sheet.history:  # go back to the screen of the deal
        form = _form_of(sheet)
        return _describe_deal(form, sheet.rules, sheet.names)

    try:
        if "undo" in request:
            sheet = sheet.undo()
        if "action" in request:
            sheet = sheet.play(request["action"])
        if "hand" in request:
            sheet = sheet.with_hand(kota.parse_cards(" ".join(request["hand"])))
    except IllegalActionError as error:
        refusal = {
            "refusal": render.explain(error.violation, language=language),
            "misfitStep": error.where and error.where.removeprefix("step "),
        }
        return _describe_game(sheet, language) | refusal
    return _describe_game(sheet, language)


def _set_up(request: Json) -> Json:
    form = request["sheet"]["form"]
    language = request["language"]
    if not form["isDealing"]:  # the reader is still entering the players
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

    if "first" not in request:
        return _describe_deal(form, rules, names)
    seat, hand = _seat_and_hand(form)
    sheet = Scoresheet.start(rules, first=request["first"], seat=seat, hand=hand, names=names)
    return _describe_game(sheet, language)


def _seat_and_hand(form: Json) -> tuple[int | None, Hand | None]:
    if form["seat"] == ONLOOKER:
        return None, None
    return form["seat"], kota.parse_cards(" ".join(form["hand"]))


def _describe_deal(form: Json, rules: kota.Rules, names: tuple[str, ...]) -> Json:
    deck = list(map(str, kota.deck(rules)))
    form = _fit_to_table(form, deck, rules.players)
    has_whole_hand = form["seat"] is not None and None not in form["hand"]
    openers = []
    if form["seat"] == ONLOOKER or has_whole_hand:
        seat, hand = _seat_and_hand(form)
        openers = possible_openers(rules, seat=seat, hand=hand)
    return {"form": form, "names": names, "deck": deck, "openers": openers}


def _fit_to_table(form: Json, deck: list[str], players: int) -> Json:
    """The form with as much of its seat and hand as still fits, since the table may have changed.

    The hand gets a place for each card, and ``None`` marks a place that is empty.
    """
    hand_size = len(deck) // players
    hand: list[str | None] = [None] * hand_size
    for place, card in enumerate(form["hand"][:hand_size]):
        if card in deck and card not in hand:
            hand[place] = card
    seat = form["seat"] if form["seat"] in (ONLOOKER, *range(players)) else None
    return form | {"seat": seat, "hand": hand}


def _form_of(sheet: Scoresheet) -> Json:
    """Rebuild this game's set-up form, since the page's stored form may be for a later game."""
    rules = sheet.rules
    switches = {
        "opening_alone": rules.opening_alone,
        "free_passes": not rules.binding_passes,
        "play_on": rules.play_on,
    }
    return {
        "names": ", ".join(f'"{name}"' if " " in name else name for name in sheet.names),
        "size": str(rules.hand_size or ""),
        "switches": [name for name, is_on in switches.items() if is_on],
        "seat": ONLOOKER if sheet.view.seat is None else sheet.view.seat,
        "hand": list(map(str, sheet.view_at(0).hand)),
        "isDealing": True,
    }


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
        "dealtHand": list(map(str, sheet.view_at(0).hand)),
        "deck": list(map(str, kota.deck(sheet.rules))),
        "unseen": list(map(str, sheet.unseen)),
        "isMyTurn": bool(view.legal_actions),
        "isOver": bool(view.winners),
        "transcript": to_transcript(sheet),
    }
