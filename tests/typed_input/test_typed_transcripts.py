"""Nothing that a person types is dropped in silence, and a listed name always means itself."""

import re

import pytest

from flowerrules import (
    FlowerRulesError,
    InvalidRecordError,
    Match,
    load_match,
    to_json,
    to_transcript,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.cli.helpers import run
from tests.helpers import played_on, raises
from tests.typed_input.test_transcripts import BELLA, GAMES, KOTA


def renamed(text, **names):
    return re.sub(r"\b[ABC]\b", lambda found: names.get(found[0], found[0]), text)


@pytest.mark.parametrize("game", [kota, bella])
@pytest.mark.parametrize("moves", [0, 1, 2, 200])
@pytest.mark.parametrize(
    "names",
    [
        ("A", "B and C", "B"),
        ("A", "B", "C and D"),
        ("Winner", "Date", "Result"),
        ("1. A", "A", "- A"),
        ("Ana", "Dan", "vs"),
        ("O'Neil", "O\u2019Neil", "O'Neil."),
        ("Game", "Players", "A."),
        ("A", "B", "A and B"),
        ("A", "Bella & Co", "Bella and Tom"),
        ("A", "- Bella", "Game."),
        ("Ben Jr.", "B", "Ana Jr."),
    ],
    ids=ascii,
)
def test_a_listed_name_wins_over_every_leniency(game, names, moves):
    match = played_on(Match.start(game.Rules(3), seed=3, names=names), moves=moves)
    assert load_match(to_transcript(match)).with_seed(3) == match


def test_dan_can_play_without_commas():
    assert load_match(renamed(KOTA, B="Dan").replace(",", "")).names == ("A", "Dan", "C")
    assert load_match(renamed(KOTA, B="dan").replace(",", "")).names == ("A", "dan", "C")
    started = BELLA.split("\nB: roll")[0]
    assert load_match(started.replace("A, B", "A Dan B")).names == ("A", "Dan", "B")
    assert load_match(started.replace("A, B", "A dan B")).names == ("A", "B")
    assert load_match(BELLA.replace("A, B", "A dan B").lower()).names == ("a", "b")
    with raises("line 2: this may be 'a' + 'dan' + 'b', or 'a' + 'b'", InvalidRecordError):
        load_match(started.replace("A, B", "A dan B").lower())


@pytest.mark.parametrize(
    ("listed", "typed"), [("O'Neil", "O\u2019Neil"), ("O\u2019Neil", "O'Neil")]
)
def test_either_apostrophe_will_do(listed, typed):
    for text in (KOTA, BELLA + "First: A\nWinner: B and A"):
        mixed = renamed(text, A=typed).replace(f"Players: {typed}", f"Players: {listed}")
        assert load_match(mixed) == load_match(renamed(text, A=listed))
    rules = bella.Rules(2, meadow=[("a", 2), (listed, 1), ("St", 1), ("St.", 1)])
    squares = [bella.parse_action(rules, f"move {name}").square for name in (typed, "St", "St.")]
    assert squares == [1, 2, 3]


def test_a_turn_goes_on_after_a_comma():
    assert load_match(re.sub(r", (?=move|reveal)", ", # more\n  ", BELLA)) == load_match(BELLA)
    assert load_match(re.sub(r"(?<=\d) (?=\d)", ",\n", KOTA)) == load_match(KOTA)


@pytest.mark.parametrize(
    "title",
    [
        "Score: A 3, B 2",
        "Host: B",
        "Round 2: the return",
        "Winner: B",
    ],
)
def test_a_title_with_a_colon_is_ignored_with_a_warning(title):
    with pytest.warns(UserWarning, match=f"line 2: '{title}' is no header or turn") as caught:
        assert load_match(f"Sunday\n{title}\n{BELLA}") == load_match(BELLA)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("text", [BELLA, KOTA], ids=["bella", "kota"])
@pytest.mark.parametrize(
    "note",
    ["Round: 2", "Weather: fine", "Ages: A 7, B 9"],
)
def test_a_note_within_the_header_is_ignored_with_a_warning(text, note):
    for before in ("Players:", "\nA: "):
        with pytest.warns(UserWarning, match=rf"line \d: '{note}' is no header or turn"):
            assert load_match(text.replace(before, f"{note}\n{before}", 1)) == load_match(text)


@pytest.mark.parametrize(
    "line",
    [
        "Wiese: rose 2, violet 2",
        "Either direction: yes",
        "Start: B",
        "Würfel: 1, 2, bella",
        "Medow: x",
        "Optionen: may_stay=false",
        "Carl: roll 5",
        "Hand D: 1/2 3/4",
    ],
)
def test_what_looks_like_part_of_the_game_is_no_note(line):
    with raises(f"line 5: '{line.partition(':')[0]}' is no player or header", InvalidRecordError):
        load_match(BELLA.replace("\n\n", f"\n{line}\n"))


@pytest.mark.parametrize("text", [BELLA, KOTA], ids=["bella", "kota"])
@pytest.mark.parametrize("note", ["Date: 3/4", "Note: A is 7, B is 9", "Time: 10:30", "Ort: Köln"])
def test_a_plain_note_gives_the_same_game_and_no_warning(text, note):
    for before in ("Game:", "Players:", "\nA: "):
        assert load_match(text.replace(before, f"{note}\n{before}", 1)) == load_match(text)


def test_among_the_turns_only_a_plain_note_is_ignored():
    assert load_match(KOTA + "Date: 3 March") == load_match(KOTA)
    for line in ("Date: 3/4", "Round: 2"):
        with raises("is no player or header. If it is a note", InvalidRecordError):
            load_match(KOTA + line)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (KOTA, ["Winner: C", "Result: c wins.", "winner: C!"], ["A", "A and C", "tie", "C loses"]),
        (BELLA, ["Winners: B, A", "Result: A and B win", "Result: a tie"], ["A", "A wins", ""]),
    ],
    ids=["kota", "bella"],
)
def test_a_result_is_checked_against_the_game(text, right, wrong):
    for line in right:
        assert load_match(text + line) == load_match(text)
    for value in wrong:
        with raises(f"it says '{value}', but the result is 'Winner: ", InvalidRecordError):
            load_match(f"{text}Result: {value}")
    with raises("it gives a result, but the game is not over", InvalidRecordError):
        load_match(text.rstrip().rpartition("\n")[0] + f"\n{right[0]}")


