"""Which bots play, and under which names."""

from collections.abc import Mapping, Sequence
from functools import partial

from attrs import frozen

from flowerrules._games import Rules
from flowerrules.bots import Bot, greedy_bot
from flowerrules.core.arguments import as_text, as_tuple, brief_repr, exactly
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_NAME
from flowerrules.core.text.names import is_control

MAX_BOTS = 64


@frozen
class Lineup:
    """A bot for each seat or, in a tournament, more. One name may stand for several seats."""

    bots: tuple[Bot, ...]
    names: tuple[str, ...]


def lineup_of(bots: Bot | Sequence[Bot] | Mapping[str, Bot] | Lineup, players: int) -> Lineup:
    """Check the argument ``bots`` of :func:`run`, and convert it to a ``Lineup``."""
    if isinstance(bots, Lineup):
        return bots
    if callable(bots):
        seated = (bots,) * players
    elif isinstance(bots, Mapping):
        return _named_lineup(bots, players)
    else:
        seated = exactly(players, bots, "bots")
    return Lineup(seated, default_names(seated))


def _named_lineup(bots: Mapping[str, Bot], players: int) -> Lineup:
    names = as_tuple(bots.keys(), "bots", MAX_BOTS)
    if len(names) == 1:
        names = (names[0],) * players
    if len(names) < players:
        raise InvalidSetupError(
            f"{len(names)} named bots can't fill {players} seats: name one for all seats, one for "
            "each, or more for a tournament"
        )
    return Lineup(
        bots=tuple(_require_bot(bots[name]) for name in names),
        names=tuple(map(checked_name, names)),
    )


def checked_name(name: object) -> str:
    text = as_text(name, "a bot's name")
    if not text.strip() or len(text) > MAX_NAME or any(map(is_control, text)):
        raise InvalidSetupError(
            f"a bot's name must be one line of 1 to {MAX_NAME} characters, not {brief_repr(text)}"
        )
    return text


def _require_bot(bot: Bot) -> Bot:
    if not callable(bot):
        raise InvalidSetupError(
            f"a bot is a function of a view and a Random, not {brief_repr(bot)}"
        )
    return bot


def warnings_for(rules: Rules, bots: Sequence[Bot]) -> tuple[str, ...]:
    """Warnings that the chosen bots are unsuited to judging these rules."""
    passes_bind = getattr(rules, "binding_passes", True)
    has_greedy_bot = any(bot is greedy_bot for bot in bots)
    if passes_bind or not has_greedy_bot:
        return ()
    return (
        "The greedy bot almost never passes by choice, so it can't judge a rule about passing. "
        "Use the search bot.",
    )


def default_names(bots: Sequence[Bot]) -> tuple[str, ...]:
    """A name for each bot. If a different bot already has that name, a number is added."""
    name_by_id: dict[int, str] = {}  # by identity, since a bot need not be hashable
    for bot in map(_require_bot, bots):
        if id(bot) in name_by_id:
            continue
        function = bot.func if isinstance(bot, partial) else bot
        name = getattr(function, "__name__", type(function).__name__)
        while name in name_by_id.values():
            name = f"{name} {len(name_by_id) + 1}"
        name_by_id[id(bot)] = name
    return tuple(name_by_id[id(bot)] for bot in bots)
