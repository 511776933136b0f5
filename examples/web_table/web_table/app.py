"""The routes."""

import json
import sqlite3
from collections.abc import Callable
from hashlib import sha256
from random import Random
from urllib.parse import urlsplit

import segno
from flask import Flask, abort, redirect, render_template, request, url_for
from werkzeug import Response

from flowerrules import CHANCE, AnyMatch, FlowerRulesError, kota_bunga, render
from flowerrules.bots import greedy_bot
from web_table import start
from web_table.pages import TEXTS, seat_page
from web_table.store import Settings, Store, new_token

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address of a page is its secret
    "Cache-Control": "no-store",
}
LOCAL = ["localhost", "127.0.0.1"]


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _moved(match: AnyMatch, seat: int) -> AnyMatch:
    """The match after the tap that the request tells of."""
    form = request.form
    if "draw" in form:
        return match.draw(seat=seat)
    if "action" in form:
        return match.play(match.game.parse_action(match.rules, form["action"]), seat=seat)
    cards = kota_bunga.parse_cards(" ".join(form.getlist("card")))
    return match.play(kota_bunga.Play(cards), seat=seat)


def _bot_step(match: AnyMatch) -> AnyMatch:
    if match.to_act is CHANCE:
        return match.draw()
    return match.play(greedy_bot(match.view(match.to_act), Random()))


def create_app(store: Store, address: Callable[[], str] | None = None) -> Flask:
    """``address`` gives the name under which other devices find this computer.

    Without it, only this computer's own names are served.
    """
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=None if address else LOCAL, MAX_CONTENT_LENGTH=20_000)

    def seated(token: str) -> tuple[AnyMatch, int, Settings]:
        match, seat = store.find(token) or abort(404, "This link opens no seat.")
        return match, seat, store.settings(store.table_of(token))

    def start_form(table: str, error: start.FormError | None = None) -> str:
        choices = {code: TEXTS[code]["language"] for code in render.LANGUAGES}
        return render_template(
            "home.html",
            say=TEXTS["en"],
            table=table,
            error=error,
            languages=choices,
            seats=start.SEATS,
        )

    def link_to(token: str) -> str:
        url = urlsplit(url_for("seat", token=token, _external=True))
        if address and url.hostname in (*LOCAL, "0.0.0.0"):  # which would lead a phone to itself
            url = url._replace(netloc=f"{address()}:{url.port or 80}")
        return url.geturl()

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(sqlite3.OperationalError)
    def busy(error: sqlite3.OperationalError) -> tuple[str, int]:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise error
        return render_template("busy.html", say=TEXTS["en"]), 503

    @app.get("/")
    def home() -> str:
        return start_form(new_token())

    @app.post("/table/<table>")
    def create(table: str) -> Response | tuple[str, int]:
        try:
            names, language = start.read_names(request.form), start.read_language(request.form)
            match = start.read_match(request.form, names)
        except start.FormError as error:
            return start_form(table, error), 422
        bots = tuple(seat for seat, name in enumerate(names) if not name)
        settings = Settings(language, bots, _digest(sorted(request.form.items())))
        # The form's address names the table, so sending it twice makes one game. With other
        # values, it is another game.
        store.create(table, match, settings)
        if store.settings(table).form != settings.form:
            store.create(table := _digest(table, settings.form), match, settings)
        return redirect(url_for("links", table=table), 303)

    @app.get("/table/<table>")
    def links(table: str) -> str:
        tokens = store.tokens(table) or abort(404, "There is no such table.")
        match, _, settings = seated(tokens[0])
        people = [
            (name, link := link_to(token), segno.make(link).svg_inline(scale=4, light="white"))
            for seat, (name, token) in enumerate(zip(match.names, tokens, strict=True))
            if seat not in settings.bots
        ]
        words = {"language": settings.language, "say": TEXTS[settings.language]}
        return render_template("links.html", people=people, is_local=not address, **words)

    @app.get("/seat/<token>")
    def seat(token: str) -> str:
        return seat_page(*seated(token), is_stale="stale" in request.args)

    @app.get("/seat/<token>/steps")
    def steps(token: str) -> str:
        return str(len(seated(token)[0].history))

    @app.post("/seat/<token>")
    def act(token: str) -> Response | tuple[str, int]:
        match, seat, settings = seated(token)
        # A tap says which moment it answers, so a repeated or stale one does nothing.
        try:
            is_current = request.form["steps"] == str(len(match.history))
            counted = is_current and store.advance(token, match, _moved(match, seat))
        except FlowerRulesError as error:
            selected = request.form.getlist("card")
            return seat_page(match, seat, settings, refusal=error, selected=selected), 422
        return redirect(url_for("seat", token=token, stale=None if counted else 1), 303)

    @app.post("/seat/<token>/bot")
    def bot(token: str) -> Response:
        """The pages ask for a bot's steps one by one, so that people can follow them."""
        match, _, settings = seated(token)
        if match.seat_to_act in settings.bots and request.form["steps"] == str(len(match.history)):
            store.advance(token, match, _bot_step(match))
        return redirect(url_for("seat", token=token), 303)

    @app.post("/seat/<token>/again")
    def again(token: str) -> Response:
        """The first to ask starts the next game, and each gets only their own seat in it."""
        match, seat, settings = seated(token)
        if match.winners:
            table = _digest(store.table_of(token), "again")
            store.create(table, start.begin(match.rules, list(match.names)), settings)
            token = store.tokens(table)[seat]
        return redirect(url_for("seat", token=token), 303)

    return app
