"""The pages. A seat's page is made from its view and the public history, never from the state."""

from flask import Flask, abort, redirect, render_template, request, url_for
from werkzeug import Response

from flowerrules import (
    FlowerRulesError,
    IllegalActionError,
    Match,
    bella_bluemchen,
    kota_bunga,
    render,
)
from web_table.store import AnyMatch, Store, new_token

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address of a page is its secret
    "Cache-Control": "no-store",
}


def start_match(game: str, names: list[str]) -> AnyMatch:
    if game == kota_bunga.ID:
        return Match.start(kota_bunga.Rules(len(names)), names=names)
    rules = bella_bluemchen.Rules(len(names), either_direction=game == "bella-variation")
    return Match.start(rules, names=names)


def seat_page(match: AnyMatch, seat: int, refusal: FlowerRulesError | None = None) -> str:
    view = match.view(seat)
    if isinstance(view, bella_bluemchen.View):
        squares = [
            (name, bella_bluemchen.format_action(view.rules, bella_bluemchen.Move(square)))
            for square, (name, _) in enumerate(view.rules.meadow)
        ]
    else:
        squares = []
    log = [
        " ".join(render.sentence(event, view.rules, names=match.names) for event in step.events)
        for step in match.history
    ]
    return render_template(
        "seat.html",
        title=match.game.NAME,
        names=match.names,
        view=view,
        picture=render.svg(view, names=match.names),
        squares=squares,
        log=log,
        violation=refusal.violation if isinstance(refusal, IllegalActionError) else None,
        refusal=refusal,
    )


def create_app(store: Store) -> Flask:
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=["localhost", "127.0.0.1"], MAX_CONTENT_LENGTH=20_000)

    def seated(token: str) -> tuple[AnyMatch, int]:
        return store.find(token) or abort(404, "This link opens no seat.")

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.get("/")
    def home() -> str:
        return render_template("home.html", table=new_token())

    @app.post("/table/<table>")
    def create(table: str) -> Response | tuple[str, int]:
        # The form's address names the table, so sending it twice makes one game.
        names = [name.strip() for name in request.form["names"].split(",") if name.strip()]
        try:
            store.create(table, start_match(request.form["game"], names))
        except FlowerRulesError as error:
            return render_template("home.html", table=table, error=error), 422
        return redirect(url_for("links", table=table), 303)

    @app.get("/table/<table>")
    def links(table: str) -> str:
        tokens = store.tokens(table) or abort(404, "There is no such table.")
        match, _ = seated(tokens[0])
        return render_template("links.html", seats=zip(match.names, tokens, strict=True))

    @app.get("/seat/<token>")
    def seat(token: str) -> str:
        return seat_page(*seated(token))

    @app.get("/seat/<token>/steps")
    def steps(token: str) -> str:
        return str(len(seated(token)[0].history))

    @app.post("/seat/<token>")
    def act(token: str) -> Response | tuple[str, int]:
        match, seat = seated(token)
        # A click says which moment it answers, so a repeated or stale one does nothing.
        if request.form["steps"] == str(len(match.history)):
            try:
                if "action" in request.form:
                    action = match.game.parse_action(match.rules, request.form["action"])
                else:
                    action = kota_bunga.Play(
                        kota_bunga.parse_cards(" ".join(request.form.getlist("card")))
                    )
                store.advance(token, match, match.play(action, seat=seat))
            except FlowerRulesError as error:
                return seat_page(match, seat, error), 422
        return redirect(url_for("seat", token=token), 303)

    return app
