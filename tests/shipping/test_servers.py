"""The guide's recipe for returning a view from FastAPI or Flask."""

import pytest
from fastapi.testclient import TestClient

from flowerrules import from_data, kota_bunga
from tests.shipping.helpers import snippet

TOKENS = [("secret-a", 0), ("secret-b", 1), ("a-guess", None)]


@pytest.mark.parametrize(("token", "seat"), TOKENS)
def test_fastapi_returns_the_view_of_the_seat(token, seat):
    server = {}
    exec(snippet("FastAPI"), server)
    with TestClient(server["app"]) as client:
        answer = client.get(f"/view/{token}").json()
    assert from_data(answer, kota_bunga.View) == server["match"].view(seat)


@pytest.mark.parametrize(("token", "seat"), TOKENS)
def test_flask_returns_the_view_of_the_seat(token, seat):
    program = snippet("FastAPI").replace("from fastapi import FastAPI", "import flask")
    program = program.replace("FastAPI()", "flask.Flask(__name__)").replace("{token}", "<token>")
    server = {"__name__": __name__}
    exec(program, server)
    answer = server["app"].test_client().get(f"/view/{token}").json
    assert from_data(answer, kota_bunga.View) == server["match"].view(seat)
