"""Scoring how similar a question is to each of several groups of example questions.

A text is cut into *terms*: its words, each two words in a row, and the short pieces of each word.
The pieces let a misspelt, inflected or compound word match, in any language. A group's examples are
pooled into one TF-IDF vector, and its score is the dot product of that and the question's vector.

Prefixes keep the kinds of term apart. A word or a pair of words starts with ``=``, a pattern of
numbers with ``#``, and a piece has no prefix. A word that starts with ``_`` is a placeholder for a
card, and has no pieces.

``docs/_static/similarity.js`` does the same in the browser. Change both together.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import hypot, log, sqrt

Vector = dict[str, float]

_PIECE_LENGTHS = (3, 4)
_PIECE_WEIGHT = 0.7  # where a whole word weighs 1
_NUMBER_PATTERN_WEIGHT = 4
# A group's score is multiplied by its number of examples to this power. That favours large groups a
# little, since they are the ones that players ask about most.
_SIZE_EXPONENT = 0.15


def plain(text: str) -> str:
    """The text in lower case, without accents or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", text).lower()
    return re.sub(r"[\u0300-\u036f'\u2019]", "", decomposed).replace("ß", "ss")


def words_of(text: str) -> list[str]:
    """The plain words. A card is ``_card``, or ``_opening`` if it is 1/2."""
    text = re.sub(r"(?<![0-9/-])1[/-]2(?![0-9/-])", " _opening ", plain(text))
    text = re.sub(r"[0-9]+/[0-9]+", " _card ", text)
    return re.findall(r"\w+", text)


def _pieces(word: str) -> list[str]:
    if word.startswith("_"):
        return []
    padded = f" {word} "
    pieces = []
    for length in _PIECE_LENGTHS:
        pieces += [padded[start : start + length] for start in range(len(padded) - length + 1)]
    return pieces


def _number_patterns(words: list[str]) -> list[str]:
    """Terms for how the numbers in a text relate: a tie, as in "7 on a 7", or a run, "3 4 5"."""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,2}", " ".join(words))]
    differences = [second - first for first, second in pairwise(numbers)]
    patterns = []
    if 0 in differences:
        patterns.append("#tie")
    if (1, 1) in pairwise(differences):  # three consecutive numbers
        patterns.append("#run")
    return patterns


class Examples:
    """An index of example questions, against which a new question is scored.

    ``groups`` has the examples by id. Each string in ``synonyms`` lists words that mean the same,
    separated by spaces.
    """

    def __init__(self, groups: Mapping[str, Sequence[str]], synonyms: Sequence[str]) -> None:
        self._first_synonym: dict[str, str] = {}
        for words in map(words_of, synonyms):
            self._first_synonym |= dict.fromkeys(words, words[0])

        terms_by_id = {id: [self._terms(text) for text in texts] for id, texts in groups.items()}
        group_count_by_term: Counter[str] = Counter()
        for examples in terms_by_id.values():
            group_count_by_term.update(set().union(*examples))
        self._rarity = {  # the inverse document frequency, where a group is a document
            term: log((len(groups) + 1) / (count + 0.5))
            for term, count in group_count_by_term.items()
        }
        self._pooled = {id: self._pool(examples) for id, examples in terms_by_id.items()}

    def scores(self, question: str) -> dict[str, int]:
        """The score of each group, or ``{}`` if no word of the question is like any example's."""
        if not any(map(self._is_familiar, self._words(question))):
            return {}
        vector = self._weigh(self._terms(question))
        scores = {}
        for id, pooled in self._pooled.items():
            product = sum(weight * pooled.get(term, 0) for term, weight in vector.items())
            scores[id] = int(product * 1e6)  # so that equal scores stay equal despite rounding
        return scores

    def _words(self, text: str) -> list[str]:
        return [self._first_synonym.get(word, word) for word in words_of(text)]

    def _is_familiar(self, word: str) -> bool:
        """Whether at least half of the word's pieces are known. A card, with no pieces, passes."""
        pieces = _pieces(word)
        known_pieces = [piece for piece in pieces if piece in self._rarity]
        return 2 * len(known_pieces) >= len(pieces)

    def _terms(self, text: str) -> Vector:
        words = self._words(text)
        terms: Vector = dict.fromkeys(_number_patterns(words), _NUMBER_PATTERN_WEIGHT)
        for word in words:
            terms[f"={word}"] = 1
            terms |= dict.fromkeys(_pieces(word), _PIECE_WEIGHT)
        for first, second in pairwise(words):
            terms[f"={first} {second}"] = 1
        return terms

    def _weigh(self, terms: Vector) -> Vector:
        """The known terms, weighted by their rarity, as a vector of length 1."""
        known = [term for term in terms if term in self._rarity]
        return _scaled({term: terms[term] * self._rarity[term] for term in known}, 1)

    def _pool(self, examples: list[Vector]) -> Vector:
        totals: Vector = defaultdict(float)
        for terms in examples:
            for term, weight in self._weigh(terms).items():
                totals[term] += weight
        # The root keeps a word that most examples have from drowning out the others.
        roots = {term: sqrt(total) for term, total in totals.items()}
        return _scaled(roots, len(examples) ** _SIZE_EXPONENT)


def _scaled(vector: Vector, length: float) -> Vector:
    old_length = hypot(*vector.values())
    return {term: weight * length / old_length for term, weight in vector.items()}
