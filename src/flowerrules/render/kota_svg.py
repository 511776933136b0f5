"""Kota Bunga as a picture."""

from collections.abc import Collection, Sequence

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import spell
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.setup import hand_size
from flowerrules.render import kota_text
from flowerrules.render.canvas import FAINT, MARGIN, WHITE, WIDTH, Canvas, Svg, button, clipped
from flowerrules.render.seat_panels import SeatPanel, draw_seats
from flowerrules.render.shapes import INK, at, box, centred, disc, tag
from flowerrules.render.words import Words

# A tint for each number helps the eye to find sets. The tints carry no information of their own.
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
_CARD_WIDTH = 38  # with its gap; a long hand makes its cards narrower
_TAPPABLE_CARD_WIDTH = 47
_TAPPABLE_CARDS_IN_A_ROW = 7
_CARD_HEIGHT = 62
_WIDE_WIDTH = 560  # a small phone that is held sideways shows this at full size
_LIFT = 12  # how far a selected card stands out of the hand
_ROW_HEIGHT = _LIFT + _CARD_HEIGHT + 2
_TRICK_TEXT_HEIGHT = 42  # a line above the trick's cards, and a line below
_CAPTION_SIZE = 14  # of the line above the trick's cards
_NAME_SHARE_OF_CAPTION = 0.55  # the most of that line's width that a name may take
# This arrow shows that a hand goes on in the next row.
_WRAP_ARROW = tag("path", d="M3 0h8v36h-9m4-4l-4 4l4 4", fill="none", stroke=FAINT, stroke_width=2)


def picture(
    view: kota.View,
    words: Words,
    selected: Collection[kota.Card] = (),
    interactive: bool = False,
    open_hands: Sequence[Hand] = (),
) -> Svg:
    """The table, with the ``selected`` cards lifted. The picture keeps its height all game."""
    canvas = Canvas(WIDTH, y=4)
    canvas.heading(words["cards"])
    draw_seats(canvas, _panels(view, words, interactive))
    canvas.heading(words["trick"])
    _draw_trick(canvas, view, words)
    for seat, hand in kota_text.shown_hands(view, open_hands):
        canvas.heading(f"{words['hand']} ({words.names[seat]})")
        card_width: float
        if interactive:  # a finger needs a wide card, so a long hand goes on in a second row
            per_row = _TAPPABLE_CARDS_IN_A_ROW
            rows = 2 if hand_size(view.rules) > per_row else 1
            card_width = _TAPPABLE_CARD_WIDTH
        else:
            per_row = max(1, len(hand))
            rows = 1
            card_width = min(_CARD_WIDTH, canvas.room / per_row)
        cards = [
            _card_in_hand(card, card_width, card in selected, words, interactive) for card in hand
        ]
        _draw_hand(canvas, cards, card_width, per_row)
        canvas.y += rows * _ROW_HEIGHT
    return _finish(canvas, view, words, interactive, open_hands)


def wide_picture(
    view: kota.View,
    words: Words,
    selected: Collection[kota.Card],
    interactive: bool,
    open_hands: Sequence[Hand],
) -> Svg:
    """For a phone held sideways. The trick stands beside the players, and a hand takes one row."""
    seats_canvas = Canvas(WIDTH, y=6)
    draw_seats(seats_canvas, _panels(view, words, interactive))
    trick_left = WIDTH - MARGIN
    trick_canvas = Canvas(_WIDE_WIDTH - trick_left, y=4)
    _draw_trick(trick_canvas, view, words)
    # The room that a lifted card needs may overlap the trick's last line.
    canvas = Canvas(_WIDE_WIDTH, y=max(seats_canvas.y, trick_canvas.y - _LIFT / 2))
    canvas.parts += [*seats_canvas.parts, at(trick_left, 0, *trick_canvas.parts)]
    for seat, hand in kota_text.shown_hands(view, open_hands):
        if open_hands:
            canvas.heading(f"{words['hand']} ({words.names[seat]})")
        per_row = max(hand_size(view.rules), len(hand))
        card_width = min(_TAPPABLE_CARD_WIDTH, canvas.room / per_row)
        cards = [
            _card_in_hand(card, card_width, card in selected, words, interactive) for card in hand
        ]
        _draw_hand(canvas, cards, card_width, per_row)
        canvas.y += _ROW_HEIGHT
    return _finish(canvas, view, words, interactive, open_hands)


