import pytest

from tests.cli.helpers import run
from tests.cli.test_review import THROWN_AWAY


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"LANG": "de_AT.UTF-8"}, "Personen"),
        ({"LANG": "de_DE", "LC_ALL": "id_ID"}, "pemain"),
        ({"LANG": "id_ID", "LANGUAGE": "fr:de:en"}, "Personen"),
        ({"LANG": "fr_FR"}, "players"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, "players"),
        ({"LANGUAGE": "de", "LC_ALL": "C"}, "players"),
        ({"LANGUAGE": "de", "LC_ALL": "C.UTF-8"}, "players"),
        ({"LANGUAGE": "de", "LANG": "de_DE", "LC_MESSAGES": "POSIX"}, "players"),
        ({"LANGUAGE": "de", "LANG": ""}, "Personen"),
        ({"LANG": "den_CA"}, "players"),
    ],
)
def test_the_locale_chooses_the_language(settings, said, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert said in run("demo", "kota", "--seed", 1).output
    assert "players" in run("demo", "kota", "--seed", 1, "--language", "en").output


def test_the_locale_does_not_change_the_line_that_programs_read(monkeypatch):
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    output = run("replay", "-", input=THROWN_AWAY).output
    assert output.startswith("Ana spielt")
    assert output.endswith("Ben wins.\n")
    asked = run("replay", "-", "--language", "de", input=f"{THROWN_AWAY}Result: Ben gewinnt.")
    assert asked.output.endswith("Ben gewinnt.\n")


@pytest.mark.parametrize(
    ("question", "language", "found"),
    [
        ("Stich", "en", "kota.trick."),
        ("Stich", "de", "kota.trick."),
        ("Darf Bella stehen bleiben?", "de", "bella.ruling.stay"),
        ("Wer fängt an?", "de", "kota.opening.holder"),
        ("Unentschieden", "de", "bella.end.highest-tower"),
        ("seri", "id", "bella.end.highest-tower"),
        ("Karten umstecken", "de", "kota.hand.order"),
        ("Wird gemischt?", "de", "shuffle"),
        ("siapa yang mulai putaran", "id", "kota."),
        ("may the leader pass", "de", "kota.ruling.leader-passes"),
    ],
)
def test_a_question_is_understood_in_any_of_the_languages(question, language, found):
    assert found in run("rules", question, "--language", language).output


def test_a_ruling_is_translated():
    output = run("rules", "kota.ruling.leader-passes", "--language", "de").output
    assert output.startswith("Unsere Auslegung: Darf passen, wer ausspielen muss?")


def test_play_offers_several_meanings_and_teaches_where_there_is_none(tmp_path):
    position = "Hand A: 3/7 7/8 2/7 1/5 3/4\nHand B: 5/6\nTo act: A"
    path = tmp_path / "game.txt"
    path.write_text(f"Game: kota\nPlayers: A, B\n{position}")
    lines = "lewat\n33\n66\n77\ndua tujuh\n27 78\n"
    output = run("play", "--resume", path, "--humans", 1, "--language", "id", input=lines).output
    assert output.count("3/7 7/8, 2/7 7/8") == 2
    for said in ("[kota.lead.must-play]", "[kota.set.adjacent]", "cocok dengan '66'"):
        assert said in output
    assert "A memainkan 2/7 7/8" in output
