"""``flowerrules rules``."""

import re
from contextlib import suppress

import click

from flowerrules.cli.terminal import filled, say
from flowerrules.core.citations import Clause, Ruling
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import show
from flowerrules.core.text import did_you_mean, fold
from flowerrules.games import GAMES, clauses, find_game, inside, rulings


@click.command()
@click.argument("query", nargs=-1, metavar="[GAME | CLAUSE-ID | WORD]")
def rules(query: tuple[str, ...]) -> None:
    """Look up clauses and rulings. With no argument, list every clause."""
    if not (wanted := fold(" ".join(query)).strip("[]")):
        for game in GAMES.values():
            say(game.NAME, bold=True)
            for clause in inside(game).CLAUSES:
                say(f"  {clause.id:<28}{clause.title}")
        return
    found = _look_up(wanted)
    if not found:
        words = {word for entry in _entries() for word in re.findall(r"\w+", _text(entry))}
        ids = [id for entry in _entries() for id in (entry.id, entry.id.rpartition(".")[0])]
        hint = did_you_mean(wanted, [*ids, *GAMES, *sorted(words)])
        raise click.ClickException(f"no clause or ruling matches {show(wanted)}{hint}")
    for entry in found:
        _print(entry)


def _entries() -> list[Clause | Ruling]:
    return [*clauses(), *rulings()]


def _text(entry: Clause | Ruling) -> str:
    if isinstance(entry, Clause):
        return fold(f"{entry.id} {entry.title} {entry.text}")
    return fold(f"{entry.id} {entry.question} {entry.choice} {entry.switch or ''}")


def _look_up(wanted: str) -> list[Clause | Ruling]:
    with suppress(InvalidSetupError):
        game = find_game(wanted)
        return [*inside(game).CLAUSES, *inside(game).RULINGS]
    if exact := [entry for entry in _entries() if entry.id == wanted]:
        return [*exact, *(ruling for ruling in rulings() if wanted in ruling.clauses)]
    return [entry for entry in _entries() if all(word in _text(entry) for word in wanted.split())]


def _print(entry: Clause | Ruling) -> None:
    if isinstance(entry, Clause):
        say(f"{entry.title} [{entry.id}]", bold=True)
        ours = entry.source.startswith("ruling")
        lines = [entry.text, f"Source: our {entry.source}" if ours else f"Rulebook: {entry.source}"]
    else:
        say(filled(f"Our ruling: {entry.question} [{entry.id}]"), colour="yellow")
        lines = [entry.choice, f"The other reading: {entry.other}", f"Why: {entry.why}"]
        if entry.switch:
            lines.append(f"Switch: {entry.switch}= in Rules, or --{entry.switch.replace('_', '-')}")
    say("\n".join(filled(line, 4) for line in lines) + "\n")
