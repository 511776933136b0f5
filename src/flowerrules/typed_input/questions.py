"""Finding the clause or ruling that answers a player's question.

The docs' search box adds up the same :func:`weights`, so both give the same answers.
"""

import re
import tomllib
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import log

from snowballstemmer import stemmer

from flowerrules._games import GAMES, clauses, rulings
from flowerrules.core.citations import Clause, Ruling
from flowerrules.render.words import Words

Entry = Clause | Ruling

_WORDS = tomllib.loads((files(__package__) / "questions.toml").read_text(encoding="utf-8"))
FILLERS = frozenset(_WORDS["fillers"].split())
# Words that mean the same here, each with the first of its kind.
SAME = {word: kind.split()[0] for kind in _WORDS["same"] for word in kind.split()}
_BOOKS = [game.RULEBOOK for game in GAMES.values()]
PLAYERS_WORDS = {id: words for book in _BOOKS for id, words in book.words.items()}
PHRASES: list[list[str]] = _WORDS["phrases"]
ASKS_FOR_HOUSE_RULE: list[str] = stemmer("english").stemWords(_WORDS["asks_for_house_rule"].split())
DEPARTS_FROM = {id: ids for book in _BOOKS for id, ids in book.departs_from.items()}
_STEMMERS = {"en": "english", "de": "german", "id": "indonesian"}
_PAIR_SHARE = 0.5  # two words in a row also count as themselves
_NUMBER_SHARE = 0.2  # a number in a question is mostly just an example
_GAME_WEIGHT = 100  # what a word such as "flower" says for every rule of its game


def terms(text: str, language: str = "en") -> list[str]:
    """The stems of the words that matter, and each two of them in a row."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
    words = [w for w in re.findall(r"[a-z0-9]+", bare.replace("ß", "ss")) if w not in FILLERS]
    if language == "en":
        words = [SAME.get(word, word) for word in words]
    else:
        words = [word for word in words if word not in _WORDS[language]["fillers"].split()]
    stems: list[str] = stemmer(_STEMMERS[language]).stemWords(words)
    return [*stems, *map(" ".join, pairwise(stems))]


@cache
def entries() -> dict[str, Entry]:
    """Every clause, house rule and ruling, by id."""
    found: list[Entry] = [*clauses(house_rules=True), *rulings()]
    return {entry.id: entry for entry in found}


def heading_and_text(entry: Entry, language: str = "en") -> tuple[str, str]:
    term = Words((), {}, language).term
    if isinstance(entry, Clause):
        return term("clause", entry.title), term("clause", entry.text)
    return term("ruling", entry.question), term("ruling", entry.choice)


def _phrases(entry: Entry, language: str) -> list[str]:
    if language == "en":
        words = f"{PLAYERS_WORDS[entry.id]},{entry.id.partition('.')[2]}"
    else:
        words = _WORDS[language]["words"].get(entry.id, "")
    return [*heading_and_text(entry, language), *words.split(",")]


@cache
def weights(language: str = "en") -> dict[str, dict[str, int]]:
    """For each term, what it says for each entry that has it. This is Okapi BM25."""
    counts = {
        id: Counter(
            term for phrase in _phrases(entry, language) for term in terms(phrase, language)
        )
        for id, entry in entries().items()
    }
    having = Counter(term for own in counts.values() for term in own)
    usual = sum(own.total() for own in counts.values()) / len(counts)
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for id, own in counts.items():
        damping = 1.2 * (0.5 + 0.5 * own.total() / usual)
        for term, count in own.items():
            rarity = log(1 + (len(counts) - having[term] + 0.5) / (having[term] + 0.5))
            share = _PAIR_SHARE if " " in term else _NUMBER_SHARE if term.isdigit() else 1
            found[term][id] = round(100 * share * rarity * count / (count + damping))
    for id in counts:
        for word in _WORDS.get(language, _WORDS)["games"][id.partition(".")[0]].split():
            (term,) = terms(word, language)
            found[term][id] = found[term].get(id, 0) + _GAME_WEIGHT
    return dict(found)


def search(question: str, language: str = "en") -> list[Entry]:
    """The five best answers at most, without any that is far behind the first.

    A house rule says the opposite of a published clause, so that clause goes before it. The
    question is read in ``language``, unless more of its words are known in another.
    """
    question = question.lower()
    language = max((language, *_STEMMERS), key=lambda each: _known_words(question, each))
    for pattern, meaning in PHRASES if language == "en" else ():
        question = re.sub(pattern, meaning, question)
    asked, scores = set(terms(question, language)), Counter[str]()
    for term in asked:
        scores.update(weights(language).get(term, {}))
    best = sorted(scores, key=lambda id: (-scores[id], id))[:5]
    found = [id for id in best if scores[id] >= scores[best[0]] / 3]
    if asked.isdisjoint(ASKS_FOR_HOUSE_RULE):
        found = [id for each in found for id in (*_published(each, scores), each)]
    return [entries()[id] for id in dict.fromkeys(found)][:5]


def _known_words(question: str, language: str) -> int:
    return sum(" " not in term and term in weights(language) for term in terms(question, language))


def _published(id: str, scores: Counter[str]) -> list[str]:
    return sorted(DEPARTS_FROM.get(id, []), key=lambda clause: -scores[clause])[:1]
