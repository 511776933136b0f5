"""Passing a view, an event or rules to the rendering module of the right game."""

from collections.abc import Collection, Sequence
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Event, Rules, View
from flowerrules.kota_bunga.model import Hand
from flowerrules.render import bella_svg, bella_text, kota_svg, kota_text
from flowerrules.render.canvas import Svg
from flowerrules.render.words import Words


def table(view: View, words: Words, open_hands: Sequence[Hand] = ()) -> str:
    if isinstance(view, kota.View):
        return kota_text.table(view, words, open_hands)
    return bella_text.table(view, words)


def picture(
    view: View,
    words: Words,
    selected: Collection[kota.Card | bella.Move],
    interactive: bool,
    open_hands: Sequence[Hand],
    wide: bool = False,
) -> Svg:
    if isinstance(view, kota.View):
        cards = [card for card in selected if isinstance(card, kota.Card)]
        draw = kota_svg.wide_picture if wide else kota_svg.picture
        return draw(view, words, cards, interactive, open_hands)
    squares = [move.square for move in selected if isinstance(move, bella.Move)]
    return bella_svg.picture(view, words, interactive=interactive, selected=squares)


def tell(event: Event, words: Words, rules: Rules) -> str:
    """An event as a sentence."""
    if isinstance(rules, kota.Rules):
        return kota_text.tell(cast(kota.Event, event), words, rules)
    return bella_text.tell(cast(bella.Event, event), words, rules)


def rules_note(rules: Rules, words: Words) -> str:
    """The note on the house rules or the assumed board, or an empty text if there are none."""
    if isinstance(rules, kota.Rules):
        return kota_text.rules_note(rules, words)
    return bella_text.rules_note(rules, words)
