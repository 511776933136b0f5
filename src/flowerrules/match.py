"""A game in progress: its history, with chance resolved for you."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeAlias, TypedDict, TypeVar, Unpack, cast, overload

from attrs import evolve, field, frozen

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import CHANCE, WHOEVER, Asker, Chance, seat_or_none
from flowerrules.core.errors import IllegalActionError, InvalidSetupError
from flowerrules.core.game import A, E_co, Game
from flowerrules.core.inputs import flag, whole
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.names import player_names
from flowerrules.core.past import Past
from flowerrules.core.seeds import dice, read_seed
from flowerrules.games import game_of, inside, plain_value

E = TypeVar("E")
# A match only gives these out, so that a match of one game is also one of either game.
R_co = TypeVar("R_co", covariant=True)
S_co = TypeVar("S_co", covariant=True)
V_co = TypeVar("V_co", covariant=True)
_NO_ACTION = object()


@frozen(slots=False, getstate_setstate=True)  # built often and read little: quicker without slots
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
    auto_chance: bool


class _StartOptions(_Options, total=False):
    first: int | None


@frozen(repr=False)
class Match(Generic[R_co, S_co, V_co, A, E_co]):
    """A game in progress. It is frozen: every move gives a new match.

    Get one from :meth:`start` or :meth:`from_state`. The constructor is not public. A match
    holds every secret of its game, so show players only its views and its history.
    """

    names: tuple[str, ...]
    """The players' names, by seat."""
    seed: int | None
    """What chance is drawn from, or ``None`` with real dice. Keep it from the players."""
    game: Game[R_co, S_co, V_co, A, E_co] = field(eq=False)
    """The game's module."""
    state: S_co = field(eq=False)
    """The state now, secrets included."""
    to_act: int | Chance | None = field(eq=False)
    """A seat, or ``None`` after the end. It is ``CHANCE`` where the match waits for that."""
    _past: Past[Step[A, E_co], S_co] = field(eq=Past.identity)
    _draws: Mapping[str, int] = field(eq=False)  # how many of chance's steps were of each kind
    auto_chance: bool = True
    """If not, each of chance's steps waits for :meth:`draw`."""

    @overload
    @staticmethod
    def start(rules: kota.Rules, **options: Unpack[_StartOptions]) -> KotaMatch: ...
    @overload
    @staticmethod
    def start(rules: bella.Rules, **options: Unpack[_StartOptions]) -> BellaMatch: ...
    @staticmethod
    def start(
        rules: kota.Rules | bella.Rules,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        real_dice: bool = False,
        auto_chance: bool = True,
        first: int | None = None,
    ) -> SomeMatch:
        """Set up a new game.

        Without ``seed``, 128 bits come from the operating system. ``names`` are by default A, B,
        C and so on. With ``real_dice`` the seed draws only the set-up, and after that the match
        waits for the caller to play each roll and reveal. Without ``auto_chance`` they are drawn
        from the seed, but only when :meth:`draw` asks.

        In Bella Blümchen, ``first`` is the seat that begins (:rule:`bella.setup.first`). Left out,
        it is drawn. It changes nothing else of the set-up.
        """
        seed = read_seed(seed)
        game = game_of(rules, "the rules")
        state = game.new_game(rules, dice(seed, "setup", 0))
        if first is not None:
            state = inside(game).begun_by(state, first)
        return _begin(state, names, auto_chance)._going_on(_dice_seed(seed, real_dice, auto_chance))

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
        auto_chance: bool = True,
    ) -> SomeMatch:
        """Start at any state that agrees with the rules. The options are those of :meth:`start`."""
        seed = read_seed(seed)
        game_of(state, "the state").validate(state)
        return _begin(state, names, auto_chance)._going_on(_dice_seed(seed, real_dice, auto_chance))

    @property
    def rules(self) -> R_co:
        """The options of this game."""
        return cast(R_co, cast(Any, self.state).rules)

    @property
    def real_dice(self) -> bool:
        """Whether the match waits for the caller to play chance's actions."""
        return self.seed is None

    @property
    def seat_to_act(self) -> int | None:
        """Whose turn it is, chance's steps included. It is ``None`` only after the end."""
        return inside(self.game).whose_turn(self.state)

    @property
    def history(self) -> Sequence[Step[A, E_co]]:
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

    def view(self, seat: int | Chance | None) -> V_co:
        """What ``seat`` may know now. ``None`` is a spectator."""
        return self.game.view(self.state, seat)

    def state_at(self, index: int) -> S_co:
        """The state before ``history[index]``. With ``len(history)``, the state now."""
        return self._past.states[whole(index, "the step", most=self._past.count)]

    def play(self, action: A | str, *, seat: Asker = WHOEVER) -> Self:
        """The match after an action or its notation, and after the chance that follows it.

        ``seat`` says who asks, as in :meth:`Game.check`.
        """
        if not self.auto_chance and self.to_act is CHANCE:
            self.draw(seat=seat)  # which refuses one whose turn it is not
            seat = None  # nobody may choose what the seed decides
        if isinstance(action, str):
            if seat is not WHOEVER and seat is not CHANCE:
                seat = seat_or_none(len(self.names), seat)
            # One who may not act is refused before their text is looked at.
            if self.to_act is not None and seat in (WHOEVER, self.to_act):
                action = self.game.parse_action(self.rules, action)
        return self._going_on(self.seed, action, seat)

    def draw(self, *, seat: Asker = WHOEVER) -> Self:
        """The match after one step of chance, where it was started without ``auto_chance``.

        ``seat`` says who asks. Unless it is that seat's turn and a roll or reveal is due, this
        raises :class:`IllegalActionError`.
        """
        engine, named = inside(self.game), seat is not WHOEVER and seat is not CHANCE
        asker = seat_or_none(len(self.names), seat) if named else self.seat_to_act
        if self.auto_chance or self.seed is None:
            raise InvalidSetupError("only a match with auto_chance=False draws on request")
        if violation := engine.check_draw(self.state, asker):
            raise IllegalActionError(violation)
        kind = engine.due(self.state)
        rng = dice(self.seed, kind, self._draws.get(kind, 0))
        return self._going_on(self.seed, engine.draw(self.state, rng))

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

    def with_names(self, names: Iterable[str]) -> Self:
        """The same game, with other names for the seats."""
        return evolve(self, names=player_names(len(self.names), names))

    def _going_on(self, seed: int | None, action: Any = _NO_ACTION, seat: Asker = WHOEVER) -> Self:
        """The match after ``action``, if one is given, and then whatever chance is due.

        The nth draw of a kind depends on the seed and n alone, so no undo wins another roll.
        """
        engine, state, draws = inside(self.game), self.state, self._draws
        actor: Any = self.to_act
        steps: tuple[Step[A, E_co], ...] = ()
        states: tuple[S_co, ...] = ()
        room = MAX_STEPS - self._past.count
        if action is not _NO_ACTION:
            if actor is CHANCE:
                kind = engine.due(state)
                draws = {**draws, kind: draws.get(kind, 0) + 1}
            state, events, next_actor = engine.step(state, action, seat)
            if not room:
                raise InvalidSetupError(f"the match has stopped: the limit is {MAX_STEPS:,} steps")
            steps, states, actor = (Step(actor, action, events),), (state,), next_actor
        while actor is CHANCE and seed is not None and self.auto_chance and len(steps) < room:
            kind = engine.due(state)
            number = draws.get(kind, 0)
            draws = {**draws, kind: number + 1}
            action = engine.draw(state, dice(seed, kind, number))
            state, events, actor = engine.step(state, action, WHOEVER)
            steps, states = (*steps, Step(CHANCE, action, events)), (*states, state)
        past = self._past.plus(steps, states)
        return type(self)(self.names, seed, self.game, state, actor, past, draws, self.auto_chance)

    def __reduce__(self) -> tuple[object, ...]:
        actions = tuple(step.action for step in self.history)
        waits = () if self.auto_chance else (False,)
        return _restore, (self.state_at(0), self.names, self.seed, actions, *waits)

    def __repr__(self) -> str:
        return f"<Match of {self.game.NAME}: {', '.join(self.names)}; {self._past.count} steps>"


