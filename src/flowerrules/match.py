"""A game in progress: its history, with chance resolved for you."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from hashlib import sha256
from typing import Any, Final, Generic, Self, TypeAlias, TypedDict, TypeVar, Unpack, cast, overload

from attrs import evolve, field, frozen

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, Event, Rules, State, View, game_of
from flowerrules.bella_bluemchen.choices import sample_chance
from flowerrules.bella_bluemchen.refusals import CHANCE_TO_ACT
from flowerrules.bella_bluemchen.turn import check_draw
from flowerrules.core.actors import CHANCE, WHOEVER, Asker, Chance, seat_at, seat_or_none
from flowerrules.core.arguments import require_bool, require_int
from flowerrules.core.errors import IllegalActionError, InvalidSetupError, StaleMoveError
from flowerrules.core.game import A, E_co, Game
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.log import Log
from flowerrules.core.seeds import quick_generator, read_seed
from flowerrules.core.text.names import player_names

E = TypeVar("E")
# Covariant, so that a KotaMatch or a BellaMatch is accepted where a match of either game is.
R_co = TypeVar("R_co", covariant=True)
S_co = TypeVar("S_co", covariant=True)
V_co = TypeVar("V_co", covariant=True)


class AnyMoment(Enum):
    """The type of the default of ``moment=``, which skips the check for a stale move.

    The default is not ``None``, because a server may pass ``None`` for a request that has no
    moment. Such a request must be refused as stale.
    """

    ANY_MOMENT = "any moment"

    def __repr__(self) -> str:
        return f"<{self.value}>"


ANY_MOMENT: Final = AnyMoment.ANY_MOMENT


@frozen(slots=False, getstate_setstate=True)  # built often and read little: quicker without slots
class Step(Generic[A, E]):
    """One entry of a match's history. All of it is public."""

    actor: int | Chance
    """Who acted."""
    action: A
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
    """The seed of the rolls and reveals, or ``None`` with real dice. Keep it from the players."""
    game: Game[R_co, S_co, V_co, A, E_co] = field(eq=False)
    """The game's module."""
    state: S_co = field(eq=False)
    """The state now, secrets included."""
    to_act: int | Chance | None = field(eq=False)
    """A seat, ``CHANCE`` if the match waits for a roll or a reveal, or ``None`` after the end."""
    _steps: Log[Step[A, E_co]]
    # The state at the start, and the state after each step. The first state and the steps
    # determine the others, so ``==`` compares only the first.
    _states: Log[S_co] = field(eq=lambda states: states[0])
    # The number of chance's steps so far, under the keys "roll" and "reveal".
    _draws: Mapping[str, int] = field(eq=False)
    auto_chance: bool = True
    """Whether the match takes chance's steps itself. If not, each waits for :meth:`draw`."""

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
        waits for the caller to play each roll and reveal. With ``auto_chance=False``, each roll and
        reveal is drawn from the seed, but only when you call :meth:`draw`.

        In Bella Blümchen, ``first`` is the seat that begins (:rule:`bella.setup.first`). Left out,
        it is drawn. It changes nothing else of the set-up.
        """
        seed = read_seed(seed)
        state = game_of(rules, "the rules").new_game(rules, quick_generator(seed, "setup", 0))
        if first is not None:
            state = _with_first_player(state, first)
        match = _new_match(state, names, auto_chance)
        return match._advance(seed=_seed_to_keep(seed, real_dice, auto_chance))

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
        match = _new_match(state, names, auto_chance)
        return match._advance(seed=_seed_to_keep(seed, real_dice, auto_chance))

    @property
    def rules(self) -> R_co:
        """The options of this game."""
        return cast(R_co, cast(State, self.state).rules)

    @property
    def real_dice(self) -> bool:
        """Whether the match waits for the caller to play chance's actions."""
        return self.seed is None

    @property
    def seat_to_act(self) -> int | None:
        """The seat whose turn it is, even while chance is to act. ``None`` only after the end."""
        if self.to_act is CHANCE:
            return cast(bella.State, self.state).turn
        return self.to_act

    @property
    def history(self) -> Sequence[Step[A, E_co]]:
        """Every step so far, including the rolls and reveals."""
        return self._steps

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

    @property
    def moment(self) -> str:
        """A short token that identifies this point in this match, for detecting stale moves.

        Send the token to a player with the view, have it sent back with the move, and pass it to
        :meth:`play`. It is a hash of the seed and the public history, and reveals no secret.
        Matches with real dice have no seed, so the token depends on the history alone.
        """
        # The deal is left out, or a player could find it by hashing each possible deal.
        first_actor = self.game.to_act(self._states[0])
        actions = [self.game.format_action(self.rules, step.action) for step in self._steps]
        description = repr((self.seed, str(first_actor), actions))
        return sha256(description.encode()).hexdigest()[:16]

    def view(self, seat: int | Chance | None) -> V_co:
        """What ``seat`` may know now. ``None`` is a spectator."""
        return self.game.view(self.state, seat)

    def state_at(self, index: int) -> S_co:
        """The state before ``history[index]``. With ``len(history)``, the state now."""
        return self._states[require_int(index, "the step", most=len(self._steps))]

    def play(
        self, action: A | str, *, seat: Asker = WHOEVER, moment: str | AnyMoment = ANY_MOMENT
    ) -> Self:
        """The match after an action or its notation, and after the chance that follows it.

        ``seat`` says who asks, as in :meth:`Game.check`. If a ``moment`` is given and is not
        :attr:`moment`, this raises :class:`StaleMoveError`.
        """
        if moment is not ANY_MOMENT:
            self._require_moment(moment)
        if not self.auto_chance and self.to_act is CHANCE:
            # A roll or a reveal is due, and only ``draw`` may make it, so every action is refused.
            # An asker who may not draw either gets the refusal that ``draw`` would give.
            state = self._require_turn_to_draw(seat)
            raise IllegalActionError(CHANCE_TO_ACT(expected=state.step.value))
        if isinstance(action, str):
            if seat is not WHOEVER and seat is not CHANCE:
                seat = seat_or_none(len(self.names), seat)
            # If the asker may not act, the text is left unparsed. ``_advance`` then refuses the
            # asker for being out of turn, before it looks at the action.
            if self.to_act is not None and seat in (WHOEVER, self.to_act):
                action = self.game.parse_action(self.rules, action)
        return self._advance(self.seed, (action,), seat)

    def draw(self, *, seat: Asker = WHOEVER, moment: str | AnyMoment = ANY_MOMENT) -> Self:
        """The match after one step of chance, if it was started with ``auto_chance=False``.

        ``seat`` says who asks. Unless it is that seat's turn and a roll or reveal is due, this
        raises :class:`IllegalActionError`. ``moment`` is as in :meth:`play`.

        Raises :class:`InvalidSetupError` if ``auto_chance`` is true, or the game is Kota Bunga.
        """
        if moment is not ANY_MOMENT:
            self._require_moment(moment)
        state = self._require_turn_to_draw(seat)
        earlier_draws = self._draws.get(state.step, 0)
        seed = cast(int, self.seed)  # a match without a seed was refused above
        rng = quick_generator(seed, state.step, earlier_draws)
        return self._advance(self.seed, (sample_chance(state, rng),))

    def _require_moment(self, moment: object) -> None:
        if moment != self.moment:
            raise StaleMoveError("the game has moved on since that move was chosen")

    def _require_turn_to_draw(self, seat: Asker) -> bella.State:
        """Raise unless ``seat`` may call :meth:`draw` now, and return the current state."""
        if seat is WHOEVER or seat is CHANCE:
            asker = self.seat_to_act
        else:
            asker = seat_or_none(len(self.names), seat)
        if self.auto_chance or self.seed is None:
            raise InvalidSetupError("only a match with auto_chance=False draws on request")
        if not isinstance(self.state, bella.State):
            raise InvalidSetupError(
                "there is nothing to draw: in Kota Bunga chance is never to act"
            )
        if violation := check_draw(self.state, asker):
            raise IllegalActionError(violation)
        return self.state

    def undo(self) -> Self:
        """Take back the latest action by a seat, and any rolls and reveals that followed it.

        With real dice it takes back one step, whether a seat's or chance's.
        Raises :class:`InvalidSetupError` if there is nothing to take back.
        """
        draws = dict(self._draws)
        for index in reversed(range(len(self._steps))):
            state = self._states[index]
            actor = self._steps[index].actor
            if actor is CHANCE:
                draws[cast(bella.State, state).step] -= 1
            if self.real_dice or actor is not CHANCE:
                steps = self._steps.first(index)
                states = self._states.first(index + 1)
                return evolve(
                    self, state=state, to_act=actor, steps=steps, states=states, draws=draws
                )
        raise InvalidSetupError("there is no move to undo")

    def with_seed(self, seed: int | None) -> Self:
        """The same game, with its remaining rolls and reveals drawn from ``seed``.

        ``None`` takes a fresh seed. A match with real dice stops waiting for the caller's rolls.
        """
        return self._advance(seed=read_seed(seed))

    def with_names(self, names: Iterable[str]) -> Self:
        """The same game, with other names for the seats."""
        return evolve(self, names=player_names(len(self.names), names))

    def _advance(
        self, seed: int | None, given: tuple[object, ...] = (), seat: Asker = WHOEVER
    ) -> Self:
        """The match after the action in ``given``, if any, and the rolls and reveals then due.

        ``given`` is ``(action,)`` or ``()``. ``None`` can't stand for "no action", because a caller
        may pass ``None`` as an action, and that must be refused.

        ``seed`` becomes the match's seed. Each roll or reveal is drawn with a generator that
        depends only on the seed, the kind of step and how many of that kind came before. So undoing
        a roll and making it again gives the same face.
        """
        # Untyped, since each cast would cost a call, and this is where a match spends its time.
        game: Any = self.game
        state: Any = self.state
        actor: Any = self.to_act
        new_steps: tuple[Step[Any, Any], ...] = ()
        new_states: tuple[S_co, ...] = ()
        draws = self._draws
        steps_allowed = MAX_STEPS - len(self._steps)
        may_draw = seed is not None and self.auto_chance
        # Each round takes one step: first the given action, and then each roll or reveal.
        while given or (actor is CHANCE and may_draw and len(new_steps) < steps_allowed):
            if actor is CHANCE:
                # A given roll or reveal is counted too, so that a replayed match goes on to draw
                # what the original would have drawn.
                kind = state.step
                earlier_draws = draws.get(kind, 0)
                draws = {**draws, kind: earlier_draws + 1}
            if given:
                action = given[0]
                given = ()
            else:  # chance is to act and there is a seed; ``or 0`` is for the type checker
                action = sample_chance(state, quick_generator(seed or 0, kind, earlier_draws))
            state, events, next_actor = game.step(state, action, seat)
            # Only a given action can exceed the limit, because the loop stops drawing at the limit.
            # This is checked after the rules, so that an illegal action gets its own refusal.
            if steps_allowed == 0:
                raise InvalidSetupError(f"the match has stopped: the limit is {MAX_STEPS:,} steps")
            new_steps += (Step(actor, action, events),)
            new_states += (state,)
            actor = next_actor
            seat = WHOEVER  # the caller's seat asked only for the given action
        steps = self._steps.plus(new_steps)
        states = self._states.plus(new_states)
        return type(self)(
            self.names, seed, game, state, actor, steps, states, draws, self.auto_chance
        )

    def __reduce__(self) -> tuple[object, ...]:
        actions = tuple(step.action for step in self.history)
        return _restore, (self.state_at(0), self.names, self.seed, actions, self.auto_chance)

    def __repr__(self) -> str:
        return f"<Match of {self.game.NAME}: {', '.join(self.names)}; {len(self._steps)} steps>"


