"""Smaller versions of a question, each about a sound position."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from attrs import evolve

from flowerrules.conformance.protocol import Question
from flowerrules.core.actors import seat_or_none
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import Switch, changed_options
from flowerrules.probes import part_of, probes


def smaller(question: Question) -> Iterator[Question]:
    game, state, part = question.game, question.state, part_of(question.game)
    if question.ask == "legal":  # one action says more than a list of them
        for action in probes(state, Random(0)):
            yield evolve(question, ask="apply", action=action, seat=game.to_act(state))
    for action in part.smaller_actions(question.action):
        yield evolve(question, action=action)
    if state is None:
        return
    turned = [option for option in changed_options(state.rules) if isinstance(option, Switch)]
    plainer = [{"rules": evolve(state.rules, **{each.name: each.default})} for each in turned]
    for changes in (*part.smaller_states(state), *plainer):
        with suppress(InvalidSetupError):
            less = part.changed(state, changes)
            game.validate(less)
            seat_or_none(less.rules.players, question.seat)
            yield evolve(question, rules=less.rules, state=less)
