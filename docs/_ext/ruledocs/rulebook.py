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
    return [each for each in REFUSALS.values() if each.clause.id in GAMES[game_id].RULEBOOK.by_id]


def clauses(game_id: str) -> Iterator[str]:
    return _sections(GAMES[game_id].RULEBOOK.clauses, game_id)


def house_rules(game_id: str) -> Iterator[str]:
    return _sections(GAMES[game_id].RULEBOOK.house_rules, game_id)


def _sections(clauses: Iterable[Clause], game_id: str) -> Iterator[str]:
    can_refuse = {refusal.clause for refusal in refusals_of(game_id)}
    for clause in clauses:
        yield heading(clause.title, "~", clause.id)
        source = f":rule:`{clause.id}`"
        if is_house(clause.id) or clause.source.startswith("ruling "):
            title = f"Our {'house rule' if is_house(clause.id) else 'ruling'}, not the publisher's"
            yield block(f"admonition:: {title}", text(clause.text), options=":class: ruling")
            yield block("container:: source", source)
        else:
            yield text(clause.text)
            yield block("container:: source", f"{source} · Published rulebook: {clause.source}")
        if is_house(clause.id):
            cases = "".join(_case(scene, None) for scene in SCENES[clause.id])
            yield html(f'<div class="pair">{cases}</div>')
        elif clause in can_refuse:
            allowed, refused = SCENES[clause.id]
            yield html(f'<div class="pair">{_case(allowed, None)}{_case(refused, clause)}</div>')
        for ruling in (ruling for ruling in rulings() if ruling.clauses[0] == clause.id):
            answer = f"{text(ruling.choice)} (:ruling:`{ruling.id}`)"
            yield block(
                f"admonition:: Our ruling: {ruling.question}", answer, options=":class: ruling"
            )
        if others := [ruling.id for ruling in rulings() if clause.id in ruling.clauses[1:]]:
            yield block("container:: source", f"See also our ruling {links(others)}.")
        yield behind([clause.id])


def _case(scene: Scene, refused_by: Clause | None) -> str:
    """A picture with the library's verdict. A scene that shows something else fails the build."""
    game, rules = game_of(scene.state), scene.state.rules
    action, names = game.parse_action(rules, scene.action), NAMES[: rules.players]
    violation = game.check(scene.state, action, seat=scene.seat)
    if (violation and violation.clause) != refused_by:
        raise ValueError(f"the scene {scene.action!r} gives {violation}")
    if violation:
        who = (
            f"{names[scene.seat]} tries" if isinstance(scene.seat, int) else "Entered at the table:"
        )
        verdict, told = "✗ Refused.", f"{who} “{scene.action}”. {violation.message}"
    else:
        events = game.events(scene.state, action)
        verdict, told = (
            "✓ Allowed.",
            " ".join(render.sentence(e, rules, names=names) for e in events),
        )
    view, words = game.view(scene.state, scene.seat), Words.of(rules.players, names, LABELS)
    if game is kota:
        picture = kota_svg.picture(view, words, getattr(action, "cards", ()))
    else:
        picture = bella_svg.picture(view, words, [getattr(action, "square", -1)])
    chosen = " and ".join(AT_A_TABLE[option.name] for option in changed_options(rules)[1:])
    table = f"<em>At a table where {chosen}:</em> " if chosen else ""
    seat = scene.seat if isinstance(scene.seat, int) else None
    start = {"game": game.ID, "state": to_json(scene.state), "seat": seat, "names": names}
    return figure(
        picture,
        f'{table}<span class="verdict">{verdict}</span> {escape(told)}',
        {"data-verdict": "refused" if violation else "allowed", "data-try": json.dumps(start)},
    )


def all_rulings() -> Iterator[str]:
    for game in GAMES.values():
        yield heading(game.NAME, "-")
        for ruling in game.RULEBOOK.rulings:
            yield heading(ruling.question, "~", ruling.id)
            yield block("admonition:: Our ruling", text(ruling.choice), options=":class: ruling")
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