@pytest.mark.parametrize(
    "text",
    [KOTA + KOTA, f"{BELLA}\nThe return\n{KOTA}", (to_json(load_match(KOTA)) + "\n") * 2],
    ids=range(3),
)
def test_a_file_holds_one_game(text):
    with raises("starts here, but a file holds one game", InvalidRecordError):
        load_match(text)


def test_a_header_in_another_language_is_shown_the_lines_that_we_need():
    with raises("\n  Game: kota-bunga\n  Players: Ana, Ben", InvalidRecordError):
        load_match(KOTA.replace("Game:", "Spiel:").replace("Players:", "Spieler:"))


START = "Game: bella\nPlayers: {}\nBella: rose\nFace up: violet, poppy\n"


def test_the_first_player_keeps_a_full_stop():
    assert load_match(START.format("A, Ben Jr.") + "First: Ben Jr.").names == ("A", "Ben Jr.")


@pytest.mark.parametrize("slip", ["First B,,", "Options either_direction=true"])
def test_a_misspelt_header_does_not_continue_the_players(slip):
    with pytest.raises(InvalidRecordError, match="line 3: expected a name and a colon"):
        load_match(START.format(f"A,B,\n{slip}"))


@pytest.mark.parametrize("title", ["- A: Anna", "1. Game: Friday", "- Players: Oma and the kids"])
@pytest.mark.parametrize("text", [KOTA, BELLA], ids=["kota", "bella"])
def test_a_title_may_be_a_list(title, text):
    with pytest.warns(UserWarning, match="line 1"):
        assert load_match(f"{title}\n{text}") == load_match(text)


