"""What the scoresheet's page does. This runs in Pyodide, and keeps nothing between requests."""

import json
import tomllib
from pathlib import Path
from random import Random
from typing import Any

from flowerrules import (
    FlowerRulesError,
    IllegalActionError,
    Scoresheet,
    load_scoresheet,
    render,
    to_json,
    to_transcript,
)
from flowerrules import kota_bunga as kota
from flowerrules.analysis import rate
from flowerrules.core.text.names import distinct_names, transcript_fault
from flowerrules.kota_bunga.cards import OPENING_CARD, spell
from flowerrules.kota_bunga.model import hand_sizes
from flowerrules.render.advice import describe_rating
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.typed_input.transcript.players import read_players

TEXTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SIMULATIONS = 300  # Python in a browser is slow


def handle(text: str) -> str:
    return json.dumps(_answer(json.loads(text)))


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    own = request["sheet"]
    if not own["saved"]:
        return _set_up(own["form"], request, own["language"])
    sheet = load_scoresheet(own["saved"])
    words = Words(sheet.names, {}, own["language"])
    if "advise" in request:
        best = rate(sheet.view, Random(0), simulations=SIMULATIONS)[0]
        return {
            "advice": words.say("Try: {advice}", advice=describe_rating(best, sheet.view, words))
        }
    try:
        sheet = sheet.undo() if "undo" in request else sheet
        sheet = sheet.play(request["action"]) if "action" in request else sheet
    except IllegalActionError as error:
        refusal = render.explain(error.violation, language=words.language)
        return _shown(sheet, words) | {"refusal": refusal}
    return _shown(sheet, words)


def _set_up(form: dict[str, Any], request: dict[str, Any], language: str) -> dict[str, Any]:
    say = TEXTS[language]
    if not form["isDealing"]:
        return {"saved": None}
    try:
        names = distinct_names(read_players(form["names"], lambda name: False), "player")
    except FlowerRulesError:
        names = ()
    if not 2 <= len(names) <= 8 or any(map(transcript_fault, names)):
        return {"saved": None, "refusal": say["bad_names"]}
    size, chosen = form["size"].strip()[:9], form["switches"]
    try:
        rules = kota.Rules(
            len(names),
            "opening_alone" in chosen,
            hand_size=int(size) if size.isdecimal() else 0 if size else None,
            binding_passes="free_passes" not in chosen,
            play_on="play_on" in chosen,
        )
    except FlowerRulesError:
        return {"saved": None, "refusal": say["bad_size"].format(hand_sizes(len(names))[-1])}
    seat = None if form["seat"] in (None, -1) else form["seat"]
    hand, deck = kota.parse_cards(" ".join(form["hand"])), kota.deck(rules)
    if "first" in request:
        sheet = Scoresheet.start(
            rules, first=request["first"], seat=seat, hand=hand or None, names=names
        )
        return _shown(sheet, Words(names, {}, language))
    is_dealt = form["seat"] == -1 or len(hand) == len(deck) // len(names)
    openers = [at for at in range(len(names)) if (at == seat) == (OPENING_CARD in hand)]
    shown = {"names": names, "deck": list(map(str, deck)), "size": len(deck) // len(names)}
    return shown | {"saved": None, "openers": openers if is_dealt else []}


def _shown(sheet: Scoresheet, words: Words) -> dict[str, Any]:
    view, names = sheet.view, sheet.names
    events = sheet.history[-1].events if sheet.history else ()
    told = [render.sentence(e, view.rules, names=names, language=words.language) for e in events]
    passed = [f", {words['passed']}" * (seat in view.passed) for seat in range(len(names))]
    return {
        "saved": to_json(sheet),
        "status": describe_standing(view, words),
        "counts": [f"{a}: {b}{c}" for a, b, c in zip(names, view.hand_sizes, passed, strict=True)],
        "toBeat": spell(view.trick[-1].cards) if view.trick and not view.winners else "",
        "told": " ".join(told),
        "hand": list(map(str, view.hand)),
        "unseen": list(map(str, sheet.unseen)),
        "isMine": bool(view.legal_actions),
        "isOver": bool(view.winners),
        "transcript": to_transcript(sheet),
    }
