"""Importing this registers ``flowerrules_kota_bunga`` and ``flowerrules_bella_bluemchen``.

Needs the extra ``openspiel``.
"""

from collections.abc import Callable
from random import Random
from types import SimpleNamespace
from typing import Any, cast

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import GAMES, Action, EitherGame, State
from flowerrules._games.payoffs import average_score, rewards
from flowerrules.adapters import kota_spiel
from flowerrules.adapters.bella_encoding import faces
from flowerrules.adapters.encoding import action_count, action_number, action_of, legal_numbers
from flowerrules.adapters.spiel import Line
from flowerrules.adapters.spiel_parameters import default_parameters, read_parameters
from flowerrules.bots import Bot
from flowerrules.core.actors import CHANCE, seat_at
from flowerrules.core.arguments import brief_repr, require_int, require_type
from flowerrules.core.draws import require_rng
from flowerrules.core.errors import InvalidSetupError, needs_extra
from flowerrules.core.log import Log
from flowerrules.core.options import players_option
from flowerrules.kota_bunga.cards import ALL_CARDS
from flowerrules.kota_bunga.setup import most_actions

with needs_extra("openspiel"):
    import pyspiel

    from flowerrules.adapters.observers import Observer

__all__ = ["as_bot", "view_of"]

# Older serialized states refer to ``Line`` as ``openspiel._Line``. OpenSpiel unpickles them itself,
# so they load only while this module has that name.
_Line = Line


