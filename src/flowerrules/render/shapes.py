"""SVG elements."""

from html import escape

INK = "#26302a"


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. ``children`` are markup; attribute values are escaped.

    An underscore in an attribute's name stands for a hyphen.
    """
    start = name
    for key, value in attributes.items():
        start += f' {key.replace("_", "-")}="{_attribute_text(value)}"'
    if not children:
        return f"<{start}/>"
    return f"<{start}>{''.join(children)}</{name}>"


def _attribute_text(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 1):zg}"  # z writes -0 as 0
    return escape(str(value))


def at(x: float, y: float, *children: str, scale: float = 1, rotation: float = 0) -> str:
    """``children`` with their origin moved to (x, y). ``rotation`` is in degrees, clockwise."""
    transform = f"translate({x:z.1f} {y:z.1f})"
    if rotation:
        transform += f" rotate({rotation:.1f})"
    if scale != 1:
        transform += f" scale({scale:.2f})"
    return tag("g", *children, transform=transform)


def box(x: float, y: float, width: float, height: float, corner: float, **style: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=corner, **style)


def disc(radius: float, fill: str, outline_width: float = 0, **style: object) -> str:
    """A circle round the origin. By default it has no outline."""
    outline = {"stroke": INK, "stroke_width": outline_width} if outline_width else {}
    return tag("circle", r=radius, fill=fill, **(outline | style))


def label(x: float, y: float, text: object, size: float, **style: object) -> str:
    """One line of text. This is the only way for text to enter a picture's body."""
    return tag("text", escape(str(text)), x=x, y=y, font_size=size, **style)


def centred(x: float, y: float, text: object, size: float, **style: object) -> str:
    """One line with its middle at (x, y)."""
    return label(x, y + size * 0.35, text, size, text_anchor="middle", **style)
