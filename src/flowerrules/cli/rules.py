"""``flowerrules rules``."""

import re
from contextlib import suppress

import click

from flowerrules._games import GAMES, find_game, rulings
from flowerrules.cli.language import language_option
from flowerrules.cli.terminal import echo, wrap_to_terminal
from flowerrules.core.arguments import brief_repr
from flowerrules.core.citations import Clause, is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_LINE
from flowerrules.core.options import options_of
from flowerrules.core.text import did_you_mean, fold
from flowerrules.render.words import Words
from flowerrules.typed_input.questions import Entry, entries, heading_and_text, search


@click.command()
@click.argument("query", nargs=-1, metavar="[GAME | CLAUSE-ID | QUESTION]")
@language_option
def rules(query: tuple[str, ...], language: str) -> None:
    """Look up clauses and rulings, the best answer first. With no argument, list every clause."""
    words = Words((), {}, language)
    if not (wanted := fold(" ".join(query)[:MAX_LINE]).strip("[]")):
        for game in GAMES.values():
            echo(game.NAME, bold=True)
            for clause in game.RULEBOOK.by_id.values():
                title = words.term("clause", clause.title)
                if is_house(clause.id):
                    title = words.say("{title} (our house rule)", title=title)
                echo(f"  {clause.id:<28}{title}")
        return
    found = _look_up(wanted, language)
    if not found:
        known = {word for entry in entries().values() for word in re.findall(r"\w+", _text(entry))}
        ids = [each for id in entries() for each in (id, id.rpartition(".")[0])]
        hint = did_you_mean(wanted, [*ids, *GAMES, *sorted(known)])
        said = words.say("no clause or ruling matches {text}", text=brief_repr(wanted))
        raise click.ClickException(said + hint * (language == "en"))
    for entry in found:
        _print(entry, words)


def _text(entry: Entry) -> str:
    options = _options(entry) if isinstance(entry, Clause) else [entry.switch or ""]
    return fold(" ".join([entry.id, *heading_and_text(entry), *options]))


def _look_up(wanted: str, language: str) -> list[Entry]:
    with suppress(InvalidSetupError):
        game = find_game(wanted)
        return [*game.RULEBOOK.by_id.values(), *game.RULEBOOK.rulings]
    if wanted in entries():
        return [entries()[wanted], *(ruling for ruling in rulings() if wanted in ruling.clauses)]
    literal = [e for e in entries().values() if all(word in _text(e) for word in wanted.split())]
    if re.fullmatch(r"[a-z]+[._][\w.-]+", wanted):  # a part of an id, or an option
        return literal
    return list(dict.fromkeys([*search(wanted, language), *literal]))


def _options(clause: Clause) -> list[str]:
    """The option that turns a house rule on."""
    options = [option for game in GAMES.values() for option in options_of(game.Rules)]
    return [each.name for each in options if each.is_house_rule and each.basis == clause.id]


def _source(clause: Clause, words: Words) -> str:
    if is_house(clause.id):
        return words.say("Source: our house rule, not the publisher's")
    if clause.source.startswith("ruling "):
        return words.say("Source: our ruling {id}", id=clause.source.removeprefix("ruling "))
    return words.say("Rulebook: {places}", places=clause.source)


def _print(entry: Entry, words: Words) -> None:
    heading, text = heading_and_text(entry, words.language)
    if isinstance(entry, Clause):
        echo(f"{heading} [{entry.id}]", bold=True)
        options = (words.say("Option: {name}", name=name) for name in _options(entry))
        lines = [text, _source(entry, words), *options]
    else:
        heading = words.say("Our ruling: {question}", question=heading)
        echo(wrap_to_terminal(f"{heading} [{entry.id}]"), colour="yellow")
        lines = [
            text,
            words.say("The other reading: {text}", text=words.term("ruling", entry.other)),
            words.say("Why: {text}", text=words.term("ruling", entry.why)),
        ]
        if name := entry.switch:
            flag = name.replace("_", "-")
            lines.append(words.say("Switch: {name}= in Rules, or --{flag}", name=name, flag=flag))
    echo("\n".join(wrap_to_terminal(line, 4) for line in lines) + "\n")