def _game_type(game: EitherGame) -> pyspiel.GameType:
    players = players_option(game.Rules)
    has_secrets = game.ID == kota_bunga.ID
    if has_secrets:
        information = pyspiel.GameType.Information.IMPERFECT_INFORMATION
    else:
        information = pyspiel.GameType.Information.PERFECT_INFORMATION
    return pyspiel.GameType(
        short_name=f"flowerrules_{game.ID.replace('-', '_')}",
        long_name=game.NAME,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=players.most,
        min_num_players=players.least,
        provides_information_state_string=True,
        provides_information_state_tensor=has_secrets,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=default_parameters(game),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    game: EitherGame

    def __init__(self, parameters: dict[str, object] | None = None) -> None:
        chosen = default_parameters(self.game) | (parameters or {})
        rules = read_parameters(self.game, chosen)
        if isinstance(rules, kota_bunga.Rules):
            max_moves = most_actions(rules)
            most_outcomes = len(ALL_CARDS)
        else:
            max_moves = require_int(chosen["max_moves"], "max_moves", 1, 1_000_000)
            most_outcomes = max(len(rules.meadow), len(faces(rules)), rules.players)
        info = pyspiel.GameInfo(
            num_distinct_actions=action_count(rules),
            max_chance_outcomes=most_outcomes,
            num_players=rules.players,
            min_utility=-average_score(rules),
            max_utility=1 - average_score(rules),
            utility_sum=0.0,
            max_game_length=max_moves,
        )
        super().__init__(_game_type(self.game), info, parameters or {})
        self.initial_line = Line(rules, moves_left=max_moves)
        self.given_parameters = parameters

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own pickling would skip __init__.
        return type(self), (self.given_parameters,)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        """One bound for both games: a draw for each card, and a roll and a reveal for each move."""
        max_moves = self.initial_line.moves_left
        return len(ALL_CARDS) + 2 * max_moves

    def make_py_observer(
        self, kind: pyspiel.IIGObservationType = None, parameters: object = None
    ) -> Observer | None:
        """An observer of this kind, or ``None`` if it would show every hand or nothing at all."""
        if parameters:
            raise InvalidSetupError("our observers take no parameters")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        seated = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        is_spectator = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.NONE
        if not seated and not is_spectator:
            return None
        return Observer(
            self.initial_line.rules,
            public=kind.public_info,
            seated=seated,
            recalls=kind.perfect_recall,
        )


class _KotaGame(_Game):
    game = GAMES[kota_bunga.ID]


class _BellaGame(_Game):
    game = GAMES[bella_bluemchen.ID]


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.line = game.initial_line

    def current_player(self) -> pyspiel.PlayerId:
        line = self.line
        actor = CHANCE if line.state is None else line.game.to_act(line.state)
        if actor is None or not line.moves_left:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if actor is CHANCE else actor

    def is_terminal(self) -> bool:
        return bool(self.current_player() == pyspiel.PlayerId.TERMINAL)

    def returns(self) -> list[float]:
        line = self.line
        return [0.0] * line.rules.players if line.state is None else rewards(line.state)

    def _legal_actions(self, player: int) -> list[int]:
        return legal_numbers(view_of(self, player))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        line = self.line
        if line.state is None:
            return line.setup_odds()
        if not line.moves_left:
            return []
        outcomes = line.game.chance_outcomes(line.state)
        return [(self._chance_number(action), float(odds)) for action, odds in outcomes]

    def _chance_number(self, action: Action) -> int:
        """Only in Bella Blümchen does chance go on after the set-up."""
        if isinstance(action, bella_bluemchen.Roll):
            return faces(cast(bella_bluemchen.Rules, self.line.rules)).index(action.face)
        return cast(bella_bluemchen.Reveal, action).square

    def _action(self, state: State, number: int) -> Action:
        """What a number stands for, once the set-up is done."""
        line = self.line
        actor = line.game.to_act(state)
        if actor is not CHANCE:
            return action_of(line.game.view(state, actor), number)
        for action in line.game.legal_actions(state):
            if self._chance_number(action) == number:
                return action
        raise InvalidSetupError(f"chance has no outcome {number} here")

    def _apply_action(self, number: int) -> None:
        line = self.line
        if self.is_terminal():
            raise InvalidSetupError(f"the game is over, so action {number} can't be taken")
        if line.state is None:
            if number not in dict(self.chance_outcomes()):
                raise InvalidSetupError(f"chance has no outcome {number} here")
            self.line = line.with_drawn(number)
            return
        actor = line.game.to_act(line.state)
        assert actor is not None  # the game is not over
        action = self._action(line.state, number)
        step = (actor, action)
        self.line = line._replace(
            state=line.game.apply(line.state, action),
            steps=Log.of(line.steps).plus((step,)),
            moves_left=line.moves_left if actor is CHANCE else line.moves_left - 1,
        )

    def _action_to_string(self, player: int, number: int) -> str:
        line = self.line
        if player != self.current_player() or number not in self.legal_actions():
            return f"action {number}"  # it means nothing here
        if line.state is None:
            return line.describe_setup(len(line.drawn), number)
        return line.game.format_action(line.rules, self._action(line.state, number))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state, with a whole history, that ``player`` can't tell from this one."""
        line = self.line
        player = seat_at(line.rules.players, player, "the player")
        if not isinstance(line.rules, kota_bunga.Rules):  # nothing is hidden
            return cast(_State, self.clone())
        rng = cast(Random, SimpleNamespace(random=sampler))  # our draws call only random()
        twin = self.get_game().new_initial_state()
        for outcome in kota_spiel.resampled_setup(cast(kota_spiel.KotaLine, line), player, rng):
            twin.apply_action(outcome)
        for actor, action in line.steps:
            view = line.game.view(twin.line.state, actor)
            twin.apply_action(action_number(view, action))
        return cast(_State, twin)

    def __str__(self) -> str:
        line = self.line
        setup_by_seat = [line.seen_of_setup(seat) for seat in range(line.rules.players)]
        distinct_setups = dict.fromkeys(setup_by_seat)  # without secrets, all seats saw the same
        return "\n".join([*distinct_setups, *line.public_steps()])


def view_of(state: pyspiel.State, player: int) -> Any:
    """What ``player`` may know in a state of one of our games, once its set-up has been drawn."""
    line = require_type(state, _State, "an OpenSpiel state of one of our games").line
    if line.state is None:
        raise InvalidSetupError("the state has no view yet: chance is still setting up")
    return line.game.view(line.state, seat_at(line.rules.players, player, "the player"))


def as_bot(bot: Bot, player: int, rng: Random) -> pyspiel.Bot:
    """A bot that is written for views, as a ``pyspiel.Bot`` in the seat ``player``."""
    if not callable(bot):
        raise InvalidSetupError(
            f"a bot is a function of a view and a Random, not {brief_repr(bot)}"
        )
    return _Bot(bot, require_int(player, "the player"), require_rng(rng))


class _Bot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, bot: Bot, player: int, rng: Random) -> None:
        super().__init__()
        self.bot = bot
        self.player = player
        self.rng = rng

    def player_id(self) -> int:
        return self.player

    def restart_at(self, state: pyspiel.State) -> None:
        """It remembers nothing."""

    def step(self, state: pyspiel.State) -> int:
        view = view_of(state, self.player)
        return action_number(view, self.bot(view, self.rng))


for _class in (_KotaGame, _BellaGame):
    pyspiel.register_game(_game_type(_class.game), _class)
