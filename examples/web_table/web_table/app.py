"""The routes."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from hashlib import sha256
from urllib.parse import urlsplit

import segno
from flask import Flask, abort, g, redirect, render_template, request, url_for
from werkzeug import Response

from flowerrules import AnyMatch, FlowerRulesError, StaleMoveError, kota_bunga
from web_table import start
from web_table.bots import Bots
from web_table.form_errors import FormError
from web_table.pages import box_of, review_page, review_version, seat_page
from web_table.store import Store, Table, new_token
from web_table.texts import LANGUAGES, TEXTS

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address of a page is its secret
    "Cache-Control": "no-store",
}
LOCAL_HOSTS = ["localhost", "127.0.0.1"]


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _page_language() -> str:
    """A page speaks its table's language, or that of the form that was sent, or the browser's."""
    language: str | None = g.get("language") or request.args.get("language")
    if language and language in LANGUAGES:
        return language
    return request.accept_languages.best_match(LANGUAGES, "en")


def _start_page(id: str, form: Mapping[str, str], error: FormError | None = None) -> str:
    """The start form. ``id`` is for the table that sending the form will create."""
    return render_template("home.html", id=id, seats=start.MOST_SEATS, form=form, error=error)


def play_tap(table: Table, seat: int) -> AnyMatch:
    """The match after the request's tap.

    The form has the ``moment`` of the match that the page showed. If the match has moved on since,
    the library raises ``StaleMoveError``.
    """
    match = table.match
    form = request.form
    moment = form["moment"]
    if "draw" in form:
        return match.draw(seat=seat, moment=moment)
    if "action" in form:
        return match.play(form["action"], seat=seat, moment=moment)
    cards = kota_bunga.parse_cards(" ".join(form.getlist("card")))
    return match.play(kota_bunga.Play(cards), seat=seat, moment=moment)


def create_app(store: Store, address: Callable[[], str] | None = None, pace: float = 1) -> Flask:
    """The web application for the tables in ``store``.

    ``address`` is a function that returns the name by which other devices find this computer.
    Without it, only requests to ``LOCAL_HOSTS`` are served. A bot waits ``pace`` seconds before
    each step.
    """
    app = Flask(__name__)
    bots = Bots(store, pace)
    is_local = not address
    app.config.update(TRUSTED_HOSTS=LOCAL_HOSTS if is_local else None, MAX_CONTENT_LENGTH=20_000)
    for id in store.ids():
        bots.wake(store.table(id))

    def find_seat(token: str) -> tuple[Table, int]:
        table, seat = store.find(token) or abort(404)
        g.language = table.settings.language
        return table, seat

    def link_to(token: str) -> str:
        url = urlsplit(url_for("seat", token=token, _external=True))
        # On a phone, these host names would mean the phone itself.
        if address and url.hostname in (*LOCAL_HOSTS, "0.0.0.0"):
            url = url._replace(netloc=f"{address()}:{url.port or 80}")
        return url.geturl()

    @app.context_processor
    def words() -> dict[str, object]:
        language = _page_language()
        return {"language": language, "say": TEXTS[language], "texts": TEXTS}

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(404)
    def gone(error: Exception) -> tuple[str, int]:
        return render_template("trouble.html", cause="gone"), 404

    @app.errorhandler(sqlite3.OperationalError)
    def busy(error: sqlite3.OperationalError) -> tuple[str, int]:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise error
        return render_template("trouble.html", cause="busy"), 503

    @app.get("/")
    def home() -> str:
        return _start_page(new_token(), {})

    @app.get("/seat/<token>/anew")
    def anew(token: str) -> str:
        """The start form for a new table, filled in from this one. This table is not changed."""
        table, _ = find_seat(token)
        return _start_page(new_token(), start.form_like(table))

    @app.post("/table/<id>")
    def create(id: str) -> Response | tuple[str, int]:
        try:
            match, settings = start.read(request.form, _page_language())
        except FormError as error:
            return _start_page(id, request.form, error), 422
        # The id is in the form's address, so a form that is sent twice creates only one table.
        # If that table was made from other values, a second one is created under a derived id.
        form_digest = _digest(sorted(request.form.items()))
        settings = settings._replace(form=form_digest)
        store.create(id, match, settings)
        if store.table(id).settings.form != form_digest:
            id = _digest(id, form_digest)
            store.create(id, match, settings)
        bots.wake(store.table(id))
        return redirect(url_for("links", id=id), 303)

    @app.get("/table/<id>")
    def links(id: str) -> str:
        tokens = store.tokens(id) or abort(404)
        table, _ = find_seat(tokens[0])
        people = []
        for seat, name in enumerate(table.match.names):
            if seat not in table.settings.bots:
                link = link_to(tokens[seat])
                qr_code = segno.make(link).svg_inline(scale=4, light="white")
                people.append((name, link, qr_code))
        box = box_of(table)
        return render_template("links.html", people=people, box=box, is_local=is_local)

    @app.get("/seat/<token>")
    def seat(token: str) -> str:
        table, seat = find_seat(token)
        query = request.args
        return seat_page(table, seat, is_stale="stale" in query, wants_hint="hint" in query)

    @app.get("/seat/<token>/version")
    def version(token: str) -> str:
        table, _ = find_seat(token)
        return table.version

    @app.post("/seat/<token>")
    def act(token: str) -> Response | tuple[str, int]:
        table, seat = find_seat(token)
        try:
            after = play_tap(table, seat)
            is_saved = store.advance(table, after)
        except StaleMoveError:
            is_saved = False
        except FlowerRulesError as error:
            selected = request.form.getlist("card")
            return seat_page(table, seat, refusal=error, selected=selected), 422
        if is_saved:
            bots.wake(table._replace(match=after))
        return redirect(url_for("seat", token=token, stale=None if is_saved else 1), 303)

    @app.post("/seat/<token>/ready")
    def ready(token: str) -> Response:
        """Ask for the next game. The field ``game`` is the number of the game that has ended."""
        table, seat = find_seat(token)
        # An older database may hold the next game as a table of its own, under this derived id.
        next_game_tokens = store.tokens(_digest(table.id, "again"))
        if next_game_tokens:
            token = next_game_tokens[seat]
        elif table.match.winners and request.form["game"] == str(table.number):
            next_match = start.begin(table.match.rules, table.match.names, table.settings.first)
            store.mark_ready(table, seat, next_match)
            bots.wake(store.table(table.id))
        return redirect(url_for("seat", token=token), 303)

    def finished_game(table: Table, number: int) -> AnyMatch:
        """Only a game that is over has a review, since that shows every hand."""
        if number == table.number and table.match.winners:
            return table.match
        return store.earlier(table.id, number) or abort(404)

    @app.get("/seat/<token>/review/<int(max=1000000):number>")
    def review(token: str, number: int) -> str:
        table, seat = find_seat(token)
        return review_page(table, seat, finished_game(table, number))

    @app.get("/seat/<token>/review/<int(max=1000000):number>/version")
    def version_of_review(token: str, number: int) -> str:
        table, seat = find_seat(token)
        return review_version(table, seat, finished_game(table, number))

    return app
