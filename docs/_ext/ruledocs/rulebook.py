"""The clauses and the rulings, with pictures."""

import json
from collections.abc import Iterable, Iterator
from html import escape

from flowerrules import Clause, Ruling, render, rulings, to_json
from flowerrules import kota_bunga as kota
from flowerrules._games import GAMES, Action, game_of
from flowerrules.core.citations import Refusal, is_house
from flowerrules.core.options import changed_options
from flowerrules.render import bella_svg, kota_svg
from flowerrules.render.explaining import REFUSALS
from flowerrules.render.words import Words
from ruledocs.evidence import evidence_links
from ruledocs.markup import block, bullets, figure, heading, html, links, text
from ruledocs.scenes import AT_A_TABLE, NAMES, ON_THE_SHEET, SCENES, Scene
from ruledocs.wording import Wording


def refusals_of(game_id: str) -> list[Refusal]:
    clause_ids = GAMES[game_id].RULEBOOK.by_id
    return [refusal for refusal in REFUSALS.values() if refusal.clause.id in clause_ids]


def clauses(wording: Wording, game_id: str) -> Iterator[str]:
    return _sections(wording, GAMES[game_id].RULEBOOK.clauses, game_id)


def house_rules(wording: Wording, game_id: str) -> Iterator[str]:
    return _sections(wording, GAMES[game_id].RULEBOOK.house_rules, game_id)


def _sections(wording: Wording, clauses: Iterable[Clause], game_id: str) -> Iterator[str]:
    refusing_clauses = {refusal.clause for refusal in refusals_of(game_id)}
    for clause in clauses:
        yield heading(wording.title(clause), "~", clause.id)
        yield from _text_and_source(wording, clause)
        if is_house(clause.id):
            figures = [_scene_figure(wording, scene) for scene in SCENES[clause.id]]
            yield _side_by_side(clause, figures)
        elif clause in refusing_clauses:
            allowed, refused = SCENES[clause.id]
            allowed_figure = _scene_figure(wording, allowed)
            refused_figure = _scene_figure(wording, refused, refused_by=clause)
            yield _side_by_side(clause, [allowed_figure, refused_figure])
        yield from _rulings_on(wording, clause)
        if wording.is_english:
            yield evidence_links([clause.id])


def _side_by_side(clause: Clause, figures: list[str]) -> str:
    classes = "pair on-sheet" if clause.id in ON_THE_SHEET else "pair"
    return html(f'<div class="{classes}">{"".join(figures)}</div>')


def _admonition(title: str, body: str) -> str:
    """A box that marks what is ours, and not the publisher's."""
    return block(f"admonition:: {title}", body, options=":class: ruling")


def _text_and_source(wording: Wording, clause: Clause) -> Iterator[str]:
    body = text(wording.of_clause(clause.text))
    facts = [f":rule:`{clause.id}`"] if wording.is_english else []
    if is_house(clause.id):
        yield _admonition(wording.say("Our house rule, not the publisher's"), body)
    elif clause.source.startswith("ruling "):
        yield _admonition(wording.say("Our ruling, not the publisher's"), body)
    else:
        yield body
        places = wording.citation(clause.source)
        facts.append(wording.say("Published rulebook: {places}", places=places))
    if facts:
        yield block("container:: source", " · ".join(facts))


def _rulings_on(wording: Wording, clause: Clause) -> Iterator[str]:
    """A ruling is shown in full at its first clause. Its other clauses link to it."""
    for ruling in rulings():
        if ruling.clauses[0] == clause.id:
            title = wording.say("Our ruling: {question}", question=wording.title(ruling))
            if wording.is_english:
                link = f":ruling:`{ruling.id}`"
            else:
                label = wording.say("Why?")
                link = f":ref:`{label} <{ruling.id}>`"
            yield _admonition(title, f"{text(wording.of_ruling(ruling.choice))} ({link})")
    others = [ruling.id for ruling in rulings() if clause.id in ruling.clauses[1:]]
    if others:
        pointer = wording.say("See also our ruling {links}.", links=links(others))
        yield block("container:: source", pointer)


