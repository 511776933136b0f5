"""Run the library and a specification side by side: what both games' bridges share."""

from flowerrules import CHANCE, IllegalActionError, InvalidSetupError
from tests.proofs.checks import Refuted, agree, refusal, require

COMPARED = (
    "who is to act, the winners, the legal actions, and for each action tried either the next "
    "state or the clause that refuses it"
)


class Bridge:
    """Compares states, and keeps the verdicts that it has seen.

    A game's bridge adds ``game``, ``refusals``, and these translations from the library:
    ``model(state)``, ``actor(seat)``, ``candidates(state)`` as (action, its model) pairs, and
    ``facts(model)``, a value that is equal for equal models.
    """

    def __init__(self, spec):
        self.spec, self.verdicts = spec, set()

    def compare(self, state):
        """Hold one state against the specification, and return the states that follow it."""
        game, s, following = self.game, self.model(state), {}
        actor = self.to_act(s)
        agree(self.actor(game.to_act(state)), actor, state)
        agree(game.winners(state), {p for p, won in enumerate(self.spec.winners(s)) if won}, state)
        candidates = dict(self.candidates(state))
        for action, model in candidates.items():
            if after := self.try_action(state, action, self.verdict(s, actor, model)):
                agree(self.facts(self.model(after)), self.facts(self.spec.effect(s, model)), state)
                following[action] = after
        legal = game.legal_actions(state)
        agree((set(legal), len(legal)), (set(following), len(following)), state)
        # The asker is judged before the action, so a legal and a refused one stand for all.
        refused = [action for action in candidates if action not in following]
        for action in (*legal[:1], *refused[-1:]):
            for seat in (*range(state.rules.players), CHANCE, None):
                clause = self.verdict(s, self.actor(seat), candidates[action])
                if after := self.try_action(state, action, clause, seat=seat):
                    agree(after, following.get(action), state, action, seat)
        self.compare_more(state, s, candidates, following)
        return following.values()

    def verdict(self, s, asker, model):
        clause = refusal(self.spec.guards(s, asker, model))
        self.verdicts.add(clause)
        return clause

    def try_action(self, state, action, clause, **asker):
        violation = self.game.check(state, action, **asker)
        agree(violation and violation.clause.id, clause, state, action, asker)
        try:
            after, raised = self.game.apply(state, action, **asker), None
        except IllegalActionError as error:
            after, raised = None, error.clause.id
        agree(raised, clause, state, action, asker)
        return after

    def compare_whole_games(self, starts):
        """Compare every state that any play can reach from these."""
        seen = set(starts)
        waiting = list(dict.fromkeys(starts))
        while waiting:
            for state in self.compare(waiting.pop()):
                if state not in seen:
                    seen.add(state)
                    waiting.append(state)

    def require_every_verdict(self):
        missing = {None, *self.refusals} - self.verdicts
        require(not missing, f"no action was refused under {missing}")


def machine_states(name, rules, games):
    """The states of whole games that one of the library's state machines plays."""
    # Imported here so that the catalogue loads quickly, and without Hypothesis.
    from hypothesis import HealthCheck, Phase, settings
    from hypothesis.stateful import run_state_machine_as_test

    from flowerrules import testing

    states = {}

    class Recorder(getattr(testing, name)):
        game_rules, game_invariants = rules, ()

        def on_state(self, state):
            states[state] = None

    fixed = settings(
        max_examples=games,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    try:
        run_state_machine_as_test(Recorder, settings=fixed)
    except AssertionError as error:  # the machine may trip over a wrong rule before we compare
        raise Refuted(f"the state machine failed: {error}") from error
    return list(states)


def built(make, *args, **kwargs):
    """What the library makes of a set-up, or ``None`` if it refuses it."""
    try:
        return make(*args, **kwargs)
    except InvalidSetupError:
        return None
