"""Random games against an engine, with illegal actions mixed in."""

from collections.abc import Iterator
from random import Random

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import GAMES, EitherGame, Rules, game_of, rules_of
from flowerrules._games.probes import probes
from flowerrules.conformance.engine import Ask
from flowerrules.conformance.judging import generated_case, put
from flowerrules.conformance.protocol import Question
from flowerrules.conformance.result import RandomGames, Result
from flowerrules.conformance.scope import Scope
from flowerrules.conformance.shrink import smaller
from flowerrules.core.actors import CHANCE
from flowerrules.core.draws import below, pick
from flowerrules.core.options import switches_of
from flowerrules.core.seeds import generator
from flowerrules.kota_bunga.model import PLAYERS, hand_sizes
from flowerrules.records.converter import unstructure

_CAP = 1_000  # steps; on some boards a game need not end


def play_game(ask: Ask, scope: Scope, games: RandomGames) -> None:
    """Add the next game to ``games``. It ends at a disagreement, which is shrunk."""
    number, game = games.played, GAMES[scope.game_ids[games.played % len(scope.game_ids)]]
    rng, id = generator(scope.seed, "fuzz", number), f"fuzz.{scope.seed}.{number}"
    while not scope.has_rules(unstructure(rules := _random_rules(game, rng, scope.house_rules))):
        pass
    for question in _questions(rules, rng):
        if question.ask in scope.asks:
            result = put(ask, generated_case(question, id, "Found by random play."))
            if result.verdict != "passed":
                games.failure = result  # so that a Ctrl-C while it shrinks does not lose it
                games.failure = _shrunk(ask, scope, question, result)
                break
            games.passed += 1
    games.played += 1


def _random_rules(game: EitherGame, rng: Random, house_rules: bool) -> Rules:
    """A few players, and now and then a switch turned or other components."""
    options: dict[str, object] = {"players": 2 + below(4, rng)}
    for option in switches_of(game.Rules, house_rules):
        if rng.random() < (0.5 if option.is_house_rule else 0.3):
            options[option.name] = not option.default
    rules = rules_of(game, options)
    if isinstance(rules, bella.Rules) and rng.random() < 0.3:
        meadow = [(f"f{at}", 2 if at == 0 else below(4, rng)) for at in range(2 + below(9, rng))]
        die: list[bella.Face] = [1 + below(12, rng) for _ in range(below(5, rng))]
        return evolve(rules, meadow=meadow, die=[*die, 1 if rng.random() < 0.3 else bella.BELLA])
    if isinstance(rules, kota.Rules) and house_rules and rng.random() >= 0.3:
        players = pick(range(PLAYERS.least, PLAYERS.most + 1), rng)
        return evolve(rules, players=players, hand_size=pick(hand_sizes(players), rng))
    return rules


def _questions(rules: Rules, rng: Random) -> Iterator[Question]:
    game = game_of(rules)
    if isinstance(rules, kota.Rules):
        yield Question("deck", game, rules)
    state = game.new_game(rules, rng)
    for _ in range(_CAP):
        actor, legal = game.to_act(state), game.legal_actions(state)
        yield Question("legal", game, rules, state)
        yield Question("odds" if actor is CHANCE else "winners", game, rules, state)
        anyone, candidates = pick([CHANCE, None, *range(rules.players)], rng), probes(state, rng)
        yield Question("apply", game, rules, state, pick(candidates, rng), actor)
        yield Question("apply", game, rules, state, pick(legal or candidates, rng), anyone)
        if not legal:
            return
        action = pick(legal, rng)
        yield Question("apply", game, rules, state, action, actor)
        state = game.apply(state, action)


def _shrunk(ask: Ask, scope: Scope, question: Question, result: Result) -> Result:
    """Take any smaller question on which the engine still disagrees, until there is none."""
    while result.verdict == "failed":
        for candidate in smaller(question):
            if candidate.ask not in scope.asks or not scope.has_rules(unstructure(candidate.rules)):
                continue
            tried = put(ask, generated_case(candidate, result.case.id, result.case.description))
            if tried.breakdown:
                return result
            if tried.verdict == "failed":
                question, result = candidate, tried
                break
        else:
            break
    return result