KotaMatch: TypeAlias = Match[kota.Rules, kota.State, kota.View, kota.Action, kota.Event]
BellaMatch: TypeAlias = Match[bella.Rules, bella.State, bella.View, bella.Action, bella.Event]

# The next three aliases all mean a match of either game. They differ in how much is type-checked.

# AnyMatch is public. Its actions are untyped, so that a KotaMatch or a BellaMatch can be passed as
# one. The match refuses an action of the wrong game at run time.
AnyMatch: TypeAlias = Match[Rules, State, View, Any, Event]
# EitherMatch is fully typed. It is for our own layers, which handle both games alike.
EitherMatch: TypeAlias = Match[Rules, State, View, Action, Event]
# SomeMatch is untyped. It is the return type of a function whose overloads name the precise type.
SomeMatch: TypeAlias = Match[Any, Any, Any, Any, Any]


def _with_first_player(start: State, seat: int) -> State:
    if isinstance(start, kota.State):
        raise InvalidSetupError(
            "Kota Bunga takes no first: whoever holds 1/2 begins [kota.opening.holder]"
        )
    return evolve(start, turn=seat_at(start.rules.players, seat, "the first player's seat"))


def _seed_to_keep(seed: int, real_dice: bool, auto_chance: bool) -> int | None:
    """The seed that a match keeps after the set-up: none with real dice."""
    if require_bool(real_dice, "real_dice") and not auto_chance:
        raise InvalidSetupError("auto_chance=False draws from a seed, so it excludes real_dice")
    return None if real_dice else seed


def _new_match(state: State, names: Iterable[str] | None, auto_chance: bool) -> EitherMatch:
    """A match with no steps yet, at a state that is known to be valid.

    It has no seed. ``Match._advance`` gives it one, and makes any roll or reveal that is due.
    """
    game = game_of(state)
    return Match(
        names=player_names(state.rules.players, names),
        seed=None,
        game=game,
        state=state,
        to_act=game.to_act(state),
        steps=Log(),
        states=Log(rest=(state,)),
        draws={},
        auto_chance=require_bool(auto_chance, "auto_chance"),
    )


def _restore(
    start: State,
    names: tuple[str, ...],
    seed: int | None,
    actions: Sequence[Action],
    auto_chance: bool = True,
) -> EitherMatch:
    """Rebuild a pickled match. Pickles name this function, so it must stay."""
    match = _new_match(start, names, auto_chance)
    # The seed is set last, or the match would draw its own rolls in place of the recorded ones.
    for action in actions:
        match = match._advance(seed=None, given=(action,))
    return match._advance(seed=seed)
