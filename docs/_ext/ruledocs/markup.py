"""Small pieces of reStructuredText."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from textwrap import indent


def text(words: str) -> str:
    """Plain words, so that nothing in them reads as markup."""
    return re.sub(r"([\\*`|]|_\b)", r"\\\1", words)


def heading(title: str, underline: str, anchor: str = "") -> str:
    underlined = f"{title}\n{underline * len(title)}"
    return f".. anchor:: {anchor}\n\n{underlined}" if anchor else underlined


def block(opening: str, *paragraphs: str, options: str = "") -> str:
    """A directive. ``opening`` is its name and arguments, such as ``code-block:: text``."""
    lines = [f".. {opening}"]
    if options:
        lines.append(f"   {options}")
    body = indent("\n\n".join(paragraphs), "   ")
    return "\n".join([*lines, "", body])


def html(markup: str) -> str:
    """Markup that the search leaves out, since a picture's labels make no sense as text."""
    return block("container:: no-search", block("raw:: html", markup))


def folded(summary: str, *paragraphs: str) -> str:
    """Paragraphs that are hidden until the reader opens them."""
    opening = block("raw:: html", f"<details><summary>{escape(summary)}</summary>")
    return "\n\n".join([opening, *paragraphs, block("raw:: html", "</details>")])


def figure(svg: str, caption: str = "", attributes: Mapping[str, str] | None = None) -> str:
    """A picture as HTML. ``caption`` is HTML too."""
    opening = '<figure class="picture"'
    for name, value in (attributes or {}).items():
        opening += f' {name}="{escape(value)}"'
    if caption:
        caption = f"<figcaption>{caption}</figcaption>"
    return f"{opening}>{caption}{svg}</figure>"


def clause_prefix(game_id: str) -> str:
    """How a game's clause ids begin: ``kota`` or ``bella``."""
    return game_id.partition("-")[0]


def links(ids: Iterable[str]) -> str:
    return ", ".join(f":rule:`{id}`" for id in dict.fromkeys(ids))


def bullets(items: Iterable[str], mark: str = "-") -> str:
    return "\n".join(f"{mark} {item}" for item in items)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["* - " + "\n  - ".join(map(str, row)) for row in (header, *rows)]
    return block("list-table::", "\n".join(lines), options=":header-rows: 1")
