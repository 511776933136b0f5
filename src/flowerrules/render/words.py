"""The words in a rendering: players' names, labels, and sentences in one of our languages."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from types import MappingProxyType
from typing import Final, Self

from attrs import frozen
from wcwidth import ljust, width

from flowerrules.bella_bluemchen.board import DEFAULT_MEADOW
from flowerrules.core.arguments import as_text, brief_repr
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.text import did_you_mean, fold
from flowerrules.core.text.names import is_control, player_names

LANGUAGES: Final = ("en", "de", "id")
LABELS: Final[Mapping[str, str]] = MappingProxyType(
    {
        "to_act": "to play",
        "passed": "passed",
        "wins": "wins",
        "place": "place",
        "cards": "Cards",
        "hand": "Hand",
        "trick": "Trick",
        "worth": "worth",
        "no_trick": "No set is on the table.",
        "opening": "The first set must contain 1/2.",
        "house": "Our house rules, not the publisher's",
        "hand_size": "cards each",
        "binding_passes": "passes don't bind",
        "play_on": "playing on for places",
        "roll": "to roll",
        "move": "to move",
        "reveal": "to turn a flower",
        "bella": "Bella",
        "die": "Die",
        "face_up": "Face up",
        "face_down": "Face down",
        "towers": "Towers",
        "assumed": "The default meadow and die are our assumptions. "
        "To play with your own box, set the options meadow and die.",
    }
)
_LONGEST_LABEL = 300


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    with (files("flowerrules.render") / f"locale/{language}/LC_MESSAGES/flowerrules.mo").open(
        "rb"
    ) as file:
        return GNUTranslations(file)


@frozen
class Words:
    """Names and a caller's own labels, which are known to be plain text, and a language."""

    names: tuple[str, ...]
    labels: Mapping[str, str]
    language: str = "en"

    @classmethod
    def of(
        cls,
        players: int,
        names: Iterable[str] | None = None,
        labels: Mapping[str, str] | None = None,
        language: str = "en",
    ) -> Self:
        if (language := as_text(language, "the language")) not in LANGUAGES:
            raise InvalidSetupError(
                f"there is no language {brief_repr(language)}; choose {', '.join(LANGUAGES)}"
            )
        if not isinstance(labels, Mapping | None):
            raise InvalidSetupError(f"labels must be a dict, not {brief_repr(labels)}")
        own = {
            as_text(key, "a label's key"): as_text(label, f"the label {brief_repr(key)}")
            for key, label in (labels or {}).items()
        }
        for key, label in own.items():
            if key not in LABELS and not key.startswith("flower:"):
                raise InvalidSetupError(
                    f"there is no label {brief_repr(key)}{did_you_mean(key, LABELS)}"
                )
            if len(label) > _LONGEST_LABEL or any(map(is_control, label)):
                raise InvalidSetupError(
                    f"the label {brief_repr(key)} must be one line of plain text, of at most "
                    f"{_LONGEST_LABEL} characters"
                )
        return cls(player_names(players, names), own, language)

    def __getitem__(self, key: str) -> str:
        return self.labels[key] if key in self.labels else self.term("label", LABELS[key])

    def flower(self, name: str) -> str:
        return self.labels.get(f"flower:{name}", self.term("flower", name))

    def term(self, kind: str, english: str) -> str:
        """The translation of a text that the rules or the labels give."""
        return _catalogue(self.language).pgettext(kind, english)

    # Babel collects the English from the calls of these two.

    def say(self, english: str, /, **facts: object) -> str:
        return _catalogue(self.language).gettext(english).format_map(facts)

    def say_count(self, one: str, several: str, count: int, /, **facts: object) -> str:
        template = _catalogue(self.language).ngettext(one, several, count)
        return template.format(count=count, **facts)


@cache
def in_every_language(context: str, english: str) -> tuple[str, ...]:
    """The words that people may type for something: the English ones, then each language's, folded.

    ``english`` is a comma-separated list, and so is each translation. Give both arguments as
    literals, so that Babel collects them, and say what the words mean in a comment above the call
    that starts with ``Translators:``.
    """
    word_lists = [_catalogue(language).pgettext(context, english) for language in LANGUAGES]
    words = [fold(word) for word in ",".join(word_lists).split(",")]
    return tuple(dict.fromkeys(word for word in words if word))


@lru_cache
def flower_names(name: str) -> tuple[str, ...]:
    """If it is one of our flowers in any language: its folded names in all, the English first."""
    for english, _ in DEFAULT_MEADOW:
        names = tuple(fold(_catalogue(each).pgettext("flower", english)) for each in LANGUAGES)
        if fold(name) in names:
            return names
    return ()


def seat_lines(names: Iterable[str], counts: Iterable[int], notes: Iterable[str]) -> list[str]:
    """A table with a line for each seat."""
    rows = list(zip(names, counts, notes, strict=True))
    widest = max(width(name) for name, _, _ in rows)
    return [f"  {ljust(name, widest)}  {count:>2}  {note}".rstrip() for name, count, note in rows]
