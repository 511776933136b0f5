"""Random games against an engine, with illegal actions mixed in."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from attrs import evolve

from flowerrules.conformance.cases import Case
from flowerrules.conformance.engine import Ask
from flowerrules.conformance.protocol import Question
from flowerrules.conformance.report import Report
from flowerrules.conformance.result import Result
from flowerrules.conformance.runner import put
from flowerrules.conformance.shrink import smaller
from flowerrules.core.actors import CHANCE
from flowerrules.core.draws import below, pick
from flowerrules.core.game import AnyGame
from flowerrules.core.options import house_rules_in, players_option, switches_of
from flowerrules.core.seeds import generator, read_seed
from flowerrules.games import GAMES, find_game, game_of
from flowerrules.probes import part_of, probes

_CAP = 1_000  # steps; on some boards a game need not end


def fuzz(
    ask: Ask, numbers: Iterable[int], game: str | None, seed: int, house_rules: bool = False
) -> Report:
    """Play one game for each number, and stop at the first disagreement, which is shrunk."""
    games, seed = list(GAMES.values()) if game is None else [find_game(game)], read_seed(seed)
    results: list[Result] = []
    stand_ins: dict[tuple[object, ...], Result] = {}
    try:
        for number in numbers:
            rng, id = generator(seed, "fuzz", number), f"fuzz.{seed}.{number}"
            rules = _random_rules(games[number % len(games)], rng, house_rules)
            for question in _questions(rules, rng):
                result = put(ask, generated_case(question, id, "Found by random play."))
                if result.verdict in ("failed", "error"):
                    results.append(result)  # so that a Ctrl-C while it shrinks does not lose it
                    results[-1] = _shrunk(ask, question, result)
                    return Report(results)
                # Only the counts matter for these, and a long run must not keep them all.
                kind = result.verdict, result.case.clauses, question.ask, "refused" in result.got
                results.append(stand_ins.setdefault((*kind, result.got.get("unsupported")), result))
    except KeyboardInterrupt:
        return Report(results, interrupted=True)
    return Report(results)


def _random_rules(game: AnyGame, rng: Random, house_rules: bool) -> Any:
    """A few players, and now and then a switch turned."""
    rules = game.Rules(players_option(game.Rules).least + below(4, rng))
    for option in switches_of(game.Rules, house_rules):
        if rng.random() < (0.5 if option.is_house_rule else 0.3):
            rules = evolve(rules, **{option.name: not option.default})
    return part_of(game).varied(rules, rng, house_rules)


def _questions(rules: Any, rng: Random) -> Iterator[Question]:
    game = game_of(rules)
    if part_of(game).deck(rules):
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


def generated_case(question: Question, id: str, description: str) -> Case:
    """A case that expects whatever the library answers."""
    expect, game = question.answer(), question.game
    if "clause" in expect:
        clauses = [expect["clause"]]
    elif question.ask == "apply":
        clauses = [event.clause.id for event in game.events(question.state, question.action)]
    else:
        clauses = [part_of(game).clause_of(question.ask, question.state)]
    clauses += [each.basis for each in house_rules_in(question.rules) if each.basis not in clauses]
    return Case(id, description, "generated", tuple(clauses), (), question.request(), expect)


def _shrunk(ask: Ask, question: Question, result: Result) -> Result:
    """Take any smaller question on which the engine still disagrees, until there is none."""
    while not result.breakdown:
        for candidate in smaller(question):
            tried = put(ask, generated_case(candidate, result.case.id, result.case.description))
            if tried.breakdown:
                return result
            if tried.verdict == "failed":
                question, result = candidate, tried
                break
        else:
            break
    return result
