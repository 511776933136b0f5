"""What a person's words may mean, such as ``77``, ``two sevens``, ``p`` or ``Mohn``."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View, as_view, game_of
from flowerrules.core.errors import FlowerRulesError, IllegalActionError
from flowerrules.core.game import A_co, HasActions
from flowerrules.core.text import fold, loose, typed
from flowerrules.kota_bunga.positions import unseen_cards
from flowerrules.render.words import Words, flower_names

# In English, German and Indonesian. No word means one thing in one of them and another in another.
_PASSES = ("p", "pass", "i pass", "passe", "passen", "ich passe", "lewat", "l", "pas")
_NUMBERS = (
    "one|ones|an?|single|eins|ein|eine|einen|einsen|einser|satu",
    "two|twos|(a )?pair( of)?|zwei|zwo|zweien|zweier|(ein )?paar|dua|sepasang",
    "three|threes|triple|drei|dreien|dreier|tiga",
    "four|fours|vier|vieren|vierer|empat",
    "five|fives|f(ü|ue)nf(en|er)?|lima",
    "six|sixes|sechs|sechsen|sechser|enam",
    "seven|sevens|sieben|siebenen|siebe?ner|tujuh",
    "eight|eights|acht|achten|achter|delapan",
    "nine|nines|neun|neunen|neuner|sembilan",
    "ten|tens|zehn|zehnen|zehner|sepuluh",
)
_NUMBER = "10|[1-9]"


def candidates(view: HasActions[A_co], text: str, *, language: str = "en") -> tuple[A_co, ...]:
    """The actions of whoever is to act that ``text`` may mean, and that the view allows.

    Exact notation gives just that action, legal or not, so that its refusal can teach. The words of
    all three languages are understood. ``language`` decides between flowers that share a name.
    """
    seen, words = as_view(view), Words.of(0, language=language)
    with suppress(FlowerRulesError):
        return cast(tuple[A_co], (game_of(seen).parse_action(seen.rules, text),))
    meant = meanings(seen, text, words)
    return cast(tuple[A_co, ...], tuple(each for each in meant if not refusal(seen, each)))


def refusal(view: View, action: Action) -> IllegalActionError | None:
    try:
        game_of(view).follow(view, action)
    except IllegalActionError as error:
        return error
    return None


def meanings(view: View, text: str, words: Words) -> list[Action]:
    """As :func:`candidates`, but legal or not."""
    said = loose(typed(text))
    if isinstance(view, bella.View):
        return list(_steps(view, said, words))
    return [kota.Pass()] if said in _PASSES else list(dict.fromkeys(_plays(view, said)))


def in_digits(said: str) -> str:
    for number, spellings in reversed(list(enumerate(_NUMBERS, 1))):
        said = re.sub(rf"\b({spellings})\b", str(number), said)
    return said


def short_cards(said: str) -> tuple[kota.Card, ...]:
    """Cards whose stroke may be left out, as in ``37 78 9/10``. Any other text is an error."""
    return kota.parse_cards(re.sub(rf"(?<![^ ,;])({_NUMBER})({_NUMBER})(?![^ ,;])", r"\1/\2", said))


def _plays(view: kota.View, said: str) -> Iterator[kota.Play]:
    source = view.hand if view.seat == view.to_act else unseen_cards(view)
    for size, number in _sets(said):
        bearing = [card for card in source if number in (card.low, card.high)]
        chosen = combinations(bearing, size)
        yield from (kota.Play(cards) for cards in chosen if kota.worth(cards) == number)
    with suppress(FlowerRulesError):  # or it names the cards themselves
        if cards := short_cards(re.sub(rf"^({_NUMBER}) ({_NUMBER})$", r"\1/\2", said)):
            yield kota.Play(cards)


def _sets(said: str) -> Iterator[tuple[int, int]]:
    """How many cards, and of which number."""
    said = re.sub(r"(?<=\d)('?s|er|en)\b", "", in_digits(said))
    if repeated := re.fullmatch(rf"({_NUMBER})([ ,+]*\1)*", said):
        yield said.count(repeated[1]), int(repeated[1])
    if counted := re.fullmatch(rf"([1-9])( ?[x*\xd7] ?| | mal | times | angka )({_NUMBER})", said):
        yield int(counted[1]), int(counted[3])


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
    own = [{loose(fold(name)), fold(words.flower(name))} for name in meadow]
    return (
        [square for square, name in enumerate(meadow) if said == loose(fold(name))]
        or [square for square, names in enumerate(own) if said in names]
        or [square for square, name in enumerate(meadow) if said in flower_names(name)]
        or [at for at, names in enumerate(own) if said and any(x.startswith(said) for x in names)]
    )