@pytest.mark.parametrize("rare", "\v\x85\u2028")
def test_a_rare_line_end_is_a_space_among_ordinary_ones(rare):
    start = START.format("A, B")
    assert load_match(f"{start}# unused:{rare}Options: may_stay=false").rules.may_stay
    assert load_match(f"{start}A: roll{rare}5").state.face == 5


def test_a_date_is_no_slip_for_kate():
    assert load_match(START.format("Kate, Ben") + "Date: 3 March").names == ("Kate", "Ben")


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("may_stay=false", "Options"),
        ("Options either_direction", "Options"),
        ("Options either direction", "Options"),
        ("Either direction: yes", "Options"),
        ("Variation: either direction", "Options"),
        ("Wiese: rose 2, violet 2", "Meadow"),
        ("Würfel: 1, 2, bella", "Die"),
        ("Start: B", "First"),
    ],
)
@pytest.mark.parametrize("options", ["", "Options: reveal_after_miss=true\n"])
def test_a_title_that_could_change_the_game_is_refused_at_its_line(line, label, options):
    with pytest.raises(InvalidRecordError, match=f"^line 1: .*did you mean '{label}:'"):
        load_match(f"{line}\n{options}{BELLA}")


@pytest.mark.parametrize("title", ["Die Runde vom 3.4.", "Let's play on Sunday", "First game of A"])
@pytest.mark.parametrize("text", [KOTA, BELLA], ids=["kota", "bella"])
def test_a_title_that_only_starts_like_a_header_line_is_a_title(title, text):
    assert load_match(f"{title}\n{text}") == load_match(text)


@pytest.mark.parametrize("mark", ["!", "?!", " ?", "!!."])
def test_a_move_may_be_praised_or_doubted(mark):
    for text in (KOTA, BELLA):
        assert load_match(re.sub(r"(?m)^[ABC]: .*", rf"\g<0>{mark}", text)) == load_match(text)


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("none", {}),
        ("play_on", {"play_on": True}),
        ("play_on=1", {"play_on": True}),
        ("Play on and binding_passes = 0.", {"play_on": True, "binding_passes": False}),
        ("hand size 12 play-on: yes", {"play_on": True, "hand_size": 12}),
    ],
)
def test_options_as_people_write_them(typed, options):
    header = KOTA.split("\n\n")[0]
    assert load_match(f"{header}\nOptions: {typed}").rules == kota.Rules(3, **options)


def test_a_result_may_count_the_flowers_and_must_count_them_right():
    text = (GAMES / "bella-variation.txt").read_text()
    assert load_match(text + "Winner: C (9 flowers)") == load_match(text)
    assert load_match(text + "Winner: C (A was second)") == load_match(text)
    with raises("it says 8 flowers, but the highest tower has 9", InvalidRecordError):
        load_match(text + "Winner: C (8 flowers)")


@pytest.mark.parametrize("rules", [kota.Rules(3, play_on=True), bella.Rules(3)])
@pytest.mark.parametrize("moves", [3, 2_000])
def test_our_own_last_line_is_a_result(rules, moves):
    text = to_transcript(played_on(Match.start(rules, seed=1), moves=moves))
    last = run("replay", "-", input=text).stdout.splitlines()[-1]
    assert load_match(f"{text}Result: {last}") == load_match(text)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("roll 5, move daisy", "roll 5, move rose", "Meadow"),
        ("roll 5, move daisy", "roll 6, move daisy", "Die"),
        ("move daisy", "move Mohn", "Meadow"),
        ("Bella: rose", "Bella: Mohn", "Meadow"),
    ],
)
def test_a_refusal_on_our_box_says_that_it_is_ours_and_how_to_give_another(old, new, line):
    wrong = BELLA.replace(old, new, 1)
    with pytest.raises(FlowerRulesError, match=f"is our assumption.*'{line}: "):
        load_match(wrong)
    assert f"'{line}: " in " ".join(run("replay", "-", input=wrong).output.split())
    box = ", ".join(f"{name} {copies}" for name, copies in bella.Rules(2).meadow)
    with pytest.raises(FlowerRulesError) as raised:
        load_match(f"Meadow: {box}\nDie: 1 2 3 4 5 bella\n{wrong}")
    assert "assumption" not in str(raised.value)
