"""Kota Bunga as a picture."""

from collections.abc import Collection

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.model import HAND_SIZE
from flowerrules.render import art, kota_text
from flowerrules.render.canvas import MARGIN, WHITE, Canvas, Svg
from flowerrules.render.shapes import INK, at, box, centred, disc, label, tag
from flowerrules.render.words import Words

# A tint for each number helps the eye to find sets. The numbers alone say it all.
_TINTS = (
    "#ffffff",
    "#fbc9c4",
    "#fdd9a8",
    "#fbf0a0",
    "#cdeab0",
    "#b0e4da",
    "#b9dcfa",
    "#cfcbf7",
    "#f3c6ee",
    "#dcd3c4",
)
_CARD, _PITCH, _TALL = 36, 38, 68
_WIDTH = 2 * MARGIN + HAND_SIZE.most * _PITCH


def picture(view: kota.View, words: Words, marked: Collection[kota.Card] = ()) -> Svg:
    """The table. ``marked`` cards of the hand are lifted."""
    canvas = Canvas(_WIDTH, y=4)
    canvas.heading(words["cards"])
    statuses, in_front = kota_text.statuses(view, words), view.winners | {view.to_act}
    canvas.seats(words.names, statuses, in_front, lambda seat: _backs(view.hand_sizes[seat]))
    canvas.heading(words["trick"])
    if not view.trick:
        canvas.paragraph(words["opening" if view.opening else "no_trick"])
    for played in view.trick:
        _set(canvas, played, words, scale=1 if played is view.trick[-1] else 0.65)
    if view.seat is not None and view.hand:
        canvas.heading(f"{words['hand']} ({words.names[view.seat]})")
        canvas.y += 12 * bool(marked)
        for place, card in enumerate(view.hand):
            lifted = card in marked
            face = _card(card, edge=3 if lifted else 1)
            canvas.parts.append(at(MARGIN + 1 + place * _PITCH, canvas.y - 12 * lifted, face))
        canvas.y += _TALL + 4
    if note := kota_text.assumption(view.rules, words):
        canvas.y += 4
        canvas.paragraph(note, 13)
    return canvas.document(kota.NAME, kota_text.table(view, words))


def _backs(count: int) -> str:
    back = tag("rect", y=2, width=18, height=22, rx=3, fill="#4f8a6b", stroke=WHITE)
    emblem = at(9, 13, art.blossom(5, 7, WHITE, "#f6c531"), scale=0.32)
    cards = [at(32 + 12 * place, 0, back, emblem * (place == count - 1)) for place in range(count)]
    return label(24, 19, count, 16, text_anchor="end", font_weight="bold") + "".join(cards)


def _set(canvas: Canvas, played: kota.CardSet, words: Words, scale: float) -> None:
    cards = [at(n * _PITCH, 0, _card(card, played.number)) for n, card in enumerate(played.cards)]
    canvas.parts.append(at(MARGIN + 1, canvas.y, *cards, scale=scale))
    left, tall = MARGIN + 10 + len(cards) * _PITCH * scale, _TALL * scale
    caption = f"{words.names[played.seat]}: {words['worth']} {played.number}"
    top = tall / 2 - 11
    used = canvas.write(caption, left, canvas.y + top, 12 + 4 * scale, _WIDTH - MARGIN - left)
    canvas.y += max(tall, top + used) + 6


def _card(card: kota.Card, counts: int | None = None, edge: int = 1) -> str:
    """A card, with a ring round the number that counts. The lower number is on top."""
    half = _TALL // 2
    parts = []
    for number, outline, y in (
        (card.low, f"M0 {half}V6q0-6 6-6h{_CARD - 12}q6 0 6 6V{half}Z", half / 2),
        (card.high, f"M0 {half}V{_TALL - 6}q0 6 6 6h{_CARD - 12}q6 0 6-6V{half}Z", half * 1.5),
    ):
        parts.append(tag("path", d=outline, fill=_TINTS[number - 1], stroke=INK, stroke_width=0.5))
        if number == counts:
            parts.append(disc(14.5, WHITE, edge=1.5, cx=_CARD / 2, cy=y))
        parts.append(centred(_CARD / 2, y, number, 17, font_weight="bold"))
    border = box(0, 0, _CARD, _TALL, 6, fill="none", stroke=INK, stroke_width=edge)
    return "".join(parts) + border
