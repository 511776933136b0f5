"""Small pieces of reStructuredText."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from textwrap import indent


def text(words: str) -> str:
    """Plain words, so that nothing in them reads as markup."""
    return re.sub(r"([\\*`|]|_\b)", r"\\\1", words)


def heading(title: str, underline: str, anchor: str = "") -> str:
    return f".. anchor:: {anchor}\n\n" * bool(anchor) + f"{title}\n{underline * len(title)}"


def block(opening: str, *paragraphs: str, options: str = "") -> str:
    body = "\n\n".join(paragraphs)
    return f".. {opening}\n" + f"   {options}\n" * bool(options) + f"\n{indent(body, '   ')}"


def html(markup: str) -> str:
    """Markup that the search leaves out, since a picture's labels make no sense as text."""
    return block("container:: no-search", block("raw:: html", markup))


def folded(summary: str, *paragraphs: str) -> str:
    opening = block("raw:: html", f"<details><summary>{escape(summary)}</summary>")
    return "\n\n".join([opening, *paragraphs, block("raw:: html", "</details>")])


def figure(svg: str, caption: str = "", attributes: Mapping[str, str] | None = None) -> str:
    """HTML. ``caption`` is HTML too."""
    above = f"<figcaption>{caption}</figcaption>" if caption else ""
    more = "".join(f' {name}="{escape(value)}"' for name, value in (attributes or {}).items())
    return f'<figure class="picture"{more}>{above}{svg}</figure>'


def links(ids: Iterable[str]) -> str:
    return ", ".join(f":rule:`{id}`" for id in dict.fromkeys(ids))


def bullets(items: Iterable[str], mark: str = "-") -> str:
    return "\n".join(f"{mark} {item}" for item in items)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["* - " + "\n  - ".join(map(str, row)) for row in (header, *rows)]
    return block("list-table::", "\n".join(lines), options=":header-rows: 1")
