"""A seat's page. It is made from its view and the public history, never from the state."""

import tomllib
from collections.abc import Collection
from importlib.resources import files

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
from web_table.store import Settings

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
    match: AnyMatch,
    seat: int,
    settings: Settings,
    *,
    refusal: FlowerRulesError | None = None,
    selected: Collection[str] = (),
    is_stale: bool = False,
) -> str:
    view, language = match.view(seat), settings.language
    hand = view.hand if isinstance(view, kota_bunga.View) else ()
    picture = render.svg(
        view,
        names=match.names,
        language=language,
        labels={"assumed": ""},  # the start form says it
        interactive=not view.winners,
        selected=[card for card in hand if str(card) in selected],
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
        language=language,
        say=TEXTS[language],
        title=f"{match.names[seat]} · {match.game.NAME}",
        names=match.names,
        view=view,
        turn=match.seat_to_act,
        bot_is_next=match.seat_to_act in settings.bots,
        picture=picture,
        log=log,
        rules=[render.explain(each, language=language) for each in how_to_play(match)],
        violation=violation,
        refusal=render.explain(violation, language=language) if violation else refusal,
        is_stale=is_stale,
    )
