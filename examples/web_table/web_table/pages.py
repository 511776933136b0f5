"""A seat's pages. Until a game ends, they are made from its view and the public history alone."""

import tomllib
from collections import Counter
from collections.abc import Collection
from importlib.resources import files
from itertools import chain

from flask import render_template

from flowerrules import (
    AnyMatch,
    Clause,
    FlowerRulesError,
    IllegalActionError,
    clause,
    kota_bunga,
    render,
)
from flowerrules import bella_bluemchen as bella
from web_table import advice
from web_table.store import Table

TEXTS = tomllib.loads((files("web_table") / "texts.toml").read_text(encoding="utf-8"))
_KOTA = """end.first-out hand.order set.adjacent set.same-number set.lone-card opening.holder
opening.card trick.follow beat.more-cards beat.higher-number pass.binding trick.won"""
_BELLA = "turn.steps move.dots move.free take.pile reveal.due end.all-taken end.highest-tower"


def how_to_play(match: AnyMatch) -> list[Clause]:
    """The clauses that a new player needs at this table."""
    rules = match.rules
    if isinstance(rules, kota_bunga.Rules):
        ids = _KOTA.split()
        if rules.play_on:
            ids[ids.index("end.first-out")] = "house.play-on"
        if not rules.binding_passes:
            ids[ids.index("pass.binding")] = "house.passes"
        return [clause(f"kota.{id}") for id in ids]
    ids = _BELLA.split()
    if rules.either_direction:
        ids.append("variation.direction")
    return [clause(f"bella.{id}") for id in ids]


def seat_page(
    table: Table,
    seat: int,
    *,
    refusal: FlowerRulesError | None = None,
    selected: Collection[str] = (),
    is_stale: bool = False,
    wants_hint: bool = False,
) -> str:
    match, language = table.match, table.settings.language
    view, hint = match.view(seat), None
    if wants_hint and table.settings.hints and view.legal_actions:
        selected = (hint := advice.hint(match, seat, language)).cards
    picture = render.svg(
        view,
        names=match.names,
        language=language,
        labels={"assumed": ""},  # the start form says it
        interactive=True,
        selected=[card for card in getattr(view, "hand", ()) if str(card) in selected],
    )
    log = [
        " ".join(
            render.sentence(e, view.rules, names=match.names, language=language)
            for e in step.events
        )
        for step in match.history
    ]
    violation = refusal.violation if isinstance(refusal, IllegalActionError) else None
    return render_template(
        "seat.html",
        title=f"{match.names[seat]} · {match.game.NAME}",
        names=match.names,
        view=view,
        turn=match.seat_to_act,
        number=table.number,
        moment=match.moment,
        version=table.version,
        hints=table.settings.hints,
        wins=Counter(chain(*table.winners, view.winners)),
        ranking=sorted((place, seat) for seat, place in enumerate(view.places) if place),
        ready=table.ready,
        awaited=sorted({*range(len(match.names))} - {*table.ready, *table.settings.bots}),
        picture=picture,
        log=log,
        latest=_latest_turn(match),
        rules=[render.explain(each, language=language) for each in how_to_play(match)],
        refusal=render.explain(violation, language=language) if violation else refusal,
        hint=hint,
        is_stale=is_stale,
    )


def _latest_turn(match: AnyMatch) -> dict[str, object]:
    """Who last rolled in Bella Blümchen, and what came of it, for a child who can't read."""
    turn: dict[str, object] = {}
    for event in (event for step in match.history[-3:] for event in step.events):
        if isinstance(event, bella.Rolled):
            turn = {"seat": event.seat, "face": event.face}
        elif isinstance(event, bella.Moved):
            turn |= {"path": event.path, "took": 0}
        elif isinstance(event, bella.Took):
            turn["took"] = event.count
    return turn


def review_page(match: AnyMatch, language: str) -> str:
    """Of a finished game, and so with open hands."""
    found = []
    for verdict in advice.moments(match):
        state = match.state_at(verdict.index)
        view = match.game.view(state, verdict.seat)
        played, best = (
            advice.told(match, view, x, language) for x in (verdict.played, verdict.best)
        )
        picture = render.svg(state, names=match.names, language=language, labels={"assumed": ""})
        found.append((picture, played, best))
    return render_template("review.html", moments=found)
