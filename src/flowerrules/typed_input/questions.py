"""Finding the clause or ruling that answers a player's question.

Each clause and ruling is an *entry*. Its text, and the words that players use for it, are cut into
*terms*, and each term has a weight for each entry. A question's answers are the entries for which
its terms weigh most. The docs' search box adds up the same :func:`weights`, so both rank alike.

What the search knows of English is in ``questions.toml``. What it knows of another language is in
that language's catalogue, under the context ``search``.
"""

import re
import tomllib
import unicodedata
from collections import Counter, defaultdict
from functools import cache, partial
from importlib.resources import files
from itertools import pairwise
from math import log

import snowballstemmer

from flowerrules._games import GAMES, clauses, rulings
from flowerrules.core.citations import Clause, Ruling
from flowerrules.core.text.languages import LANGUAGES, catalogue, in_every_language

Entry = Clause | Ruling

_ENGLISH = tomllib.loads((files(__package__) / "questions.toml").read_text(encoding="utf-8"))


def _first_synonyms() -> dict[str, str]:
    first_synonyms: dict[str, str] = {}
    for group in _ENGLISH["same"]:
        synonyms = group.split()
        first_synonyms |= dict.fromkeys(synonyms, synonyms[0])
    return first_synonyms


FILLERS = frozenset(_ENGLISH["fillers"].split())
SAME = _first_synonyms()  # the word that stands for each of its synonyms
PHRASES: list[list[str]] = _ENGLISH["phrases"]
_RULEBOOKS = [game.RULEBOOK for game in GAMES.values()]
# By the id of an entry: what players call it, and the clauses that a house rule departs from.
PLAYERS_WORDS = {id: words for book in _RULEBOOKS for id, words in book.words.items()}
DEPARTS_FROM = {id: ids for book in _RULEBOOKS for id, ids in book.departs_from.items()}
# Translators: A house rule is the first answer only to a question with one of these single words.
_HOUSE_RULE_WORDS = in_every_language(
    "typed question", "house, variant, variation, optional, alternative"
)
ASKS_FOR_HOUSE_RULE: list[str] = snowballstemmer.stemmer("english").stemWords(_HOUSE_RULE_WORDS)

_MOST_ANSWERS = 5
_PAIR_SHARE = 0.5  # two words in a row also count as a term
_NUMBER_SHARE = 0.2  # a number in a question is mostly just an example
_GAME_WEIGHT = 100  # what a word such as "flower" adds for every rule of its game
_SATURATION = 1.2  # k1 of Okapi BM25
_LENGTH_SHARE = 0.5  # b of Okapi BM25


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


def _search_setting(language: str, key: str) -> str:
    """A catalogue's entry with the context ``search``. It may be left empty."""
    setting = catalogue(language).pgettext("search", key)
    return "" if setting == key else setting


def _plain_words(text: str, language: str) -> list[str]:
    """The words in lower case, without accents."""
    decomposed = unicodedata.normalize("NFKD", text.lower())
    plain = re.sub(r"[\u0300-\u036f]", "", decomposed).replace("ß", "ss")
    # For English, this must be the pattern of the docs' search box.
    return re.findall(r"[a-z0-9]+" if language == "en" else r"[^\W_]+", plain)


@cache
def _fillers(language: str) -> frozenset[str]:
    return FILLERS.union(_plain_words(_search_setting(language, "fillers"), language))


def _stems(text: str, language: str) -> list[str]:
    """The stems of the words that matter. A language without a stemmer keeps them whole."""
    words = [word for word in _plain_words(text, language) if word not in _fillers(language)]
    if language == "en":
        words = [SAME.get(word, word) for word in words]
    algorithm = "english" if language == "en" else _search_setting(language, "stemmer")
    if not algorithm:
        return words
    return list(snowballstemmer.stemmer(algorithm).stemWords(words))


def terms(text: str, language: str = "en") -> list[str]:
    """The stems of the words that matter, and each two of them in a row."""
    stems = _stems(text, language)
    return [*stems, *map(" ".join, pairwise(stems))]