def _finish(
    canvas: Canvas, view: kota.View, words: Words, interactive: bool, open_hands: Sequence[Hand]
) -> Svg:
    if note := kota_text.rules_note(view.rules, words):
        canvas.paragraph(note)
    description = kota_text.table(view, words, open_hands)
    return canvas.document(kota.NAME, description, words.language, interactive)


def _panels(view: kota.View, words: Words, interactive: bool) -> list[SeatPanel]:
    return [
        SeatPanel(
            name=words.names[seat],
            count=count,
            strip=_card_backs(count),
            status=kota_text.status(view, seat, words),
            is_highlighted=seat == view.to_act or seat in view.winners,
            has_won=seat in view.winners,
            is_own=interactive and seat == view.seat,
        )
        for seat, count in enumerate(view.hand_sizes)
    ]


def _card_backs(count: int) -> str:
    return "".join(box(11 * index, 0, 9, 5, 1, fill="#4f8a6b") for index in range(count))


def _draw_trick(canvas: Canvas, view: kota.View, words: Words) -> None:
    """The latest set as cards, and a line for the earlier ones, the newest first."""
    bottom = canvas.y + _CARD_HEIGHT + _TRICK_TEXT_HEIGHT  # the same room for any trick
    if not view.trick:
        canvas.paragraph(words["opening" if view.opening else "no_trick"])
    else:
        latest, *earlier = reversed(view.trick)
        name = clipped(
            words.names[latest.seat], _CAPTION_SIZE, canvas.room * _NAME_SHARE_OF_CAPTION
        )
        canvas.line(f"{name}: {words['worth']} {latest.number}", _CAPTION_SIZE)
        width = min(_CARD_WIDTH, canvas.room / len(latest.cards))
        for index, card in enumerate(latest.cards):
            face = _card(card, width, circled_number=latest.number)
            canvas.parts.append(at(MARGIN + index * width, canvas.y + 1, face))
        canvas.y += _CARD_HEIGHT + 3
        if earlier:
            sets = [
                f"\N{LEFTWARDS ARROW} {words.names[played.seat]}: {spell(played.cards)}"
                for played in earlier
            ]
            canvas.line(" ".join(sets), fill=FAINT)
    canvas.y = max(canvas.y, bottom)


def _draw_hand(canvas: Canvas, cards: Sequence[str], width: float, per_row: int) -> None:
    """Lay out the drawings of a hand's cards, each ``width`` wide."""
    for index, card in enumerate(cards):
        row, column = divmod(index, per_row)
        top = canvas.y + row * _ROW_HEIGHT + _LIFT
        canvas.parts.append(at(MARGIN + column * width, top, card))
    if len(cards) > per_row:
        middle = canvas.y + _LIFT + _CARD_HEIGHT / 2
        canvas.parts.append(at(MARGIN + per_row * width, middle, _WRAP_ARROW))


def _card_in_hand(
    card: kota.Card, width: float, lifted: bool, words: Words, interactive: bool
) -> str:
    face = _card(card, width)
    style = {"transform": f"translate(0 -{_LIFT})", "stroke_width": 3} if lifted else {}
    if not interactive:
        return tag("g", face, **style)
    name = words.say("Card {card}", card=card)
    return button(name, face, data_card=card, aria_pressed="true" if lifted else "false", **style)


def _card(card: kota.Card, width: float, circled_number: int | None = None) -> str:
    """A card with its lower number on top. ``width`` includes the gap to its neighbours."""
    face_width = round(width - 2, 1)
    straight = f"{face_width - 10:g}"  # the edge between two rounded corners
    half = _CARD_HEIGHT // 2
    upper_outline = f"M1 {half}V5q0-5 5-5h{straight}q5 0 5 5V{half}Z"
    lower_outline = f"M1 {half}V{_CARD_HEIGHT - 5}q0 5 5 5h{straight}q5 0 5-5V{half}Z"
    font_size = 17 if face_width > 28 else 14

    def draw_half(number: int, outline: str, y: float) -> str:
        drawing = tag("path", d=outline, fill=_TINTS[number - 1], stroke=INK, stroke_width=0.5)
        if number == circled_number:
            drawing += disc(min(13.5, face_width / 2), WHITE, outline_width=1.5, cx=width / 2, cy=y)
        return drawing + centred(width / 2, y, number, font_size, font_weight="bold")

    upper = draw_half(card.low, upper_outline, half / 2)
    lower = draw_half(card.high, lower_outline, half * 1.5)
    return upper + lower + box(1, 0, face_width, _CARD_HEIGHT, 5, fill="none", stroke=INK)
