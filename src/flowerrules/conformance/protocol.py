"""The protocol's requests, and the library's own answer to each."""

from fractions import Fraction
from typing import NamedTuple, cast

from attrs import frozen

from flowerrules import kota_bunga
from flowerrules._games import GAMES, Action, EitherGame, Rules, State
from flowerrules.core.actors import Chance, seat_or_none
from flowerrules.core.errors import IllegalActionError, InvalidRecordError
from flowerrules.records.converter import (
    Json,
    require_fields,
    structure,
    tagged,
    unexpected,
    unstructure,
)
from flowerrules.records.saved_games import action_from_data, position_from_data, position_to_data


class Fields(NamedTuple):
    """The JSON fields of one kind of request, and of its answer."""

    request_fields: tuple[str, ...]  # besides "ask", "game" and "rules", which every request has
    answer_field: str


# An ask is a kind of request. Each request names its kind in the field "ask".
ASKS = {
    "apply": Fields(("position", "action", "seat"), "position"),
    "legal": Fields(("position",), "actions"),
    "odds": Fields(("position",), "odds"),
    "winners": Fields(("position",), "winners"),
    "deck": Fields((), "deck"),
}


@frozen
class Question:
    """A request as the library's values."""

    ask: str
    game: EitherGame
    rules: Rules
    state: State | None = None
    action: Action | None = None
    seat: int | Chance | None = None

    def request(self) -> Json:
        request = {"ask": self.ask, "game": self.game.ID, "rules": unstructure(self.rules)}
        if self.ask != "deck":
            request["position"] = position_to_data(self.state)
        if self.ask == "apply":
            request["action"] = tagged(self.action)
            request["seat"] = unstructure(self.seat)
        return request

    def answer(self) -> Json:
        """What the library answers."""
        game = self.game
        state = self.state
        if state is None:  # only "deck" comes without a position
            deck = kota_bunga.deck(cast(kota_bunga.Rules, self.rules))
            return {"deck": [str(card) for card in deck]}
        if self.ask == "legal":
            return {"actions": [tagged(action) for action in game.legal_actions(state)]}
        if self.ask == "winners":
            return {"winners": sorted(game.winners(state))}
        if self.ask == "odds":
            outcomes = game.chance_outcomes(state)
            return {"odds": [odds_entry(tagged(action), odds) for action, odds in outcomes]}
        try:
            after = game.apply(state, cast(Action, self.action), seat=self.seat)
        except IllegalActionError as error:
            return {"refused": True, "clause": error.clause.id}
        return {"position": position_to_data(after)}


def odds_entry(action: object, odds: Fraction) -> Json:
    return {"action": action, "numerator": odds.numerator, "denominator": odds.denominator}


def read_request(request: Json) -> Question:
    ask = _read_choice(request, "ask", list(ASKS))
    game = GAMES[_read_choice(request, "game", list(GAMES))]
    require_fields(request, ("ask", "game", "rules", *ASKS[ask].request_fields), optional=["id"])
    rules: Rules = structure(request["rules"], game.Rules)
    if ask == "deck":
        if not isinstance(rules, kota_bunga.Rules):
            raise InvalidRecordError(f"{game.NAME} has no deck")
        return Question(ask, game, rules)
    state = position_from_data(game, request["rules"], request["position"])
    if ask != "apply":
        return Question(ask, game, rules, state)
    seat: int | Chance | None = structure(request["seat"], cast(type, int | Chance | None))
    seat_or_none(rules.players, seat)  # raises if the table has no such seat
    action = action_from_data(game, request["action"])
    return Question(ask, game, rules, state, action, seat)


def _read_choice(request: Json, field: str, choices: list[str]) -> str:
    value = request.get(field)
    if not isinstance(value, str) or value not in choices:
        raise unexpected(f"the {field} {' or '.join(choices)}", value)
    return value


def library_engine(request: Json) -> Json:
    """The library as an engine."""
    return read_request(request).answer()
