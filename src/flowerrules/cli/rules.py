"""``flowerrules rules``."""

import re
from contextlib import suppress

import click

from flowerrules._games import GAMES, find_game, rulings
from flowerrules.cli.search import Entry, entries, heading_and_text, search
from flowerrules.cli.terminal import filled, say
from flowerrules.core.arguments import shown
from flowerrules.core.citations import Clause, is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_LINE
from flowerrules.core.options import options_of
from flowerrules.core.text import did_you_mean, fold


@click.command()
@click.argument("query", nargs=-1, metavar="[GAME | CLAUSE-ID | QUESTION]")
def rules(query: tuple[str, ...]) -> None:
    """Look up clauses and rulings, the best answer first. With no argument, list every clause."""
    if not (wanted := fold(" ".join(query)[:MAX_LINE]).strip("[]")):
        for game in GAMES.values():
            say(game.NAME, bold=True)
            for clause in game.RULEBOOK.by_id.values():
                mark = " (our house rule)" if is_house(clause.id) else ""
                say(f"  {clause.id:<28}{clause.title}{mark}")
        return
    found = _look_up(wanted)
    if not found:
        words = {word for entry in entries().values() for word in re.findall(r"\w+", _text(entry))}
        ids = [each for id in entries() for each in (id, id.rpartition(".")[0])]
        hint = did_you_mean(wanted, [*ids, *GAMES, *sorted(words)])
        raise click.ClickException(f"no clause or ruling matches {shown(wanted)}{hint}")
    for entry in found:
        _print(entry)


def _text(entry: Entry) -> str:
    options = _options(entry) if isinstance(entry, Clause) else [entry.switch or ""]
    return fold(" ".join([entry.id, *heading_and_text(entry), *options]))


def _look_up(wanted: str) -> list[Entry]:
    with suppress(InvalidSetupError):
        game = find_game(wanted)
        return [*game.RULEBOOK.by_id.values(), *game.RULEBOOK.rulings]
    if wanted in entries():
        return [entries()[wanted], *(ruling for ruling in rulings() if wanted in ruling.clauses)]
    literal = [e for e in entries().values() if all(word in _text(e) for word in wanted.split())]
    if re.fullmatch(r"[a-z]+[._][\w.-]+", wanted):  # a part of an id, or an option
        return literal
    return list(dict.fromkeys([*search(wanted), *literal]))


def _options(clause: Clause) -> list[str]:
    """The option that turns a house rule on."""
    options = [option for game in GAMES.values() for option in options_of(game.Rules)]
    return [each.name for each in options if each.is_house_rule and each.basis == clause.id]


def _source(clause: Clause) -> str:
    if is_house(clause.id):
        return f"Source: {clause.source}"
    return f"{'Source: our' if clause.source.startswith('ruling') else 'Rulebook:'} {clause.source}"


def _print(entry: Entry) -> None:
    if isinstance(entry, Clause):
        say(f"{entry.title} [{entry.id}]", bold=True)
        lines = [entry.text, _source(entry), *(f"Option: {name}" for name in _options(entry))]
    else:
        say(filled(f"Our ruling: {entry.question} [{entry.id}]"), colour="yellow")
        lines = [entry.choice, f"The other reading: {entry.other}", f"Why: {entry.why}"]
        if entry.switch:
            lines.append(f"Switch: {entry.switch}= in Rules, or --{entry.switch.replace('_', '-')}")
    say("\n".join(filled(line, 4) for line in lines) + "\n")
