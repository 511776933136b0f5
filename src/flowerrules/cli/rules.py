"""``flowerrules rules``."""

import re
from contextlib import suppress

import click

from flowerrules.cli.terminal import filled, say
from flowerrules.core.citations import Clause, Ruling, is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import show
from flowerrules.core.options import options_of
from flowerrules.core.text import did_you_mean, fold
from flowerrules.games import GAMES, clauses, clauses_of, find_game, inside, rulings


@click.command()
@click.argument("query", nargs=-1, metavar="[GAME | CLAUSE-ID | WORD]")
def rules(query: tuple[str, ...]) -> None:
    """Look up clauses and rulings. With no argument, list every clause."""
    if not (wanted := fold(" ".join(query)).strip("[]")):
        for game in GAMES.values():
            say(game.NAME, bold=True)
            for clause in clauses_of(game):
                say(f"  {clause.id:<28}{clause.title}{' (our house rule)' * is_house(clause.id)}")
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
    return [*clauses(house_rules=True), *rulings()]


def _text(entry: Clause | Ruling) -> str:
    if isinstance(entry, Clause):
        return fold(f"{entry.id} {entry.title} {entry.text} {' '.join(_options(entry))}")
    return fold(f"{entry.id} {entry.question} {entry.choice} {entry.switch or ''}")


def _look_up(wanted: str) -> list[Clause | Ruling]:
    with suppress(InvalidSetupError):
        game = find_game(wanted)
        return [*clauses_of(game), *inside(game).RULINGS]
    if exact := [entry for entry in _entries() if entry.id == wanted]:
        return [*exact, *(ruling for ruling in rulings() if wanted in ruling.clauses)]
    return [entry for entry in _entries() if all(word in _text(entry) for word in wanted.split())]


def _options(clause: Clause) -> list[str]:
    """The option that turns a house rule on."""
    options = [option for game in GAMES.values() for option in options_of(game.Rules)]
    return [each.name for each in options if each.is_house_rule and each.basis == clause.id]


def _source(clause: Clause) -> str:
    if is_house(clause.id):
        return f"Source: {clause.source}"
    return f"{'Source: our' if clause.source.startswith('ruling') else 'Rulebook:'} {clause.source}"


def _print(entry: Clause | Ruling) -> None:
    if isinstance(entry, Clause):
        say(f"{entry.title} [{entry.id}]", bold=True)
        lines = [entry.text, _source(entry), *(f"Option: {name}" for name in _options(entry))]
    else:
        say(filled(f"Our ruling: {entry.question} [{entry.id}]"), colour="yellow")
        lines = [entry.choice, f"The other reading: {entry.other}", f"Why: {entry.why}"]
        if entry.switch:
            lines.append(f"Switch: {entry.switch}= in Rules, or --{entry.switch.replace('_', '-')}")
    say("\n".join(filled(line, 4) for line in lines) + "\n")
