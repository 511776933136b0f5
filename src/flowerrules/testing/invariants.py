"""What an invariant is, and those that hold in both games."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from inspect import getdoc, signature
from random import Random
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, cast

from attrs import define, field, frozen

from flowerrules._games import Action, Event, Rules, State, View, clause
from flowerrules.core.actors import CHANCE, WHOEVER, Asker, Chance
from flowerrules.core.citations import Clause
from flowerrules.core.draws import pick
from flowerrules.core.errors import IllegalActionError, InvalidSetupError
from flowerrules.core.game import A, Game, R, S, V

E = TypeVar("E")
S_contra = TypeVar("S_contra", contravariant=True)


@define
class Run(Generic[R, S, V, A, E]):
    """A game under test, just after its latest step."""

    game: Game[R, S, V, A, E]
    rng: Random
    state: S
    before: S
    action: A  # the latest one; it is None until the first step
    steps: int = 0
    snapshot: bytes = b""  # `before`, pickled before the step was applied
    probes: Sequence[A] = ()  # actions to try in `state`, both legal and illegal


EitherRun: TypeAlias = Run[Rules, State, View, Action, Event]
# A test takes a Run, and says whether its invariant holds.
Test: TypeAlias = Callable[[Any], bool]
# A claim is a user's own test. It takes (state) or (before, action, after).
Claim: TypeAlias = Callable[..., object]


@frozen
class Invariant:
    """Something that the state machines check throughout a game."""

    name: str
    """Such as ``cards-conserved``."""
    statement: str
    """What must hold, in words."""
    clauses: tuple[Clause, ...]
    """The clauses that it follows from."""
    _test: Test = field(repr=False)
    _needs_step: bool = field(repr=False)


def invariant(*clause_ids: str, needs_step: bool = False) -> Callable[[Test], Invariant]:
    """A decorator that turns a test into an invariant, with the test's name and docstring."""

    def make(test: Test) -> Invariant:
        name = test.__name__.replace("_", "-")
        statement = " ".join((getdoc(test) or "").split())
        return Invariant(name, statement, tuple(map(clause, clause_ids)), test, needs_step)

    return make


def as_invariant(claim: Invariant | Claim) -> Invariant:
    """A claim as an invariant of the same name. An invariant stays as it is."""
    if isinstance(claim, Invariant):
        return claim
    name = getattr(claim, "__name__", repr(claim))
    parameters = len(signature(claim).parameters) if callable(claim) else 0
    if parameters not in (1, 3):
        raise InvalidSetupError(f"the claim {name} must take (state) or (before, action, after)")
    needs_step = parameters == 3

    def test(run: EitherRun) -> bool:
        return bool(claim(run.before, run.action, run.state) if needs_step else claim(run.state))

    statement = " ".join((getdoc(claim) or "It must return a true value.").split())
    return Invariant(name, statement, (), test, needs_step)


def _askers(run: EitherRun) -> Iterator[int | Chance | None]:
    """Whoever is to act, a spectator, and two random seats. Every seat would be too slow."""
    seats = range(run.state.rules.players)
    yield from (run.game.to_act(run.state), None, pick(seats, run.rng), pick(seats, run.rng))


class Oracle(Protocol[S_contra, A]):
    """A second implementation of what is legal in a game, to be compared with the rules."""

    def actor(self, state: S_contra) -> int | Chance | None: ...

    def candidates(self, state: S_contra) -> Iterator[A]:
        """Actions that include all the legal ones, and may include others."""

    def allows(self, state: S_contra, action: A) -> bool: ...


