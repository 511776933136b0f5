"""What a person's words may mean, such as ``77``, ``two sevens``, ``p`` or ``Mohn``."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View, as_view, game_of
from flowerrules.core.errors import FlowerRulesError, IllegalActionError
from flowerrules.core.game import A_co, HasActions
from flowerrules.core.text import clean_action_text, fold, strip_end_punctuation
from flowerrules.kota_bunga.cards import LONGEST_SET
from flowerrules.kota_bunga.positions import unseen_cards
from flowerrules.render.words import Words, flower_names
from flowerrules.typed_input.numbers import in_digits

# In English, German and Indonesian. No word means one thing in one of them and another in another.
_PASSES = ("p", "pass", "i pass", "passe", "passen", "ich passe", "lewat", "l", "pas")
_COUNTS = {  # these say how many cards, and never which
    "triple": 3,
    "(a )?pair( of)?|(ein )?paar|sepasang": 2,
    "a lone|an?|single|eine einzelne|eine?n?|kartu tunggal bernilai": 1,
}
_NUMBER = "10|[1-9]"
_TIMES = r" ?[x*\xd7] ?| mal | times "  # the count may stand on either side
_OF = " (?:kartu )?(?:angka )?"  # the count stands before it


def candidates(view: HasActions[A_co], text: str, *, language: str = "en") -> tuple[A_co, ...]:
    """The actions of whoever is to act that ``text`` may mean, and that the view allows.

    Exact notation gives just that action, legal or not, so that its refusal can teach. So does each
    of two readings, such as the card and the three 5s of ``3 5`` or ``three five``. The words of
    all three languages are understood, and ``language`` decides between flowers that share a name.
    """
    seen, words = as_view(view), Words.of(0, language=language)
    with suppress(FlowerRulesError):
        return cast(tuple[A_co], (game_of(seen).parse_action(seen.rules, text),))
    found, all_readings = list[Action](), readings(seen, text, words)
    for meant in all_readings:
        legal = [action for action in meant if _is_allowed(seen, action)]
        found += legal or (meant[:1] if len(all_readings) > 1 else [])
    return cast(tuple[A_co, ...], tuple(found))


def _is_allowed(view: View, action: Action) -> bool:
    try:
        game_of(view).follow(view, action)
    except IllegalActionError:
        return False
    return True


def readings(view: View, text: str, words: Words) -> list[Sequence[Action]]:
    """For each way to read the words, the actions that they then mean, legal or not."""
    said = strip_end_punctuation(clean_action_text(text))
    found: Iterable[Sequence[Action]]
    if isinstance(view, bella.View):
        found = [list(_steps(view, said, words))]
    else:
        found = [[kota.Pass()]] if said in _PASSES else _plays(view, in_digits(said))
    return [each for each in found if each]


def short_cards(said: str) -> tuple[kota.Card, ...]:
    """Cards whose stroke may be left out, as in ``37 78 9/10``. Any other text is an error."""
    return kota.parse_cards(re.sub(rf"(?<![^ ,;])({_NUMBER})({_NUMBER})(?![^ ,;])", r"\1/\2", said))


def _plays(view: kota.View, said: str) -> list[list[kota.Play]]:
    """``said`` has its numbers in digits, so that words can't have other readings than those."""
    source = view.hand if view.seat == view.to_act else unseen_cards(view)
    found = []
    for sizes, number in dict.fromkeys(_sets(said)):
        bearing = [card for card in source if number in (card.low, card.high)]
        chosen = (cards for size in sizes for cards in combinations(bearing, size))
        found.append([kota.Play(cards) for cards in chosen if kota.worth(cards) == number])
    with suppress(FlowerRulesError):  # or it names the cards themselves
        cards = short_cards(re.sub(rf"^({_NUMBER}) ({_NUMBER})$", r"\1/\2", said))
        named = [kota.Play(cards)]
        if cards and (set(cards) <= set(source) or not any(found)):
            found = [[each for each in meant if each not in named] for meant in found] + [named]
    return found


def _sets(said: str) -> Iterator[tuple[tuple[int, ...], int]]:
    """How many cards it may be, and of which number."""
    if repeated := re.fullmatch(rf"({_NUMBER})([ ,+]*\1)+", said):
        yield (said.count(repeated[1]),), int(repeated[1])
    if alone := re.fullmatch(rf"({_NUMBER})(s?)", said):
        yield tuple(range(2, LONGEST_SET + 1)) if alone[2] else (1,), int(alone[1])
    for words, count in _COUNTS.items():
        if worded := re.fullmatch(rf"(?:{words}){_OF}(?P<number>{_NUMBER})s?", said):
            yield (count,), int(worded["number"])
    if counted := re.fullmatch(rf"([1-9])(?:{_TIMES}|{_OF})({_NUMBER})s?", said):
        yield (int(counted[1]),), int(counted[2])
    if product := re.fullmatch(rf"({_NUMBER})(?:{_TIMES})([1-9])", said):  # 3x2: a 3, twice
        yield (int(product[2]),), int(product[1])


def _steps(view: bella.View, said: str, words: Words) -> Iterator[bella.Action]:
    if view.step is bella.NextStep.ROLL:
        with suppress(FlowerRulesError):
            face = "bella" if said and "bella".startswith(said) else in_digits(said)
            yield bella.parse_action(view.rules, f"roll {face.removeprefix('roll ')}")
        return
    step = bella.Reveal if view.step is bella.NextStep.REVEAL else bella.Move
    yield from map(step, squares_called(view.rules, said.removeprefix(f"{view.step} "), words))


def squares_called(rules: bella.Rules, said: str, words: Words) -> list[int]:
    """By the meadow's own name, by the reader's, by any other of ours, or by a beginning."""
    meadow = [name for name, _ in rules.meadow]
    own = [{strip_end_punctuation(fold(name)), fold(words.flower(name))} for name in meadow]
    return (
        [square for square, name in enumerate(meadow) if said == strip_end_punctuation(fold(name))]
        or [square for square, names in enumerate(own) if said in names]
        or [square for square, name in enumerate(meadow) if said in flower_names(name)]
        or [at for at, names in enumerate(own) if said and any(x.startswith(said) for x in names)]
    )
