"""A seat's pages. Until a game ends, they are made from its view and the public history alone."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

from flask import render_template, request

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
from web_table import advice, box
from web_table.store import Table

# Hides a picture's note that the meadow and die are our assumptions. The start form says so.
_NO_NOTE_ON_THE_BOX = {"assumed": ""}
_KOTA_CLAUSES = """end.first-out hand.order set.adjacent set.same-number set.lone-card
opening.holder opening.card trick.follow beat.more-cards beat.higher-number pass.binding
trick.won"""
_BELLA_CLAUSES = """turn.steps move.dots move.free take.pile reveal.due end.all-taken
end.highest-tower"""


def how_to_play(match: AnyMatch) -> list[Clause]:
    """The clauses that a new player needs at this table."""
    rules = match.rules
    if isinstance(rules, kota_bunga.Rules):
        ids = _KOTA_CLAUSES.split()
        if rules.play_on:
            ids[ids.index("end.first-out")] = "house.play-on"
        if not rules.binding_passes:
            ids[ids.index("pass.binding")] = "house.passes"
        return [clause(f"kota.{id}") for id in ids]
    ids = _BELLA_CLAUSES.split()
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
    match = table.match
    language = table.settings.language
    view = match.view(seat)
    # The wide layout is only for a card game in progress. Once it ends, the result needs the room.
    has_cards = isinstance(view, kota_bunga.View) and not view.winners
    is_wide = has_cards and "X-Wide" in request.headers  # table.js sends it from a sideways phone
    marked: Sequence[kota_bunga.Card | bella.Move]
    marked = [card for card in getattr(view, "hand", ()) if str(card) in selected]
    hint = None
    if wants_hint and table.settings.hints and view.legal_actions:
        hint = advice.hint(match, seat, language)
        marked = hint.selected
    picture = render.svg(
        view,
        names=match.names,
        language=language,
        labels=_NO_NOTE_ON_THE_BOX,
        interactive=True,
        selected=marked,
        wide=is_wide,
    )
    not_awaited = {*table.ready, *table.settings.bots}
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
        wins=Counter(chain(*table.earlier_winners, view.winners)),
        ranking=sorted((place, seat) for seat, place in enumerate(view.places) if place),
        ready=table.ready,
        awaited=[other for other in range(len(match.names)) if other not in not_awaited],
        picture=picture,
        has_cards=has_cards,
        is_wide=is_wide,
        log=_log(match, language),
        latest=_latest_turn(match),
        rules=[render.explain(rule, language=language) for rule in how_to_play(match)],
        refusal=_explain(refusal, language) if refusal else None,
        hint=hint,
        is_stale=is_stale,
    )


def _explain(refusal: FlowerRulesError, language: str) -> str:
    if isinstance(refusal, IllegalActionError):
        return render.explain(refusal.violation, language=language)
    return str(refusal)


def _log(match: AnyMatch, language: str) -> list[str]:
    """A line for each step."""
    lines = []
    for step in match.history:
        sentences = [
            render.sentence(event, match.rules, names=match.names, language=language)
            for event in step.events
        ]
        lines.append(" ".join(sentences))
    return lines


def _latest_turn(match: AnyMatch) -> dict[str, object]:
    """Who last rolled in Bella Blümchen, and what came of it, for a child who can't read."""
    turn: dict[str, object] = {}
    last_steps = match.history[-3:]  # a turn has at most a roll, a move and a reveal
    for event in chain.from_iterable(step.events for step in last_steps):
        if isinstance(event, bella.Rolled):
            turn = {"seat": event.seat, "face": event.face}
        elif isinstance(event, bella.Moved):
            turn |= {"path": event.path, "took": 0}
        elif isinstance(event, bella.Took):
            turn["took"] = event.count
    return turn


class Box(NamedTuple):
    """A table's meadow and die, shown so that the players can compare them with their box."""

    picture: str
    squares: box.Meadow
    faces: Sequence[bella.Face]
    is_our_meadow: bool


def box_of(table: Table) -> Box | None:
    """The table's meadow and die, or ``None`` in Kota Bunga.

    The picture shows the whole state, which is safe because Bella Blümchen has no secrets.
    """
    match = table.match
    rules = match.rules
    if not isinstance(rules, bella.Rules):
        return None
    picture = render.svg(
        match.state_at(0),
        names=match.names,
        language=table.settings.language,
        labels=_NO_NOTE_ON_THE_BOX,
    )
    is_our_meadow = rules.meadow == box.DEFAULT_RULES.meadow
    return Box(picture, rules.meadow, rules.die, is_our_meadow)


class Mistake(NamedTuple):
    """A mistake, as the review shows it."""

    player: str
    picture: str
    played: str
    better: str


def _news_of(table: Table, seat: int) -> str:
    """Why a player should leave the review for the table: a key of ``texts.toml``, or empty."""
    if table.match.seat_to_act == seat:
        return "game_waits"
    if not table.match.winners:
        return "game_begun"
    if table.ready and seat not in table.ready:
        return "others_wait"
    return ""


def review_version(table: Table, seat: int, match: AnyMatch) -> str:
    """A text that changes whenever the review's page needs to be reloaded."""
    progress = "pending" if advice.worst_mistakes(match) is None else "done"
    return f"{progress}.{_news_of(table, seat)}"


def review_page(table: Table, seat: int, match: AnyMatch) -> str:
    """The review of a finished ``match`` of this table. Its pictures show every hand."""
    language = table.settings.language
    # Read the version first. Otherwise a review that finishes between these two lines would give
    # a pending page the version "done", and that page would never refresh.
    version = review_version(table, seat, match)
    verdicts = advice.worst_mistakes(match)
    mistakes = []
    for verdict in verdicts or []:
        state = match.state_at(verdict.index)
        mistake = Mistake(
            player=match.names[verdict.seat],
            picture=render.svg(
                state, names=match.names, language=language, labels=_NO_NOTE_ON_THE_BOX
            ),
            played=render.rated_move(verdict.played, names=match.names, language=language),
            better=render.rated_move(
                verdict.best, instead_of=verdict.played, names=match.names, language=language
            ),
        )
        mistakes.append(mistake)
    return render_template(
        "review.html",
        version=version,
        is_pending=verdicts is None,
        mistakes=mistakes,
        news=_news_of(table, seat),
    )
