"""Files that every later release must open, and write the same."""

import pickle
from pathlib import Path

from flowerrules import load_match, to_json, to_transcript

FOLDER = Path(__file__).with_name("format-2")


def test_stored_matches_open_and_are_written_the_same():
    lines = (FOLDER / "matches.jsonl").read_text(encoding="utf-8").splitlines()
    matches = tuple(map(load_match, lines))
    assert list(map(to_json, matches)) == lines
    assert pickle.loads((FOLDER / "matches.pickle").read_bytes()) == matches
    transcript = (FOLDER / "transcript.txt").read_text(encoding="utf-8")
    assert to_transcript(load_match(transcript)) == to_transcript(matches[0]) == transcript
