"""Kota Bunga as a picture."""

from collections.abc import Collection, Sequence

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import spell
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.setup import hand_size
from flowerrules.render import kota_text
from flowerrules.render.canvas import FAINT, MARGIN, WHITE, WIDTH, Canvas, Svg, button, clipped
from flowerrules.render.shapes import INK, at, box, centred, disc, tag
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
# Of a card, in the hand and in the trick. A long hand makes its cards narrower.
_WIDEST, _TALL, _LIFT = 38, 62, 12
_IN_A_ROW, _TO_TAP, _ROW = 7, 47, _LIFT + _TALL + 2
_GOES_ON = tag("path", d="M3 0h8v36h-9m4-4l-4 4l4 4", fill="none", stroke=FAINT, stroke_width=2)


def picture(
    view: kota.View,
    words: Words,
    marked: Collection[kota.Card] = (),
    interactive: bool = False,
    open_hands: Sequence[Hand] = (),
) -> Svg:
    """The table. ``marked`` cards of the hand are lifted. Its height stays the same all game."""
    canvas = Canvas(WIDTH, y=4)
    canvas.heading(words["cards"])
    statuses, in_front = kota_text.statuses(view, words), view.winners | {view.to_act}
    own = view.seat if interactive else None
    canvas.seats(words.names, view.hand_sizes, statuses, in_front, _backs, own)
    _trick(canvas, view, words)
    for seat, hand in kota_text.shown_hands(view, open_hands):
        canvas.heading(f"{words['hand']} ({words.names[seat]})")
        # A finger needs a wide card, so a long hand goes on in a second row.
        rows = 2 if interactive and hand_size(view.rules) > _IN_A_ROW else 1
        across = _IN_A_ROW if interactive else max(1, len(hand))
        pitch = _TO_TAP if interactive else min(_WIDEST, canvas.room / across)
        for place, card in enumerate(hand):
            row, column = divmod(place, across)
            held = _held(card, pitch, card in marked, words, interactive)
            canvas.parts.append(at(MARGIN + column * pitch, canvas.y + row * _ROW + _LIFT, held))
        if len(hand) > across:
            canvas.parts.append(at(MARGIN + across * pitch, canvas.y + _LIFT + _TALL / 2, _GOES_ON))
        canvas.y += rows * _ROW
    if note := kota_text.assumption(view.rules, words):
        canvas.paragraph(note)
    described = kota_text.table(view, words, open_hands)
    return canvas.document(kota.NAME, described, words.language, interactive)


def _backs(count: int) -> str:
    return "".join(box(11 * place, 0, 9, 5, 1, fill="#4f8a6b") for place in range(count))


def _trick(canvas: Canvas, view: kota.View, words: Words) -> None:
    """The latest set as cards, and a line for the earlier ones, the newest first."""
    canvas.heading(words["trick"])
    end = canvas.y + _TALL + 42
    if not view.trick:
        canvas.paragraph(words["opening" if view.opening else "no_trick"])
    else:
        latest, *earlier = reversed(view.trick)
        name = clipped(words.names[latest.seat], 14, 190)
        canvas.line(f"{name}: {words['worth']} {latest.number}", 14)
        for place, card in enumerate(latest.cards):
            face = _card(card, _WIDEST, latest.number)
            canvas.parts.append(at(MARGIN + place * _WIDEST, canvas.y + 1, face))
        canvas.y += _TALL + 3
        if earlier:
            sets = (f"{words.names[each.seat]}: {spell(each.cards)}" for each in earlier)
            canvas.line(" \N{LEFTWARDS ARROW} ".join(["", *sets]).strip(), fill=FAINT)
    canvas.y = max(canvas.y, end)


def _held(card: kota.Card, pitch: float, lifted: bool, words: Words, interactive: bool) -> str:
    style = {"transform": f"translate(0 -{_LIFT})", "stroke_width": 3} if lifted else {}
    if not interactive:
        return tag("g", _card(card, pitch), **style)
    name, pressed = words.say("Card {card}", card=card), str(lifted).lower()
    return button(name, _card(card, pitch), data_card=card, aria_pressed=pressed, **style)


def _card(card: kota.Card, pitch: float, counts: int | None = None) -> str:
    """A card, with a ring round the number that counts. The lower number is on top."""
    wide, half, parts = round(pitch - 2, 1), _TALL // 2, []
    for number, outline, y in (
        (card.low, f"M1 {half}V5q0-5 5-5h{wide - 10:g}q5 0 5 5V{half}Z", half / 2),
        (card.high, f"M1 {half}V{_TALL - 5}q0 5 5 5h{wide - 10:g}q5 0 5-5V{half}Z", half * 1.5),
    ):
        parts.append(tag("path", d=outline, fill=_TINTS[number - 1], stroke=INK, stroke_width=0.5))
        if number == counts:
            parts.append(disc(13.5, WHITE, edge=1.5, cx=pitch / 2, cy=y))
        parts.append(centred(pitch / 2, y, number, 17 if wide > 28 else 14, font_weight="bold"))
    return "".join(parts) + box(1, 0, wide, _TALL, 5, fill="none", stroke=INK)
