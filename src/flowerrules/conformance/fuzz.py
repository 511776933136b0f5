"""Random games against an engine, with illegal actions mixed in."""

from collections.abc import Iterator
from random import Random

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import GAMES, EitherGame, Rules, game_of, rules_of
from flowerrules._games.probes import probes
from flowerrules.conformance.engine import Send
from flowerrules.conformance.judging import generated_case, run_case
from flowerrules.conformance.protocol import Question
from flowerrules.conformance.result import RandomGames, Result
from flowerrules.conformance.scope import Scope
from flowerrules.conformance.shrink import smaller_questions
from flowerrules.core.actors import CHANCE
from flowerrules.core.draws import below, pick
from flowerrules.core.options import switches_of
from flowerrules.core.seeds import generator
from flowerrules.kota_bunga.model import PLAYERS, hand_sizes
from flowerrules.records.converter import unstructure

_MOST_STEPS = 1_000  # on some boards a game need not end

# The probabilities of the choices in random rules.
_CHANGED_OPTION_RATE = 0.3
_CHANGED_HOUSE_RULE_RATE = 0.5
_OTHER_BOARD_RATE = 0.3
_SINGLE_DOT_RATE = 0.3  # for the last side of a random die
_PUBLISHED_DEAL_RATE = 0.3  # with house rules, how often Kota Bunga keeps its published deal


def play_game(send: Send, scope: Scope, games: RandomGames) -> None:
    """Play the next game, and count it in ``games``. It ends at a disagreement, which is shrunk."""
    number = games.played
    game = GAMES[scope.game_ids[number % len(scope.game_ids)]]
    rng = generator(scope.seed, "fuzz", number)
    case_id = f"fuzz.{scope.seed}.{number}"
    rules = _rules_in_scope(game, scope, rng)
    for question in _questions(rules, rng):
        if question.ask not in scope.asks:
            continue
        result = run_case(send, generated_case(question, case_id, "Found by random play."))
        if result.verdict != "passed":
            games.failure = result  # so that a Ctrl-C while it shrinks does not lose it
            games.failure = _shrink(send, scope, question, result)
            break
        games.passed += 1
    games.played += 1


def _rules_in_scope(game: EitherGame, scope: Scope, rng: Random) -> Rules:
    while True:
        rules = _random_rules(game, rng, scope.house_rules)
        if scope.covers_rules(unstructure(rules)):
            return rules


def _random_rules(game: EitherGame, rng: Random, house_rules: bool) -> Rules:
    """Two to five players, or more with house rules, and now and then other options or boards."""
    options: dict[str, object] = {"players": 2 + below(4, rng)}
    for option in switches_of(game.Rules, house_rules):
        rate = _CHANGED_HOUSE_RULE_RATE if option.is_house_rule else _CHANGED_OPTION_RATE
        if rng.random() < rate:
            options[option.name] = not option.default
    rules = rules_of(game, options)
    if isinstance(rules, bella.Rules) and rng.random() < _OTHER_BOARD_RATE:
        return evolve(rules, meadow=_random_meadow(rng), die=_random_die(rng))
    if isinstance(rules, kota.Rules) and house_rules and rng.random() >= _PUBLISHED_DEAL_RATE:
        # A hand size also allows more than five players.
        players = pick(range(PLAYERS.least, PLAYERS.most + 1), rng)
        return evolve(rules, players=players, hand_size=pick(hand_sizes(players), rng))
    return rules


def _random_meadow(rng: Random) -> list[tuple[str, int]]:
    squares = 2 + below(9, rng)
    meadow = [("f0", 2)]  # the set-up needs two tiles to turn up
    for square in range(1, squares):
        meadow.append((f"f{square}", below(4, rng)))
    return meadow


def _random_die(rng: Random) -> list[bella.Face]:
    numbered_sides = below(5, rng)
    die: list[bella.Face] = [1 + below(12, rng) for _ in range(numbered_sides)]
    # The last side is a single dot or Bella, so that the die can reach every square.
    die.append(1 if rng.random() < _SINGLE_DOT_RATE else bella.BELLA)
    return die


def _questions(rules: Rules, rng: Random) -> Iterator[Question]:
    """The questions about each position of a game of random legal actions."""
    game = game_of(rules)
    if isinstance(rules, kota.Rules):
        yield Question("deck", game, rules)
    state = game.new_game(rules, rng)
    for _ in range(_MOST_STEPS):
        actor = game.to_act(state)
        legal = game.legal_actions(state)
        yield Question("legal", game, rules, state)
        yield Question("odds" if actor is CHANCE else "winners", game, rules, state)

        # Two attempts that may be refused: the actor submits any action, and anyone submits a
        # legal action.
        anyone = pick([CHANCE, None, *range(rules.players)], rng)
        maybe_illegal = probes(state, rng)
        yield Question("apply", game, rules, state, pick(maybe_illegal, rng), actor)
        yield Question("apply", game, rules, state, pick(legal or maybe_illegal, rng), anyone)

        if not legal:
            return
        action = pick(legal, rng)
        yield Question("apply", game, rules, state, action, actor)
        state = game.apply(state, action)


def _shrink(send: Send, scope: Scope, question: Question, result: Result) -> Result:
    """Move on to any smaller question that the engine gets wrong too, until there is none."""
    if result.verdict != "failed":
        return result
    candidates = smaller_questions(question)
    while candidate := next(candidates, None):
        if candidate.ask not in scope.asks or not scope.covers_rules(unstructure(candidate.rules)):
            continue
        attempt = run_case(send, generated_case(candidate, result.case.id, result.case.description))
        if attempt.breakdown:
            break
        if attempt.verdict == "failed":
            result = attempt
            candidates = smaller_questions(candidate)
    return result