def _scene_figure(wording: Wording, scene: Scene, refused_by: Clause | None = None) -> str:
    """A picture of the scene, with the library's verdict on its action.

    ``refused_by`` is the clause that should refuse the action, or ``None`` for a legal action. Any
    other verdict fails the build.
    """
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
        move = _name_move(wording, scene.action)
        if seat is None:
            attempt = wording.say("Entered at the table: “{move}”.", move=move)
        else:
            attempt = wording.say("{name} tries “{move}”.", name=names[seat], move=move)
        verdict = wording.say("✗ Refused.")
        story = f"{attempt} {render.explain(violation, language=wording.language)}"
    else:
        verdict = wording.say("✓ Allowed.")
        story = " ".join(
            render.sentence(event, rules, names=names, language=wording.language)
            for event in game.events(scene.state, action)
        )

    picture = _scene_picture(scene, action, wording.for_pictures(names))
    board_request = {"game": game.ID, "state": to_json(scene.state), "seat": seat, "names": names}
    return figure(
        picture,
        f'{_caption_opening(wording, scene)}<span class="verdict">{verdict}</span> {escape(story)}',
        {
            "data-verdict": "refused" if violation else "allowed",
            "data-try": json.dumps(board_request),
        },
    )


def _scene_picture(scene: Scene, action: Action, words: Words) -> str:
    """The scene as its seat sees it, with the action's cards or square marked."""
    game = game_of(scene.state)
    view = game.view(scene.state, scene.seat)
    if game is kota:
        return kota_svg.picture(view, words, getattr(action, "cards", ()))
    marked = [action.square] if hasattr(action, "square") else []  # a roll names no square
    return bella_svg.picture(view, words, marked)


def _name_move(wording: Wording, notation: str) -> str:
    """A move of a scene in the reader's words. Cards are written alike in every language."""
    match notation.split():
        case ["pass"]:
            return wording.say("pass")
        case ["roll", face]:
            return wording.say("roll {face}", face=wording.library.term("face", face))
        case ["move", flower]:
            return wording.say("move {flower}", flower=wording.library.flower(flower))
        case ["reveal", flower]:
            return wording.say("reveal {flower}", flower=wording.library.flower(flower))
    return notation


def _caption_opening(wording: Wording, scene: Scene) -> str:
    """The words, as HTML, that say which options the scene needs. Empty if it needs none."""
    options = [option.name for option in changed_options(scene.state.rules)]
    phrases = [wording.say(AT_A_TABLE[name]) for name in options if name != "players"]
    if not phrases:
        return ""
    conjunction = wording.say("and")
    listed = f" {conjunction} ".join(phrases)
    opening = wording.say("At a table where {options}:", options=listed)
    return f"<em>{escape(opening)}</em> "


def all_rulings(wording: Wording) -> Iterator[str]:
    for game in GAMES.values():
        yield heading(game.NAME, "-")
        for ruling in game.RULEBOOK.rulings:
            yield heading(wording.title(ruling), "~", ruling.id)
            yield _admonition(wording.say("Our ruling"), text(wording.of_ruling(ruling.choice)))
            yield bullets(_reasons(wording, ruling))
            facts = [f":ruling:`{ruling.id}`"] if wording.is_english else []
            facts.append(wording.say("Bears on {links}", links=links(ruling.clauses)))
            yield block("container:: source", " · ".join(facts))


def _reasons(wording: Wording, ruling: Ruling) -> Iterator[str]:
    other_reading = text(wording.of_ruling(ruling.other))
    yield wording.say("**The other reading:** {text}", text=other_reading)
    yield wording.say("**Why:** {text}", text=text(wording.of_ruling(ruling.why)))
    if ruling.switch:
        may_differ = wording.say("Your table may choose otherwise")
        option = f" (for programs, ``{ruling.switch}``)" if wording.is_english else ""
        yield f"**{may_differ}**{option}."


TRANSLATED_WRITERS = (clauses, house_rules, all_rulings)
