"""What the search box knows of the rules."""

from flowerrules._games import GAMES
from flowerrules.core.citations import is_house
from flowerrules.typed_input import questions as search


def search_index(language: str) -> dict[str, object]:
    """What ``rule-search.js`` needs to rank the rules as the library's own search does."""
    entries = {}
    game_names = {id: game.NAME for game in GAMES.values() for id in game.RULEBOOK.words}
    for id, entry in search.entries().items():
        origin = game_names[id]
        if is_house(id):
            origin += ", our house rule"
        elif ".ruling." in id:
            origin += ", our ruling"
        entries[id] = (*search.heading_and_text(entry), origin)
    words = {
        "fillers": sorted(search.FILLERS),
        "same": search.SAME,
        "phrases": search.PHRASES,
        "asksForHouseRule": search.ASKS_FOR_HOUSE_RULE,
        "departsFrom": search.DEPARTS_FROM,
    }
    return {"entries": entries, "weights": search.weights(), **words}
