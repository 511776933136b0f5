"""A file of conformance cases."""

from tools.schema.records import GAME_IDS
from tools.schema.shapes import (
    BOOLEAN,
    NULL,
    TEXT,
    Named,
    Schema,
    any_of,
    array,
    closed,
    integer,
    one_of,
    ref,
    word,
)

FILE_OF_CASES = closed({"format": ref("format"), "cases": array(ref("case"))})

_ABOUT = {
    "id": TEXT,
    "description": TEXT,
    "origin": ref("origin"),
    "clauses": array(ref("clause"), least=1),
    "rulings": array(TEXT),
}


def definitions() -> Named:
    cases: Named = {}
    for game in GAME_IDS:
        position = {"position": ref(f"{game}-position")}
        attempt = position | {
            "action": ref(f"{game}-action"),
            "seat": any_of(ref("seat"), word("chance"), NULL),
        }
        cases |= _case(game, "apply", attempt, one_of(f"{game}-accepted", "refused"))
        cases |= _case(game, "legal", position, ref(f"{game}-legal-answer"))
        cases |= _case(game, "winners", position, ref("winners-answer"))
    cases |= _case("kota", "deck", {}, ref("deck-answer"))
    cases |= _case("bella", "odds", {"position": ref("bella-position")}, ref("odds-answer"))
    origin = TEXT | {"enum": ["model-labelled", "generated"]}
    return {"origin": origin, **_answers(), **cases, "case": one_of(*cases)}


def _case(game: str, ask: str, given: Named, answer: Schema) -> Named:
    question = {"ask": word(ask), "game": word(GAME_IDS[game]), "rules": ref(f"{game}-rules")}
    return {f"{game}-{ask}-case": closed(_ABOUT | question | given | {"expect": answer})}


def _answers() -> Named:
    part = integer(1, 1_000)
    answers = {
        "refused": closed({"refused": BOOLEAN | {"const": True}, "clause": ref("clause")}),
        "winners-answer": closed({"winners": ref("seats")}),
        "deck-answer": closed({"deck": ref("cards")}),
        "outcome": closed({"action": ref("bella-action"), "numerator": part, "denominator": part}),
        "odds-answer": closed({"odds": array(ref("outcome"))}),
    }
    for game in GAME_IDS:
        answers[f"{game}-accepted"] = closed({"position": ref(f"{game}-position")})
        answers[f"{game}-legal-answer"] = closed({"actions": array(ref(f"{game}-action"))})
    return answers