def agrees_with(oracle: Oracle[S, A], run: Run[R, S, V, A, E]) -> bool:
    """Whether the game lists and accepts just what ``oracle`` allows, and only from its actor."""
    tried = dict.fromkeys([*oracle.candidates(run.state), *run.probes])
    allowed = [action for action in tried if oracle.allows(run.state, action)]
    if set(run.game.legal_actions(run.state)) != set(allowed):
        return False
    if [action for action in tried if run.game.check(run.state, action) is None] != allowed:
        return False
    # Applying every action from every seat would be slow. So one probe is applied without naming
    # a seat, and one other action, a legal one if there is any, is applied from every seat.
    action_for_all = pick(allowed or run.probes, run.rng)
    probe = pick(run.probes, run.rng)
    if not _is_judged_correctly(run, probe, WHOEVER, is_legal=probe in allowed):
        return False
    rightful_askers = (WHOEVER, oracle.actor(run.state))
    askers: list[Asker] = [WHOEVER, CHANCE, None, *range(cast(State, run.state).rules.players)]
    for asker in askers:
        is_legal = action_for_all in allowed and asker in rightful_askers
        if not _is_judged_correctly(run, action_for_all, asker, is_legal=is_legal):
            return False
    return True


def _is_judged_correctly(run: Run[R, S, V, A, E], action: A, seat: Asker, is_legal: bool) -> bool:
    """Whether ``check`` and ``apply`` both accept a legal action, or both refuse an illegal one."""
    check_accepts = run.game.check(run.state, action, seat=seat) is None
    try:
        run.game.apply(run.state, action, seat=seat)
    except IllegalActionError:
        apply_accepts = False
    else:
        apply_accepts = True
    return check_accepts == apply_accepts == is_legal


@invariant("kota.trick.follow", "bella.turn.steps")
def legal_is_what_check_accepts(run: EitherRun) -> bool:
    """``legal_actions`` lists exactly the actions that ``check`` accepts, each once."""
    legal = run.game.legal_actions(run.state)
    accepted = {a for a in (*run.probes, *legal) if run.game.check(run.state, a) is None}
    return len(legal) == len(accepted) and set(legal) == accepted


@invariant("kota.turn.order", "bella.turn.order")
def view_check_agrees(run: EitherRun) -> bool:
    """A view's ``check`` and ``legal_actions`` answer as the state's do for that seat."""
    game, state = run.game, run.state
    legal = game.legal_actions(state)
    tried = [*legal[:1], *(pick(run.probes, run.rng) for _ in range(3))]
    for asker in _askers(run):
        seat = None if asker is CHANCE else asker  # chance sees what a spectator sees
        seen = game.view(state, asker)
        if seen.legal_actions != (legal if seat == game.to_act(state) else ()):
            return False
        check = cast(Callable[[Action], object], seen.check)
        if any(check(action) != game.check(state, action, seat=seat) for action in tried):
            return False
    return True


@invariant("kota.hand.order", "bella.turn.steps", needs_step=True)
def apply_is_pure(run: EitherRun) -> bool:
    """``apply`` changes nothing in place, and gives the same state when it is called again."""
    untouched = pickle.loads(run.snapshot)
    return bool(run.before == untouched and run.game.apply(untouched, run.action) == run.state)


@invariant("kota.view.public", "bella.view.public")
def sample_has_the_view(run: EitherRun) -> bool:
    """A state sampled from a view is a sound state with that very view."""
    seen = run.game.view(run.state, pick(list(_askers(run)), run.rng))
    sampled = run.game.sample_state(seen, run.rng)
    run.game.validate(sampled)
    return bool(run.game.view(sampled, seen.seat) == seen)


@invariant("kota.view.public", "bella.view.public", needs_step=True)
def follow_keeps_up(run: EitherRun) -> bool:
    """``follow`` takes each seat's view, and a spectator's, to its view of the next state."""
    game = run.game
    if not hasattr(game, "follow"):  # an engine under test need not offer it
        return True
    seats = (None, *range(run.state.rules.players))
    return all(
        game.follow(game.view(run.before, seat), run.action) == game.view(run.state, seat)
        for seat in seats
    )


@invariant("kota.set.from-hand", "bella.turn.steps")
def notation_round_trips(run: EitherRun) -> bool:
    """Any action, legal or not, reads back from its notation as itself."""
    game, rules = run.game, run.state.rules
    tried = [pick(run.probes, run.rng), *game.legal_actions(run.state)[:3]]
    return all(game.parse_action(rules, game.format_action(rules, a)) == a for a in tried)
