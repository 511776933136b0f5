"""What the host sends, without a browser."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from flowerrules import Match, bella_bluemchen, kota_bunga, render
from web_table import store as store_module
from web_table.app import _digest, create_app
from web_table.form_errors import FormError
from web_table.serve import address_for, main
from web_table.start import read
from web_table.store import Settings, Store
from web_table.texts import TEXTS


def at(store, **fields):
    """A tap's fields, for the moment at which the table now stands."""
    table = store.table(store.ids()[0])
    return {"game": table.number, "moment": table.match.moment, **fields}


def host(path, match, settings=None):
    store = Store(path)
    store.create("table", match, settings)
    return store, create_app(store), store.tokens("table")


@pytest.mark.parametrize("seed", range(2))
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
        store, app, tokens = host(tmp_path / f"{number}.sqlite3", match, Settings(hints=True))
        client, mine, answers = app.test_client(), f"/seat/{tokens[seat]}", []
        moments = [match.moment]  # hashes, which tell the two seeds apart
        for steps, action in enumerate(("1/2", "pass", "pass")):
            paths = ("", "/version", "?hint", "/review/0", "/review/1", "/review/2")
            answers += [client.get(mine + path) for path in paths]
            for card in set(kota_bunga.deck(rules)) - set(one.hands[seat]):
                answers.append(client.post(mine, data=at(store, card=str(card))))
            actor = f"/seat/{tokens[(one.to_act + steps) % 3]}"
            assert client.post(actor, data=at(store, action=action)).status_code == 303
            moments.append(at(store)["moment"])
        answers.append(client.get(mine))
        masked = re.compile("|".join(moments))
        sent.append([(a.status_code, sorted(a.headers), masked.sub("", a.text)) for a in answers])
    assert sent[0] == sent[1]
    assert Match.from_state(one, seed=0).moment == Match.from_state(other, seed=0).moment
    assert any('id="hint"' in text for _, _, text in sent[0])


def test_clicks_that_race_count_once(tmp_path):
    match = Match.start(bella_bluemchen.Rules(2), seed=1)
    store, app, tokens = host(tmp_path / "db", match)
    move = match.game.format_action(match.rules, match.legal_actions[0])
    data = at(store, action=move)

    def click(_):
        return app.test_client().post(f"/seat/{tokens[match.to_act]}", data=data).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(click, range(8))) == {303}
    assert store.table("table").match == match.play(move)


def test_bad_requests_get_a_cause_and_change_nothing(tmp_path):
    match = Match.start(kota_bunga.Rules(2), seed=1)
    store, app, tokens = host(tmp_path / "db", match)
    client, waiting = app.test_client(), f"/seat/{tokens[1 - match.to_act]}"
    assert "not your turn" in client.post(waiting, data=at(store, card="1/2")).text
    assert "&lt;b&gt;&#39; is not a card" in client.post(waiting, data=at(store, card="<b>")).text
    client.post("/table/table", data=FORM)
    assert (store.tokens("table"), store.table("table").match) == (tokens, match)
    assert client.get("/seat/guess").status_code == client.get("/table/x").status_code == 404
    assert client.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 400


def test_a_database_of_the_first_release_opens_and_its_links_go_on(tmp_path):
    store = Store(shutil.copy(Path(__file__).with_name("format-1") / "tables.db", tmp_path))
    client = create_app(store).test_client()
    for game in ("kota", "bella"):
        match = store.find(f"{game}-0")[0].match
        link = f"/seat/{game}-{match.to_act}"
        assert "data-own" in client.get(link).text
        while not match.winners:
            move = match.game.format_action(match.rules, match.legal_actions[0])
            link = f"/seat/{game}-{match.to_act}"
            client.post(link, data={"game": 1, "moment": match.moment, "action": move})
            match = match.play(move)
            assert store.find(f"{game}-0")[0].match == match
        for seat in (0, 1):
            client.post(f"/seat/{game}-{seat}/ready", data={"game": 1})
        assert 'data-game="2"' in client.get(link).text
    assert "/seat/kota-1" in client.get("/table/cards").text


FORM = {"game": "kota-bunga", "seats": "2", "name1": "Ana", "name2": "Ben"}
BELLA = {"game": "bella-bluemchen"}