def _term_counts(entry: Entry, language: str) -> Counter[str]:
    phrases = list(heading_and_text(entry, language))
    if language == "en":
        _game, _, rest_of_id = entry.id.partition(".")
        phrases += [*PLAYERS_WORDS[entry.id].split(","), rest_of_id]
    else:
        phrases += _search_setting(language, entry.id).split(",")
    counts: Counter[str] = Counter()
    for phrase in phrases:
        counts.update(terms(phrase, language))
    return counts


def _game_terms(entry_id: str, language: str) -> list[str]:
    """The terms that point to the game of this entry, and not to the other."""
    game, _, _ = entry_id.partition(".")
    words = _ENGLISH["games"][game] if language == "en" else _search_setting(language, game)
    return _stems(words, language)


def _share_of(term: str) -> float:
    if " " in term:
        return _PAIR_SHARE
    return _NUMBER_SHARE if term.isdigit() else 1


@cache
def weights(language: str = "en") -> dict[str, dict[str, int]]:
    """For each term, its weight for each entry that has it, by Okapi BM25."""
    counts_by_id = {id: _term_counts(entry, language) for id, entry in entries().items()}
    entry_count = len(counts_by_id)
    mean_length = sum(counts.total() for counts in counts_by_id.values()) / entry_count
    entries_with: Counter[str] = Counter()
    for counts in counts_by_id.values():
        entries_with.update(counts.keys())

    by_term: dict[str, dict[str, int]] = defaultdict(dict)
    for id, counts in counts_by_id.items():
        damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * counts.total() / mean_length)
        for term, count in counts.items():
            rarity = log(1 + (entry_count - entries_with[term] + 0.5) / (entries_with[term] + 0.5))
            by_term[term][id] = round(100 * _share_of(term) * rarity * count / (count + damping))
        for term in _game_terms(id, language):
            by_term[term][id] = by_term[term].get(id, 0) + _GAME_WEIGHT
    return dict(by_term)


def search(question: str, language: str = "en") -> list[Entry]:
    """The five best answers at most, without any that is far behind the first.

    A house rule says the opposite of a published clause, so that clause goes before it. The
    question is read in ``language``, unless more of its words are known in another.
    """
    question = question.lower()
    # The given language stands first, so that it wins a tie.
    language = max((language, *LANGUAGES), key=partial(_count_known_words, question))
    if language == "en":
        for pattern, meaning in PHRASES:
            question = re.sub(pattern, meaning, question)

    scores: Counter[str] = Counter()
    for term in set(terms(question, language)):
        scores.update(weights(language).get(term, {}))
    best_ids = sorted(scores, key=lambda id: (-scores[id], id))[:_MOST_ANSWERS]
    answer_ids = [id for id in best_ids if scores[id] >= scores[best_ids[0]] / 3]
    if not _asks_for_house_rule(question, language):
        answer_ids = _with_published_clauses(answer_ids, scores)
    return [entries()[id] for id in answer_ids[:_MOST_ANSWERS]]


def _count_known_words(question: str, language: str) -> int:
    return sum(stem in weights(language) for stem in _stems(question, language))


def _asks_for_house_rule(question: str, language: str) -> bool:
    """By a word's English stem, as the docs' search box decides it, or by the whole word."""
    if not set(_stems(question, language)).isdisjoint(ASKS_FOR_HOUSE_RULE):
        return True
    house_rule_words = _plain_words(" ".join(_HOUSE_RULE_WORDS), language)
    return not set(_plain_words(question, language)).isdisjoint(house_rule_words)


def _with_published_clauses(answer_ids: list[str], scores: Counter[str]) -> list[str]:
    """The answers, with each house rule preceded by the best clause that it departs from."""
    ids = []
    for id in answer_ids:
        if published_ids := DEPARTS_FROM.get(id):
            ids.append(max(published_ids, key=lambda clause_id: scores[clause_id]))
        ids.append(id)
    return list(dict.fromkeys(ids))
