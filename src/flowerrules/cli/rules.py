"""``flowerrules rules``."""

import re
from contextlib import suppress

import click

from flowerrules._games import GAMES, find_game, rulings
from flowerrules.cli.language import language_option
from flowerrules.cli.terminal import echo, echo_wrapped, wrap_to_terminal
from flowerrules.core.arguments import brief_repr
from flowerrules.core.citations import Clause, is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_LINE
from flowerrules.core.options import options_of
from flowerrules.core.text import did_you_mean, fold
from flowerrules.render.words import Words
from flowerrules.typed_input.questions import Entry, entries, heading_and_text, language_of, search


@click.command()
@click.argument("query", nargs=-1, metavar="[GAME] [CLAUSE-ID | QUESTION]")
@language_option
def rules(query: tuple[str, ...], language: str) -> None:
    """Look up clauses and rulings, the best answer first. With no argument, list every clause.

    Put a game first to ask about that game alone: flowerrules rules kota may I pass
    """
    words = Words(names=(), labels={}, language=language)
    query_text = fold(" ".join(query)[:MAX_LINE]).strip("[]")  # refusals show an id in brackets
    if not query_text:
        _list_clauses(words)
        return
    matches = _look_up(query_text, language)
    if not matches:
        message = words.say("no clause or ruling matches {text}", text=brief_repr(query_text))
        if language == "en":  # the suggestion is only in English
            message += did_you_mean(query_text, _search_terms())
        raise click.ClickException(message)
    for entry in matches:
        _print(entry, words)


def _list_clauses(words: Words) -> None:
    for game in GAMES.values():
        echo(game.NAME, bold=True)
        for clause in game.RULEBOOK.by_id.values():
            title = words.term("clause", clause.title)
            if is_house(clause.id):
                title = words.say("{title} (our house rule)", title=title)
            echo(f"  {clause.id:<28}{title}")


def _search_terms() -> list[str]:
    """What a query may be a misspelling of: an id or its start, a game, or a word of a text."""
    ids = []
    vocabulary = set()
    for entry_id, entry in entries().items():
        ids += [entry_id, entry_id.rpartition(".")[0]]
        vocabulary.update(re.findall(r"\w+", _searchable_text(entry)))
    return [*ids, *GAMES, *sorted(vocabulary)]


def _searchable_text(entry: Entry) -> str:
    texts = [entry.id, *heading_and_text(entry)]
    if isinstance(entry, Clause):
        texts += _house_rule_options(entry)
    elif entry.switch:
        texts.append(entry.switch)
    return fold(" ".join(texts))


def _look_up(query: str, language: str) -> list[Entry]:
    """The entries for a game's name, an id or a question, the best first."""
    with suppress(InvalidSetupError):
        game = find_game(query)
        return [*game.RULEBOOK.by_id.values(), *game.RULEBOOK.rulings]
    if query in entries():
        return [entries()[query], *(ruling for ruling in rulings() if query in ruling.clauses)]
    game_prefix, question = _split_off_game(query)
    if question in entries():
        return _look_up(question, language)
    candidates = [entry for id, entry in entries().items() if id.startswith(game_prefix or "")]
    word_matches = [entry for entry in candidates if _has_every_word(entry, question)]
    if re.fullmatch(r"[a-z]+[._][\w.-]+", question):  # a part of an id, or an option
        return word_matches
    answers = search(question, language_of(question, language), game_prefix)
    return list(dict.fromkeys([*answers, *word_matches]))


def _split_off_game(query: str) -> tuple[str | None, str]:
    """Split a query into the game that it begins with, if any, and the rest.

    The game is given as the prefix of its clause ids: ``kota`` or ``bella``.
    """
    query_words = query.split()
    for words_in_name in (2, 1):  # "kota bunga" is tried before "kota"
        with suppress(InvalidSetupError):
            game = find_game(" ".join(query_words[:words_in_name]).rstrip(":,"))
            return game.ID.partition("-")[0], " ".join(query_words[words_in_name:])
    return None, query


def _has_every_word(entry: Entry, query: str) -> bool:
    text = _searchable_text(entry)
    return all(word in text for word in query.split())


def _house_rule_options(clause: Clause) -> list[str]:
    """The names of the options that turn a house rule on."""
    options = [option for game in GAMES.values() for option in options_of(game.Rules)]
    return [option.name for option in options if option.is_house_rule and option.basis == clause.id]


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
        options = (words.say("Option: {name}", name=name) for name in _house_rule_options(entry))
        lines = [text, _source(entry, words), *options]
    else:
        heading = words.say("Our ruling: {question}", question=heading)
        echo_wrapped(f"{heading} [{entry.id}]", colour="yellow")
        lines = [
            text,
            words.say("The other reading: {text}", text=words.term("ruling", entry.other)),
            words.say("Why: {text}", text=words.term("ruling", entry.why)),
        ]
        if name := entry.switch:
            flag = name.replace("_", "-")
            lines.append(words.say("Switch: {name}= in Rules, or --{flag}", name=name, flag=flag))
    echo("\n".join(wrap_to_terminal(line, 4) for line in lines) + "\n")