def test_the_same_form_is_one_game_and_other_values_are_another(tmp_path):
    client = create_app(Store(tmp_path / "db")).test_client()
    forms = FORM, FORM, FORM | {"name2": "Cleo"}, FORM | {"name2": "Cleo"}
    a, b, c, d = (client.post("/table/x", data=form).location for form in forms)
    assert a == b != c == d
    assert "Cleo" in client.get(c).text


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"name1": " ", "name2": ""}, "name1", "Type a name for at least one seat"),
        ({"name2": "ana"}, "name2", "Seat 2 needs a name that nobody else has"),
        ({"seats": "3", "name3": "x" * 65}, "name3", "Seat 3 needs a name"),
        ({"seats": "1"}, "seats", "Choose one from the marked list"),
        ({"hand_size": "x"}, "hand_size", "set “Cards each” to a number from 2 to 14"),
        ({"hand_size": "15"}, "hand_size", "from 2 to 14"),
        ({"language": "fr"}, "language", "Choose one"),
        ({"game": "chess"}, "game", "Choose one"),
        (BELLA | {"first": "3"}, "first", "Choose one"),
        (BELLA | {"meadow": "poppy 3\r\nrose"}, "meadow", "expected a flower and its number of"),
        (BELLA | {"meadow": "poppy 3"}, "meadow", "“poppy” is the only square"),
        (BELLA | {"meadow": "a 1, b 1, A 2"}, "meadow", "“A” is there twice"),
        (BELLA | {"meadow": "a 1, <b>: 1"}, "meadow", "“&lt;b&gt;:” can&#39;t be a flower"),
        (BELLA | {"meadow": "a 0, b 1"}, "meadow", "with “b 1”, the flowers add up to 1."),
        (BELLA | {"meadow": "a 3000, b 1"}, "meadow", "“a 3000”, the flowers add up to 3001"),
        (BELLA | {"die": "1, 65"}, "die", "no side can have “65” dots"),
        (BELLA | {"meadow": "Tulpe 2.Rose 3, Klee 1"}, "meadow", "has a digit"),
        (BELLA | {"meadow": "Rose 3 Mohn Klee 2\r\n"}, "meadow", "has several words"),
        (BELLA | {"die": "1 2 34 5 bella"}, "die", "may be one face or several"),
        (BELLA | {"die": "1 2 bela"}, "die", "expected a number of dots or bella"),
        (BELLA | {"die": "2, 4"}, "die", "“2, 4”, Bella can&#39;t reach all 8 squares"),
    ],
)
def test_the_start_forms_errors_mark_their_field(tmp_path, fields, field, cause):
    answer = create_app(Store(tmp_path / "db")).test_client().post("/table/x", data=FORM | fields)
    assert (answer.status_code, cause in answer.text) == (422, True)
    assert re.findall(r'name="(\w+)" aria-invalid', answer.text) == [field]


def test_the_limits_that_our_texts_name_are_the_librarys():
    read(FORM | BELLA | {"meadow": f"{'a' * 64} 999, b 1", "die": "1, 64"})
    for box in ({"meadow": "a 1000, b 1"}, {"meadow": f"{'a' * 65} 1, b 1"}, {"die": "1, 65"}):
        with pytest.raises(FormError):
            read(FORM | BELLA | box)


def test_ones_own_box_is_played(tmp_path):
    store, box = (
        Store(tmp_path / "db"),
        {"meadow": "Tränendes  Herz 2,\r\n<b> 1;", "die": "1, Bella"},
    )
    client = create_app(store).test_client()
    client.post("/table/x", data=FORM | BELLA | box)
    token = store.tokens("x")[0]
    rules = store.find(token)[0].match.rules
    assert (rules.meadow, rules.die) == (
        (("Tränendes Herz", 2), ("<b>", 1)),
        (1, bella_bluemchen.BELLA),
    )
    assert "<b>" not in client.get(f"/seat/{token}").text


def links_page(tmp_path, fields):
    client = create_app(Store(tmp_path / "db")).test_client()
    return client.post("/table/x", data=FORM | fields, follow_redirects=True).text


@pytest.mark.parametrize(
    ("language", "meadow", "die"),
    [
        ("en", "3 squares, 5 flowers", "Sides of the die (4)"),
        ("de", "3 Felder, 5 Blumen", "Seiten des Würfels (4)"),
        ("id", "3 petak, 5 bunga", "Sisi dadu (4)"),
    ],
)
def test_the_box_is_read_back_with_the_links(tmp_path, language, meadow, die):
    box = {"meadow": 'Mohn Klee 2, <b> 3, "no 7" 0', "die": "1, 2, 34, Bella"}
    page = links_page(tmp_path, BELLA | box | {"language": language})
    assert meadow in page
    squares = re.findall(r"<li><bdi>(.*?)</bdi>: (\d+)</li>", page)
    assert squares == [("Mohn Klee", "2"), ("&lt;b&gt;", "3"), ("no 7", "0")]
    assert f"{die}: 1, 2, 34, bella." in page


