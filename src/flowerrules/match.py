"""A game in progress: its history, with chance resolved for you."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeAlias, TypedDict, TypeVar, Unpack, cast, overload

from attrs import evolve, field, frozen

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import CHANCE, WHOEVER, Asker, Chance, seat_or_none
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import A, Game, R, S, V
from flowerrules.core.inputs import flag, whole
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.names import player_names
from flowerrules.core.past import Past
from flowerrules.core.seeds import dice, generator, read_seed
from flowerrules.games import game_of, inside, plain_value

E = TypeVar("E")
_NO_ACTION = object()


@frozen
class Step(Generic[A, E]):
    """One entry of a match's history. All of it is public."""

    actor: int | Chance
    """Who acted."""
    action: A = field(eq=plain_value)
    """What they did."""
    events: tuple[E, ...]
    """What that brought about."""


class _Options(TypedDict, total=False):
    seed: int | None
    names: Iterable[str] | None
    real_dice: bool


@frozen(repr=False, slots=False)  # one is built for each move, and that is quicker without slots
class Match(Generic[R, S, V, A, E]):
    """A game in progress. It is frozen: every move gives a new match.

    Get one from :meth:`start` or :meth:`from_state`. The constructor is not public. A match
    holds every secret of its game, so show players only its views and its history.
    """

    names: tuple[str, ...]
    """The players' names, by seat."""
    seed: int | None
    """What chance is drawn from, or ``None`` with real dice. Keep it from the players."""
    game: Game[R, S, V, A, E] = field(eq=False)
    """The game's module."""
    state: S = field(eq=False)
    """The state now, secrets included."""
    to_act: int | Chance | None = field(eq=False)
    """A seat, or ``None`` after the end. With real dice it may be ``CHANCE``."""
    _past: Past[Step[A, E], S] = field(eq=Past.identity)
    _draws: Mapping[str, int] = field(eq=False)  # how many of chance's steps were of each kind

    @overload
    @staticmethod
    def start(rules: kota.Rules, **options: Unpack[_Options]) -> KotaMatch: ...
    @overload
    @staticmethod
    def start(rules: bella.Rules, **options: Unpack[_Options]) -> BellaMatch: ...
    @staticmethod
    def start(
        rules: kota.Rules | bella.Rules,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        real_dice: bool = False,
    ) -> AnyMatch:
        """Set up a new game.

        Without ``seed``, 128 bits come from the operating system. ``names`` are by default A, B,
        C and so on. With ``real_dice`` the seed draws only the set-up, and after that the match
        waits for the caller to play each roll and reveal.
        """
        seed = read_seed(seed)
        state = game_of(rules, "the rules").new_game(rules, generator(seed, "setup", 0))
        return _begin(state, names)._going_on(None if flag(real_dice, "real_dice") else seed)

    @overload
    @staticmethod
    def from_state(state: kota.State, **options: Unpack[_Options]) -> KotaMatch: ...
    @overload
    @staticmethod
    def from_state(state: bella.State, **options: Unpack[_Options]) -> BellaMatch: ...
    @staticmethod
    def from_state(
        state: kota.State | bella.State,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        real_dice: bool = False,
    ) -> AnyMatch:
        """Start at any state that agrees with the rules. The options are those of :meth:`start`."""
        seed = read_seed(seed)
        game_of(state, "the state").validate(state)
        return _begin(state, names)._going_on(None if flag(real_dice, "real_dice") else seed)

    @property
    def rules(self) -> R:
        """The options of this game."""
        return cast(R, cast(Any, self.state).rules)

    @property
    def real_dice(self) -> bool:
        """Whether the match waits for the caller to play chance's actions."""
        return self.seed is None

    @property
    def history(self) -> Sequence[Step[A, E]]:
        """Every step so far, chance's too."""
        return self._past.steps

    @property
    def legal_actions(self) -> tuple[A, ...]:
        """What the rules allow whoever is to act."""
        return self.game.legal_actions(self.state)

    @property
    def winners(self) -> frozenset[int]:
        """The winning seats. Empty until the game is over."""
        return self.game.winners(self.state)

    @property
    def places(self) -> tuple[int | None, ...]:
        """By seat: 1 for the best, or ``None`` where no place is decided."""
        return self.game.places(self.state)

    def view(self, seat: int | Chance | None) -> V:
        """What ``seat`` may know now. ``None`` is a spectator."""
        return self.game.view(self.state, seat)

    def state_at(self, index: int) -> S:
        """The state before ``history[index]``. With ``len(history)``, the state now."""
        return self._past.states[whole(index, "the step", most=self._past.count)]

    def play(self, action: A | str, *, seat: Asker = WHOEVER) -> Self:
        """The match after an action or its notation, and after the chance that follows it.

        ``seat`` says who asks, as in :meth:`Game.check`.
        """
        if isinstance(action, str):
            if seat is not WHOEVER and seat is not CHANCE:
                seat = seat_or_none(len(self.names), seat)
            # One who may not act is refused before their text is looked at.
            if self.to_act is not None and seat in (WHOEVER, self.to_act):
                action = self.game.parse_action(self.rules, action)
        return self._going_on(self.seed, action, seat)

    def undo(self) -> Self:
        """Take back the last seat's action and the chance after it; with real dice, one step.

        Raises :class:`InvalidSetupError` if there is nothing to take back.
        """
        draws = dict(self._draws)
        for index in reversed(range(self._past.count)):
            state, actor = self.state_at(index), self.history[index].actor
            if actor is CHANCE:
                draws[inside(self.game).due(state)] -= 1
            if self.real_dice or actor is not CHANCE:
                past = self._past.first(index)
                return evolve(self, state=state, to_act=actor, past=past, draws=draws)
        raise InvalidSetupError("there is no move to undo")

    def with_seed(self, seed: int | None) -> Self:
        """Hand chance back to the match, to be drawn from ``seed`` (``None``: a fresh one)."""
        return self._going_on(read_seed(seed))

    def _going_on(self, seed: int | None, action: Any = _NO_ACTION, seat: Asker = WHOEVER) -> Self:
        """The match after ``action``, if one is given, and then whatever chance is due.

        The nth draw of a kind depends on the seed and n alone, so no undo wins another roll.
        """
        engine, state, draws = inside(self.game), self.state, self._draws
        actor: Any = self.to_act
        steps: tuple[Step[A, E], ...] = ()
        states: tuple[S, ...] = ()
        room = MAX_STEPS - self._past.count
        if action is not _NO_ACTION:
            if actor is CHANCE:
                kind = engine.due(state)
                draws = {**draws, kind: draws.get(kind, 0) + 1}
            state, events, next_actor = engine.step(state, action, seat)
            if not room:
                raise InvalidSetupError(f"the match has stopped: the limit is {MAX_STEPS:,} steps")
            steps, states, actor = (Step(actor, action, events),), (state,), next_actor
        while actor is CHANCE and seed is not None and len(steps) < room:
            kind = engine.due(state)
            number = draws.get(kind, 0)
            draws = {**draws, kind: number + 1}
            action = engine.draw(state, dice(seed, kind, number))
            state, events, actor = engine.step(state, action, WHOEVER)
            steps, states = (*steps, Step(CHANCE, action, events)), (*states, state)
        past = self._past.plus(steps, states)
        return type(self)(self.names, seed, self.game, state, actor, past, draws)

    def __reduce__(self) -> tuple[object, ...]:
        actions = tuple(step.action for step in self.history)
        return _restore, (self.state_at(0), self.names, self.seed, actions)

    def __repr__(self) -> str:
        return f"<Match of {self.game.NAME}: {', '.join(self.names)}; {self._past.count} steps>"


KotaMatch: TypeAlias = Match[kota.Rules, kota.State, kota.View, kota.Action, kota.Event]
BellaMatch: TypeAlias = Match[bella.Rules, bella.State, bella.View, bella.Action, bella.Event]
AnyMatch: TypeAlias = Match[Any, Any, Any, Any, Any]


def _begin(state: Any, names: Iterable[str] | None) -> AnyMatch:
    """A match with no steps yet and no seed, at a state that is known to be sound."""
    game = game_of(state)
    return Match(
        names=player_names(state.rules.players, names),
        seed=None,
        game=game,
        state=state,
        to_act=game.to_act(state),
        past=Past.at(state),
        draws={},
    )


def _restore(start: object, names: tuple[str, ...], seed: int | None, actions: Any) -> AnyMatch:
    """Rebuild a pickled match. Pickles name this function, so it must stay."""
    match = _begin(start, names)
    for action in actions:
        match = match._going_on(None, action)
    return match._going_on(seed)
