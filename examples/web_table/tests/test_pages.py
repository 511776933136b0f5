"""What the host sends, without a browser."""

import ast
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import web_table
from flowerrules import Match, bella_bluemchen, kota_bunga
from web_table import store as store_module
from web_table.app import create_app
from web_table.store import Store


def host(path, match):
    store = Store(path)
    store.create("table", match)
    return store, create_app(store), store.tokens("table")


@pytest.mark.parametrize("seed", range(4))
def test_nothing_sent_to_a_seat_depends_on_what_it_cannot_know(seed, tmp_path, monkeypatch):
    rng, rules = Random(seed), kota_bunga.Rules(3)
    one = kota_bunga.new_game(rules, rng)
    seat = (one.to_act + 2) % 3
    other = kota_bunga.sample_state(kota_bunga.view(one, seat), rng)
    assert one != other
    sent = []
    for number, state in enumerate((one, other)):
        monkeypatch.setattr(store_module, "new_token", iter("abc").__next__)
        match = Match.from_state(state, seed=number)
        _, app, tokens = host(tmp_path / f"{number}.sqlite3", match)
        client, mine, answers = app.test_client(), f"/seat/{tokens[seat]}", []
        for steps, action in enumerate(("1/2", "pass", "pass")):
            answers += [client.get(mine), client.get(f"{mine}/steps")]
            for card in set(kota_bunga.deck(rules)) - set(one.hands[seat]):
                answers.append(client.post(mine, data={"steps": steps, "card": str(card)}))
            actor = f"/seat/{tokens[(one.to_act + steps) % 3]}"
            assert client.post(actor, data={"steps": steps, "action": action}).status_code == 303
        answers.append(client.get(mine))
        sent.append([(a.status_code, sorted(a.headers), a.text) for a in answers])
    assert sent[0] == sent[1]


def test_clicks_that_race_count_once(tmp_path):
    match = Match.start(bella_bluemchen.Rules(2), seed=1)
    store, app, tokens = host(tmp_path / "db", match)
    move = match.game.format_action(match.rules, match.legal_actions[0])
    data = {"steps": len(match.history), "action": move}

    def click(_):
        return app.test_client().post(f"/seat/{tokens[match.to_act]}", data=data).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(click, range(8))) == {303}
    assert store.find(tokens[0])[0] == match.play(move)


def test_bad_requests_get_a_cause_and_change_nothing(tmp_path):
    match = Match.start(kota_bunga.Rules(2), seed=1)
    store, app, tokens = host(tmp_path / "db", match)
    client, waiting = app.test_client(), f"/seat/{tokens[1 - match.to_act]}"
    assert "kota.turn.order" in client.post(waiting, data={"steps": 0, "card": "1/2"}).text
    assert (
        "&lt;b&gt;&#39; is not a card"
        in client.post(waiting, data={"steps": 0, "card": "<b>"}).text
    )
    assert (
        "named twice" in client.post("/table/x", data={"game": "kota-bunga", "names": "a,A"}).text
    )
    client.post("/table/table", data={"game": "kota-bunga", "names": "C, D, E"})
    assert (store.tokens("table"), store.find(tokens[0])) == (tokens, (match, 0))
    assert client.get("/seat/guess").status_code == client.get("/table/x").status_code == 404
    assert client.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 400


def test_the_host_uses_only_public_names():
    modules = {
        name: import_module(f"flowerrules.{name}")
        for name in ("kota_bunga", "bella_bluemchen", "render")
    }
    for path in Path(web_table.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("flowerrules"):
                assert node.module == "flowerrules"
                assert {name.name for name in node.names} <= set(
                    import_module("flowerrules").__all__
                )
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
                assert node.attr in modules[node.value.id].__all__