def test_our_meadow_is_read_back_as_ours_and_cards_have_no_box(tmp_path):
    page = links_page(tmp_path, BELLA)
    assert "8 squares, 24 flowers" in page
    assert "the meadow that we assume" in page
    assert "1, 2, 3, 4, 5, bella." in page
    assert 'id="box"' not in links_page(tmp_path, {})


def test_a_link_opens_no_other_seat_and_moves_no_other_person(tmp_path):
    match = Match.start(kota_bunga.Rules(2), seed=1)
    store, app, tokens = host(tmp_path / "db", match)
    mine, other = tokens[1 - match.to_act], tokens[match.to_act]
    page = app.test_client().post(f"/seat/{mine}/ready", data=at(store), follow_redirects=True)
    assert other not in page.text
    assert store.table("table")[1:] == (match, Settings(bots=[]), [], set())


def test_links_name_the_home_network_when_the_host_sits_at_the_server(tmp_path, monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", "192.168.1.20", "169.254.0.7", ("::1", 0, 0)]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    store, _, _ = host(tmp_path / "db", Match.start(kota_bunga.Rules(2)))
    client = create_app(store, lambda: address_for("0.0.0.0")).test_client()
    page = client.get("/table/table", base_url="http://localhost:8000").text
    assert re.findall(r'href="http://([^/]+)', page) == ["192.168.1.20:8000"] * 2


def test_the_table_has_all_its_words_in_every_language():
    assert {"en", "de", "id"} <= set(TEXTS) <= set(render.LANGUAGES)
    for texts in TEXTS.values():
        assert list(texts) == list(TEXTS["en"])


def test_a_language_that_only_the_library_speaks_is_not_offered(tmp_path, monkeypatch):
    monkeypatch.setattr(render, "LANGUAGES", (*render.LANGUAGES, "xx"))
    client = create_app(Store(tmp_path / "tables.sqlite3")).test_client()
    assert '<html lang="en">' in client.get("/", headers={"Accept-Language": "xx"}).text
    assert client.post("/table/new", data={"name1": "Ana", "language": "xx"}).status_code == 422


def test_the_database_is_a_file_for_its_owner_alone(tmp_path):
    new, old = tmp_path / "new.sqlite3", tmp_path / "old.sqlite3"
    old.touch(0o644)
    assert [Store(path).path.stat().st_mode & 0o777 for path in (new, old)] == [0o600] * 2
    done = CliRunner().invoke(main, ["--database", ":memory:"])
    assert (done.exit_code, "must be a file" in done.output) == (1, True)


def test_the_form_reads_a_box_as_the_library_does():
    form = {
        "name1": "A",
        "game": bella_bluemchen.ID,
        "meadow": "Mohn 2\r\nKlee 3 und Rose 1.",
        "die": "1 and bella",
    }
    rules = read(form)[0].rules
    assert (rules.meadow, len(rules.die)) == ((("Mohn", 2), ("Klee", 3), ("Rose", 1)), 2)


def test_a_database_of_format_2_opens_with_its_settings_and_links(tmp_path):
    store = Store(shutil.copy(Path(__file__).with_name("format-2") / "tables.db", tmp_path))
    token = store.tokens("table")[0]
    assert store.find(token)[0].match.names == ("Endgame: Tom", "B", "Bot 1")
    assert store.table("table").settings[:2] == ("de", [2])
    assert "Handkarten" in create_app(store).test_client().get(f"/seat/{token}").text


def test_an_older_databases_next_game_is_still_where_its_links_lead(tmp_path):
    store, app, tokens = host(tmp_path / "db", Match.start(kota_bunga.Rules(2), seed=1))
    store.create(later := _digest("table", "again"), Match.start(kota_bunga.Rules(2), seed=2))
    answer = app.test_client().post(f"/seat/{tokens[1]}/ready", data={"game": 1})
    assert answer.location == f"/seat/{store.tokens(later)[1]}"


def test_without_the_hosts_leave_there_is_no_hint(tmp_path):
    match = Match.start(kota_bunga.Rules(2), seed=1)
    _, app, tokens = host(tmp_path / "db", match)
    assert "hint" not in app.test_client().get(f"/seat/{tokens[match.to_act]}?hint").text.lower()


def test_a_tap_from_the_last_game_does_not_count_in_the_next(tmp_path):
    match = Match.start(kota_bunga.Rules(2), seed=1)
    store, app, tokens = host(tmp_path / "db", match)
    # The last game had the same opener, and the tap was made before its first move too.
    others = (Match.start(match.rules, seed=seed) for seed in range(2, 50))
    last_game = next(other for other in others if other.to_act == match.to_act)
    stale = {"moment": last_game.moment, "action": "1/2"}
    assert "stale" in app.test_client().post(f"/seat/{tokens[match.to_act]}", data=stale).location
    assert store.table("table").match == match
