"""Reference tables that are read off the code."""

import inspect
from collections.abc import Iterator

import click

from flowerrules import Match, render
from flowerrules._games import GAMES
from flowerrules.cli import commands
from flowerrules.core.options import Listing, Number, options_of
from ruledocs.markup import block, heading, table, text
from ruledocs.rulebook import refusals_of


def reasons() -> Iterator[str]:
    for game_id, game in GAMES.items():
        yield heading(game.NAME, "~")
        rows = [
            (f"``{refusal.reason}``", f":rule:`{refusal.clause.id}`", text(refusal.template))
            for refusal in refusals_of(game_id)
        ]
        yield table(("Reason", "Clause", "Message, with its details in braces"), rows)


def labels() -> Iterator[str]:
    rows = [(f"``{key}``", text(label)) for key, label in render.LABELS.items()]
    yield table(("Key", "English"), rows)


def options(game_id: str) -> Iterator[str]:
    rows = []
    for option in options_of(GAMES[game_id].Rules):
        if isinstance(option, Number):
            values = f"{option.least} to {option.most}"
            if option.published:
                values = f"{option.least} to {option.published}; to {option.most} with a hand size"
        elif isinstance(option, Listing):
            values = f"by default {option.write(option.default)}"
        else:
            values = f"by default ``{option.default}``"
        meaning = text(f"Our house rule: {option.help}" if option.is_house_rule else option.help)
        rows.append((f"``{option.name}``", meaning, values, f":rule:`{option.basis}`"))
    yield f".. _{game_id}-options:"
    yield table(("Option", "Meaning", "Values", "Rests on"), rows)


def command_help() -> Iterator[str]:
    for name, command in commands.commands.items():
        context = click.Context(command, info_name=f"flowerrules {name}", terminal_width=80)
        yield heading(name, "-")
        yield block("code-block:: text", command.get_help(context))


def match_starts() -> Iterator[str]:
    """The API entries of ``Match.start`` and ``Match.from_state``.

    Autodoc would show their overloads, which hide the options and their defaults.
    """
    for method in (Match.start, Match.from_state):
        signature = str(inspect.signature(method))
        # Show the annotations without quotation marks, and with the names that a user imports.
        signature = signature.replace("'", "").replace("SomeMatch", "Match")
        signature = signature.replace("kota.", "kota_bunga.").replace("bella.", "bella_bluemchen.")
        yield block(f"staticmethod:: Match.{method.__name__}{signature}", inspect.getdoc(method))


WRITERS = (match_starts, reasons, labels, options, command_help)
