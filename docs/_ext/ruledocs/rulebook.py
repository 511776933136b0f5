"""The clauses and the rulings, with pictures."""

import json
from collections.abc import Iterable, Iterator
from html import escape

from flowerrules import Clause, Ruling, render, rulings, to_json
from flowerrules import kota_bunga as kota
from flowerrules._games import GAMES, game_of
from flowerrules.core.citations import Refusal, is_house
from flowerrules.core.options import changed_options
from flowerrules.render import bella_svg, kota_svg
from flowerrules.render.explaining import REFUSALS
from flowerrules.render.words import Words
from ruledocs.evidence import behind
from ruledocs.markup import block, bullets, figure, heading, html, links, text
from ruledocs.scenes import AT_A_TABLE, LABELS, NAMES, SCENES, Scene


def refusals_of(game_id: str) -> list[Refusal]:
    clause_ids = GAMES[game_id].RULEBOOK.by_id
    return [refusal for refusal in REFUSALS.values() if refusal.clause.id in clause_ids]


def clauses(game_id: str) -> Iterator[str]:
    return _sections(GAMES[game_id].RULEBOOK.clauses, game_id)


def house_rules(game_id: str) -> Iterator[str]:
    return _sections(GAMES[game_id].RULEBOOK.house_rules, game_id)


def _sections(clauses: Iterable[Clause], game_id: str) -> Iterator[str]:
    can_refuse = {refusal.clause for refusal in refusals_of(game_id)}
    for clause in clauses:
        yield heading(clause.title, "~", clause.id)
        yield from _text_and_source(clause)
        if is_house(clause.id):
            cases = "".join(_case(scene) for scene in SCENES[clause.id])
            yield html(f'<div class="pair">{cases}</div>')
        elif clause in can_refuse:
            allowed, refused = SCENES[clause.id]
            yield html(f'<div class="pair">{_case(allowed)}{_case(refused, clause)}</div>')
        yield from _rulings_on(clause)
        yield behind([clause.id])


def _our_box(title: str, body: str) -> str:
    """A box that marks what is ours, and not the publisher's."""
    return block(f"admonition:: {title}", body, options=":class: ruling")


def _text_and_source(clause: Clause) -> Iterator[str]:
    source = f":rule:`{clause.id}`"
    if is_house(clause.id):
        yield _our_box("Our house rule, not the publisher's", text(clause.text))
    elif clause.source.startswith("ruling "):
        yield _our_box("Our ruling, not the publisher's", text(clause.text))
    else:
        yield text(clause.text)
        source += f" · Published rulebook: {clause.source}"
    yield block("container:: source", source)


def _rulings_on(clause: Clause) -> Iterator[str]:
    """A ruling is shown in full at its first clause. Its other clauses link to it."""
    for ruling in rulings():
        if ruling.clauses[0] == clause.id:
            answer = f"{text(ruling.choice)} (:ruling:`{ruling.id}`)"
            yield _our_box(f"Our ruling: {ruling.question}", answer)
    others = [ruling.id for ruling in rulings() if clause.id in ruling.clauses[1:]]
    if others:
        yield block("container:: source", f"See also our ruling {links(others)}.")


def _case(scene: Scene, refused_by: Clause | None = None) -> str:
    """A picture with the library's verdict. A scene that shows something else fails the build."""
    game = game_of(scene.state)
    rules = scene.state.rules
    action = game.parse_action(rules, scene.action)
    names = NAMES[: rules.players]
    seat = scene.seat if isinstance(scene.seat, int) else None  # None for chance
    violation = game.check(scene.state, action, seat=scene.seat)
    broken_clause = violation.clause if violation else None
    if broken_clause != refused_by:
        raise ValueError(f"the scene {scene.action!r} gives {violation}")
    if violation:
        who = "Entered at the table:" if seat is None else f"{names[seat]} tries"
        verdict = "✗ Refused."
        story = f"{who} “{scene.action}”. {violation.message}"
    else:
        events = game.events(scene.state, action)
        verdict = "✓ Allowed."
        story = " ".join(render.sentence(event, rules, names=names) for event in events)

    view = game.view(scene.state, scene.seat)
    words = Words.of(rules.players, names, LABELS)
    if game is kota:
        picture = kota_svg.picture(view, words, getattr(action, "cards", ()))
    else:
        marked = [action.square] if hasattr(action, "square") else []  # a roll names no square
        picture = bella_svg.picture(view, words, marked)
    options = [option.name for option in changed_options(rules) if option.name != "players"]
    chosen = " and ".join(AT_A_TABLE[name] for name in options)
    table = f"<em>At a table where {chosen}:</em> " if chosen else ""
    start = {"game": game.ID, "state": to_json(scene.state), "seat": seat, "names": names}
    return figure(
        picture,
        f'{table}<span class="verdict">{verdict}</span> {escape(story)}',
        {"data-verdict": "refused" if violation else "allowed", "data-try": json.dumps(start)},
    )


def all_rulings() -> Iterator[str]:
    for game in GAMES.values():
        yield heading(game.NAME, "-")
        for ruling in game.RULEBOOK.rulings:
            yield heading(ruling.question, "~", ruling.id)
            yield _our_box("Our ruling", text(ruling.choice))
            yield bullets(_reasons(ruling))
            yield block(
                "container:: source", f":ruling:`{ruling.id}` · Bears on {links(ruling.clauses)}"
            )


def _reasons(ruling: Ruling) -> Iterator[str]:
    yield f"**The other reading:** {text(ruling.other)}"
    yield f"**Why:** {text(ruling.why)}"
    if ruling.switch:
        yield f"**Your table may choose otherwise** (for programs, ``{ruling.switch}``)."


WRITERS = (clauses, house_rules, all_rulings)
