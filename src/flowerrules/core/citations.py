"""Clauses, rulings and violations: the values that tie the code to a rulebook."""

import tomllib
from collections.abc import Mapping
from pkgutil import get_data
from typing import Final, TypeAlias

from attrs import frozen

# A value that fills a placeholder in the message of a violation.
Fact: TypeAlias = int | str | tuple[int, ...] | tuple[str, ...]

# The ``source`` of every house rule.
HOUSE: Final = "our house rule, not the publisher's"


def is_house(id: str) -> bool:
    """Whether a clause is a house rule."""
    return ".house." in id


@frozen
class Clause:
    """One rule of a game, restated in our words."""

    id: str
    """Such as ``kota.beat.higher-number``. It never changes and is never reused."""
    title: str
    """A heading of a few words."""
    text: str
    """The rule, in a sentence or two."""
    source: str
    """Where the rule comes from. Most clauses name places in the published rulebook. A clause that
    we decided has the word ``ruling`` and the ruling's id. A house rule says that it is one."""


@frozen
class Ruling:
    """What we decided where a rulebook is silent or can be read in two ways."""

    id: str
    """Such as ``kota.ruling.leader-passes``."""
    question: str
    """What the rulebook leaves open."""
    choice: str
    """The reading that the library follows."""
    other: str
    """The reading that it does not follow."""
    why: str
    """The reason for our choice."""
    clauses: tuple[str, ...]
    """The ids of the clauses that it bears on."""
    switch: str | None = None
    """The name of the option that selects another reading, such as ``may_stay`` or ``meadow``.
    It is ``None`` if the game's ``Rules`` have no such option."""

    @property
    def readings(self) -> tuple[str, str]:
        """Both readings, ours first."""
        return self.choice, self.other


@frozen(eq=False)
class Rulebook:
    """What a game's ``rulebook.toml`` holds."""

    clauses: tuple[Clause, ...]
    house_rules: tuple[Clause, ...]
    rulings: tuple[Ruling, ...]
    by_id: Mapping[str, Clause]  # the clauses, and then the house rules
    departs_from: Mapping[str, list[str]]  # for each house rule, the clauses that it changes


def read_rulebook(package: str) -> Rulebook:
    """Load the ``rulebook.toml`` of a game's package."""
    content = get_data(package, "rulebook.toml") or b""
    book = tomllib.loads(content.decode())
    clause_entries = book.get("clauses", {})
    house_entries = book.get("house_rules", {})
    ruling_entries = book.get("rulings", {})

    # This key is taken out first, because it is no field of a clause.
    departs_from = {id: entry.pop("departs_from") for id, entry in house_entries.items()}

    clauses = tuple(Clause(id, **entry) for id, entry in clause_entries.items())
    house_rules = tuple(Clause(id, **entry, source=HOUSE) for id, entry in house_entries.items())
    rulings = []
    for id, entry in ruling_entries.items():
        clause_ids = tuple(entry.pop("clauses"))
        rulings.append(Ruling(id, clauses=clause_ids, **entry))
    by_id = {clause.id: clause for clause in (*clauses, *house_rules)}
    return Rulebook(clauses, house_rules, tuple(rulings), by_id, departs_from)


@frozen
class Violation:
    """Why an action is refused. ``str()`` gives the message and the clause id."""

    clause: Clause
    """The rule that the action breaks."""
    reason: str
    """A stable code for this kind of message."""
    message: str
    """In English: what is wrong, then the rule."""
    details: tuple[tuple[str, Fact], ...]
    """The facts of the message, as (name, value) pairs."""

    def __str__(self) -> str:
        return f"{self.message} [{self.clause.id}]"


@frozen
class Refusal:
    """A template for the violations of one kind, such as "that card is not in your hand".

    Calling it with a fact for each placeholder in ``template`` gives a :class:`Violation`.
    """

    clause: Clause
    reason: str
    template: str

    def __call__(self, **facts: Fact) -> Violation:
        words = {
            name: " or ".join(map(str, fact)) if isinstance(fact, tuple) else fact
            for name, fact in facts.items()
        }
        message = f"{self.template.format_map(words)} {self.clause.text}"
        return Violation(self.clause, self.reason, message, tuple(facts.items()))
