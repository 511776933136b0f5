"""What the search box knows of the rules."""

from flowerrules._games import GAMES
from flowerrules.typed_input import questions


def search_index(language: str) -> dict[str, object]:
    """What ``rule-search.js`` needs to rank the rules as the library's own search does.

    The browser works out the weights, since they take far more room than the examples.
    """
    return {
        "games": {id.partition("-")[0]: game.NAME for id, game in GAMES.items()},
        "examples": questions.example_texts(language),
        "synonyms": questions.synonyms(language),
        "asksForHouseRule": questions.ASKS_FOR_HOUSE_RULE,
        "precedingClauses": questions.preceding_clauses(),
    }
