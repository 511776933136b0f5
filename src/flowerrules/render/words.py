"""The words in a rendering: players' names, labels, and sentences in one of our languages."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final, Self

from attrs import frozen
from wcwidth import ljust, width

from flowerrules.bella_bluemchen.board import DEFAULT_MEADOW
from flowerrules.core.arguments import as_text, brief_repr
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.text import did_you_mean, fold
from flowerrules.core.text.languages import LANGUAGES, catalogue
from flowerrules.core.text.names import is_control, player_names

__all__ = ["LABELS", "LANGUAGES", "Words", "flower_names", "seat_lines"]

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
NOTE_WIDTH = 78  # the columns at which a note under a table in plain text is wrapped
_LONGEST_LABEL = 300


@frozen
class Words:
    """The vocabulary of one rendering: the players' names, the caller's labels and a language.

    :meth:`of` checks that the names and labels are plain text.
    """

    names: tuple[str, ...]
    labels: Mapping[str, str]
    language: str = "en"

    @classmethod
    def of(
        cls,
        players: int = 0,
        names: Iterable[str] | None = None,
        labels: Mapping[str, str] | None = None,
        language: str = "en",
    ) -> Self:
        """Check a caller's arguments. Leave ``players`` out for a text that names no player."""
        language = as_text(language, "the language")
        if language not in LANGUAGES:
            raise InvalidSetupError(
                f"there is no language {brief_repr(language)}; choose {', '.join(LANGUAGES)}"
            )
        checked_labels = _checked_labels(labels)
        return cls(player_names(players, names), checked_labels, language)

    def __getitem__(self, key: str) -> str:
        """The label with this key of :data:`LABELS`: the caller's, or else ours, translated."""
        if key in self.labels:
            return self.labels[key]
        return self.term("label", LABELS[key])

    def flower(self, name: str) -> str:
        """What to call a flower of the meadow. A name that we don't know stays as it is."""
        return self.labels.get(f"flower:{name}", self.term("flower", name))

    def term(self, context: str, english: str) -> str:
        """Translate a text from the rules or the labels, in a gettext context such as "flower"."""
        return catalogue(self.language).pgettext(context, english)

    def say(self, english: str, /, **values: object) -> str:
        """A sentence, translated and filled in. Babel collects ``english`` if it is a literal."""
        return catalogue(self.language).gettext(english).format_map(values)

    def say_count(self, one: str, several: str, count: int, /, **values: object) -> str:
        """Like :meth:`say`, for a sentence whose form depends on ``count``."""
        template = catalogue(self.language).ngettext(one, several, count)
        return template.format(count=count, **values)


def _checked_labels(labels: Mapping[str, str] | None) -> dict[str, str]:
    if labels is None:
        return {}
    if not isinstance(labels, Mapping):
        raise InvalidSetupError(f"labels must be a dict, not {brief_repr(labels)}")
    checked = {
        as_text(key, "a label's key"): as_text(label, f"the label {brief_repr(key)}")
        for key, label in labels.items()
    }
    for key, label in checked.items():
        if key not in LABELS and not key.startswith("flower:"):
            raise InvalidSetupError(
                f"there is no label {brief_repr(key)}{did_you_mean(key, LABELS)}"
            )
        if len(label) > _LONGEST_LABEL or any(map(is_control, label)):
            raise InvalidSetupError(
                f"the label {brief_repr(key)} must be one line of plain text, of at most "
                f"{_LONGEST_LABEL} characters"
            )
    return checked


@lru_cache
def flower_names(name: str) -> tuple[str, ...]:
    """A flower's name in each of our languages, English first, normalised with ``fold``.

    ``name`` may be in any of those languages. The result is empty if the default meadow has no such
    flower.
    """
    for english, _ in DEFAULT_MEADOW:
        names = [fold(catalogue(language).pgettext("flower", english)) for language in LANGUAGES]
        if fold(name) in names:
            return tuple(names)
    return ()


def seat_lines(names: Iterable[str], counts: Iterable[int], notes: Iterable[str]) -> list[str]:
    """A table with a line for each seat."""
    rows = list(zip(names, counts, notes, strict=True))
    widest = max(width(name) for name, _, _ in rows)
    return [f"  {ljust(name, widest)}  {count:>2}  {note}".rstrip() for name, count, note in rows]
