"""A game in progress: its history, with chance resolved for you."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeAlias, TypeVar, cast, overload

from attrs import evolve, field, frozen

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import CHANCE, WHOEVER, Asker, Chance, seat_or_none
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import A, Game, R, S, V
from flowerrules.core.inputs import flag, whole
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.log import Log
from flowerrules.core.names import player_names
from flowerrules.core.seeds import generator, read_seed
from flowerrules.games import game_of, plain_value

E = TypeVar("E")


@frozen
class Step(Generic[A, E]):
    """One entry of a match's history. All of it is public."""

    actor: int | Chance
    """Who acted."""
    action: A = field(eq=plain_value)
    """What they did."""
    events: tuple[E, ...]
    """What that brought about."""


@frozen
class _Moment(Generic[S]):
    state: S
    draws: dict[str, int]  # how many of each kind of chance action came before; never changed


@frozen(repr=False)
class Match(Generic[R, S, V, A, E]):
    """A game in progress. It is frozen: every move gives a new match.

    Get one from :meth:`start` or :meth:`from_state`. The constructor is not public. A match
    holds every secret of its game, so show players only its views and its history.
    """

    names: tuple[str, ...]
    """The players' names, by seat."""
    seed: int | None
    """What chance is drawn from, or ``None`` with real dice. Keep it from the players."""
    _start: S
    _steps: Log[Step[A, E]]
    _moments: Log[_Moment[S]] = field(eq=False)  # before each step, and now

    @overload
    @staticmethod
    def start(
        rules: kota.Rules,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        real_dice: bool = False,
    ) -> KotaMatch: ...
    @overload
    @staticmethod
    def start(
        rules: bella.Rules,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        real_dice: bool = False,
    ) -> BellaMatch: ...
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
        return begin(state, names, None if flag(real_dice, "real_dice") else seed)._settled()

    @overload
    @staticmethod
    def from_state(
        state: kota.State,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        real_dice: bool = False,
    ) -> KotaMatch: ...
    @overload
    @staticmethod
    def from_state(
        state: bella.State,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        real_dice: bool = False,
    ) -> BellaMatch: ...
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
        return begin(state, names, None if flag(real_dice, "real_dice") else seed)._settled()

    @property
    def game(self) -> Game[R, S, V, A, E]:
        """The game's module."""
        return game_of(self._start)

    @property
    def rules(self) -> R:
        """The options of this game."""
        start: Any = self._start
        rules: R = start.rules
        return rules

    @property
    def real_dice(self) -> bool:
        """Whether the match waits for the caller to play chance's actions."""
        return self.seed is None

    @property
    def state(self) -> S:
        """The state now, secrets included."""
        return self._moments[-1].state

    @property
    def history(self) -> Sequence[Step[A, E]]:
        """Every step so far, chance's too."""
        return self._steps

    @property
    def to_act(self) -> int | Chance | None:
        """A seat, or ``None`` after the end. With real dice it may be ``CHANCE``."""
        return self.game.to_act(self.state)

    @property
    def legal_actions(self) -> tuple[A, ...]:
        """What the rules allow whoever is to act."""
        return self.game.legal_actions(self.state)

    @property
    def winners(self) -> frozenset[int]:
        """The winning seats. Empty until the game is over."""
        return self.game.winners(self.state)

    def view(self, seat: int | Chance | None) -> V:
        """What ``seat`` may know now. ``None`` is a spectator."""
        return self.game.view(self.state, seat)

    def state_at(self, index: int) -> S:
        """The state before ``history[index]``. With ``len(history)``, the state now."""
        return self._moments[whole(index, "the step", most=len(self._steps))].state

    def play(self, action: A | str, *, seat: Asker = WHOEVER) -> Self:
        """The match after an action or its notation, and after the chance that follows it.

        ``seat`` says who asks, as in :meth:`Game.check`.
        """
        # One who may not act is refused before their text is looked at.
        if seat is not WHOEVER and seat is not CHANCE:
            seat = seat_or_none(len(self.names), seat)
        may_act = self.to_act is not None and seat in (WHOEVER, self.to_act)
        if isinstance(action, str) and may_act:
            action = self.game.parse_action(self.rules, action)
        return self._after(cast(A, action), seat)._settled()

    def undo(self) -> Self:
        """Take back the last seat's action and the chance after it; with real dice, one step.

        Raises :class:`InvalidSetupError` if there is nothing to take back.
        """
        for index in reversed(range(len(self._steps))):
            if self.real_dice or self._steps[index].actor is not CHANCE:
                steps, moments = self._steps.first(index), self._moments.first(index + 1)
                return evolve(self, steps=steps, moments=moments)
        raise InvalidSetupError("there is no move to undo")

    def with_seed(self, seed: int | None) -> Self:
        """Hand chance back to the match, to be drawn from ``seed`` (``None``: a fresh one)."""
        return evolve(self, seed=read_seed(seed))._settled()

    def _after(self, action: A, seat: Asker = WHOEVER) -> Self:
        """The match after exactly one step."""
        game, now = self.game, self._moments[-1]
        actor, state = game.to_act(now.state), game.apply(now.state, action, seat=seat)
        assert actor is not None  # for the type checker: apply() refuses a finished game
        if len(self._steps) >= MAX_STEPS:
            raise InvalidSetupError(f"the match has stopped: the limit is {MAX_STEPS:,} steps")
        draws = now.draws
        if actor is CHANCE:
            draws = draws | {_kind(action): draws.get(_kind(action), 0) + 1}
        steps = self._steps.plus(Step(actor, action, game.events(now.state, action)))
        moments = self._moments.plus(_Moment(state, draws))
        return type(self)(self.names, self.seed, self._start, steps, moments)

    def _settled(self) -> Self:
        """The match after whatever chance is due.

        The nth draw of a kind depends on the seed and n alone, so no undo wins another roll.
        """
        match = self
        while self.seed is not None and match.to_act is CHANCE and len(match._steps) < MAX_STEPS:
            kind = _kind(match.legal_actions[0])
            rng = generator(self.seed, kind, match._moments[-1].draws.get(kind, 0))
            match = match._after(match.game.sample_chance(match.state, rng))
        return match

    def __reduce__(self) -> tuple[object, ...]:
        actions = tuple(step.action for step in self._steps)
        return _restore, (self._start, self.names, self.seed, actions)

    def __repr__(self) -> str:
        return f"<Match of {self.game.NAME}: {', '.join(self.names)}; {len(self._steps)} steps>"


KotaMatch: TypeAlias = Match[kota.Rules, kota.State, kota.View, kota.Action, kota.Event]
BellaMatch: TypeAlias = Match[bella.Rules, bella.State, bella.View, bella.Action, bella.Event]
AnyMatch: TypeAlias = Match[Any, Any, Any, Any, Any]


def begin(state: Any, names: Iterable[str] | None, seed: int | None) -> AnyMatch:
    """A match with no steps yet, at a state that is known to be sound."""
    moments = Log(rest=(_Moment(state, {}),))
    return Match(player_names(state.rules.players, names), seed, state, Log(), moments)


def _restore(start: object, names: tuple[str, ...], seed: int | None, actions: Any) -> AnyMatch:
    """Rebuild a pickled match. Pickles name this function, so it must stay."""
    match = begin(start, names, seed)
    for action in actions:
        match = match._after(action)
    return match


def _kind(action: object) -> str:
    return type(plain_value(action)).__name__.lower()