KotaMatch: TypeAlias = Match[kota.Rules, kota.State, kota.View, kota.Action, kota.Event]
BellaMatch: TypeAlias = Match[bella.Rules, bella.State, bella.View, bella.Action, bella.Event]
AnyMatch: TypeAlias = Match[
    kota.Rules | bella.Rules,
    kota.State | bella.State,
    kota.View | bella.View,
    Any,  # an action fits only its own game, which the match checks
    kota.Event | bella.Event,
]
SomeMatch: TypeAlias = Match[Any, Any, Any, Any, Any]  # whose game the type checker is not told


def _dice_seed(seed: int, real_dice: bool, auto_chance: bool) -> int | None:
    if flag(real_dice, "real_dice") and not auto_chance:
        raise InvalidSetupError("auto_chance=False draws from a seed, so it excludes real_dice")
    return None if real_dice else seed


def _begin(state: Any, names: Iterable[str] | None, auto_chance: bool) -> SomeMatch:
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
        auto_chance=flag(auto_chance, "auto_chance"),
    )


def _restore(
    start: object, names: tuple[str, ...], seed: int | None, actions: Any, auto_chance: bool = True
) -> SomeMatch:
    """Rebuild a pickled match. Pickles name this function, so it must stay."""
    match = _begin(start, names, auto_chance)
    for action in actions:
        match = match._going_on(None, action)
    return match._going_on(seed)
