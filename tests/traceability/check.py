"""Follow the links between rulebook, clauses, code and tests in both directions."""

import re
from collections import Counter


def places(source):
    """``Setup, bullets 1-2; Winner, bullet 1`` as one name for each paragraph or bullet."""
    for part in source.split("; "):
        if found := re.fullmatch(r"(.+), (paragraph|bullet)s? (\d+)(?:-(\d+))?", part):
            section, kind, first, last = found.groups()
            yield from (f"{section}, {kind} {n}" for n in range(int(first), int(last or first) + 1))
        else:
            yield part


def link_faults(clauses, rulings, code, tests, mentions):
    by_id = {clause.id: clause for clause in clauses}
    ids = Counter(entry.id for entry in (*clauses, *rulings))
    yield from (f"{id} is defined twice" for id, count in ids.items() if count > 1)
    for citation in {*code, *tests, *mentions}:
        if citation.id not in ids:
            yield f"{citation.function} cites the unknown id {citation.id}"
    for citation in code:
        clause = by_id.get(citation.id)
        if clause and citation.quoted != (right := f"({clause.source}) {clause.text}"):
            yield f"{citation.function} misquotes {clause.id}, which reads: {right}"
    yield from (f"no function cites {id}" for id in by_id.keys() - {c.id for c in code})
    yield from (f"no test is marked with {id}" for id in ids.keys() - {c.id for c in tests})
    for ruling in rulings:
        yield from (
            f"{ruling.id} names the unknown id {id}" for id in set(ruling.clauses) - set(by_id)
        )


def outline_faults(clauses, rulings, outline, not_rules):
    published = {
        f"{section}, {kind} {number + 1}"
        for section, counts in outline.items()
        for kind, count in zip(("paragraph", "bullet"), counts, strict=True)
        for number in range(count)
    }
    claimed = set()
    for clause in clauses:
        ours = {f"ruling {ruling.id}" for ruling in rulings if clause.id in ruling.clauses}
        claimed |= set(places(clause.source))
        for place in set(places(clause.source)) - published - ours:
            yield f"{clause.id} rests on {place}, which does not exist"
    excused = {place for source, reason in not_rules.items() if reason for place in places(source)}
    yield from (f"no clause claims {place}" for place in published - claimed - excused)
    yield from (
        f"{place} is wrongly listed as no rule" for place in excused - (published - claimed)
    )
