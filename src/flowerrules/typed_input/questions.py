"""Finding the clause or ruling that answers a player's question.

Each clause and ruling is an *entry*, and has examples of the questions that it answers. The answers
to a new question are the entries whose examples are most like it. The English examples are in
``questions.toml``, and another language's are in its catalogue, under the context ``search``.

``docs/_static/rule-search.js`` does as :func:`search` does. Change both together.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files

from flowerrules._games import GAMES, clauses, rulings
from flowerrules.core.citations import Clause, Ruling, is_house
from flowerrules.core.text.languages import LANGUAGES, catalogue, in_every_language
from flowerrules.typed_input.similarity import Examples, plain, words_of

Entry = Clause | Ruling

_QUESTIONS_TOML = tomllib.loads((files(__package__) / "questions.toml").read_text(encoding="utf-8"))
_GAME_PREFIXES = [id.partition("-")[0] for id in GAMES]  # each entry's id starts with one
# A game's name is cut from a question before it is scored. "Bella" alone stays: it is the figure.
_GAME_NAME = r"kota(?:[ -]bunga)?|bella[ -]blue?mchen"
_MOST_ANSWERS = 5
_LEAST_SHARE_OF_BEST_SCORE = 0.5  # an entry that scores less is no answer

# Translators: A house rule is the first answer only to a question with one of these single words.
_HOUSE_RULE_WORDS = in_every_language(
    "typed question", "house, variant, variants, variation, variations, optional, alternative"
)
ASKS_FOR_HOUSE_RULE = [plain(word) for word in _HOUSE_RULE_WORDS]


@cache
def entries() -> dict[str, Entry]:
    """Every clause, house rule and ruling, by id."""
    all_entries: list[Entry] = [*clauses(house_rules=True), *rulings()]
    return {entry.id: entry for entry in all_entries}


def heading_and_text(entry: Entry, language: str = "en") -> tuple[str, str]:
    translate = catalogue(language).pgettext
    if isinstance(entry, Clause):
        return translate("clause", entry.title), translate("clause", entry.text)
    return translate("ruling", entry.question), translate("ruling", entry.choice)


def _translated_lines(language: str, key: str) -> list[str]:
    """The lines of the translation of ``key`` in the context ``search``, if there is one."""
    text = catalogue(language).pgettext("search", key)
    return [] if text == key else text.splitlines()


def questions_for(entry_id: str, language: str) -> list[str]:
    """Examples of the questions that an entry answers."""
    if language == "en":
        return str(_QUESTIONS_TOML["questions"].get(entry_id, "")).splitlines()
    return _translated_lines(language, entry_id)


def synonyms(language: str) -> list[str]:
    """Lines of words that mean the same in a question."""
    if language == "en":
        return str(_QUESTIONS_TOML["synonyms"]).splitlines()
    return _translated_lines(language, "synonyms")


def example_texts(language: str) -> dict[str, list[str]]:
    """For each entry: its heading, its text, and then its questions."""
    return {
        id: [*heading_and_text(entry, language), *questions_for(id, language)]
        for id, entry in entries().items()
    }


@cache
def preceding_clauses() -> dict[str, list[str]]:
    """For each entry that could mislead as a first answer, the clauses to show before it.

    A house rule misleads because it says the opposite of a published clause. A ruling's "Yes" or
    "No" misleads a player who put the question the other way round. :func:`search` shows only the
    best-scoring of an entry's clauses.
    """
    clause_ids: dict[str, list[str]] = {}
    for game in GAMES.values():
        clause_ids |= game.RULEBOOK.departs_from
    for ruling in rulings():
        if ruling.id in _QUESTIONS_TOML["after_their_clause"]:
            clause_ids[ruling.id] = list(ruling.clauses)
    return clause_ids


@cache
def _examples(language: str) -> Examples:
    return Examples(example_texts(language), synonyms(language))


@cache
def _vocabulary(language: str) -> frozenset[str]:
    texts = synonyms(language)
    for examples in example_texts(language).values():
        texts += examples
    return frozenset(words_of(" ".join(texts)))


def language_of(question: str, expected: str) -> str:
    """The expected language, unless more of the question's words are known in another."""
    words = set(words_of(question))
    languages = (expected, *LANGUAGES)  # in a tie, max returns the first
    return max(languages, key=lambda language: len(words & _vocabulary(language)))


def search(question: str, language: str = "en", game: str | None = None) -> list[Entry]:
    """Up to five answers, the best first. An entry that scores far below the best is left out.

    An answer that could mislead comes after one of its :func:`preceding_clauses`.

    ``game`` is ``"kota"`` or ``"bella"``, if known. A game that the question names overrides it.
    """
    words = words_of(question)
    named_game = next((word for word in words if word in _GAME_PREFIXES), None)
    id_prefix = named_game or game or ""
    question_without_game = re.sub(_GAME_NAME, " ", plain(question))
    scores = _examples(language).scores(question_without_game)

    wants_house_rule = any(word in ASKS_FOR_HOUSE_RULE for word in words)
    answer_ids = []
    for id in _best_ids(scores, id_prefix):
        is_wanted_house_rule = wants_house_rule and is_house(id)
        if id in preceding_clauses() and not is_wanted_house_rule:
            best_clause = max(preceding_clauses()[id], key=lambda clause: scores[clause])
            answer_ids.append(best_clause)
        answer_ids.append(id)
    return [entries()[id] for id in dict.fromkeys(answer_ids)][:_MOST_ANSWERS]


def _best_ids(scores: dict[str, int], id_prefix: str) -> list[str]:
    """The ids with this prefix that score well enough to be answers, the best first."""
    ids = [id for id in scores if scores[id] and id.startswith(id_prefix)]
    ids.sort(key=lambda id: -scores[id])
    best_score = scores[ids[0]] if ids else 0
    return [id for id in ids if scores[id] >= _LEAST_SHARE_OF_BEST_SCORE * best_score]
