"""The Sphinx extension that writes the pages' generated parts, and links to clauses.

A line ``.. generated:: NAME ARGUMENTS`` in a page is replaced by what the function NAME yields.
Such a function is a *writer*: it yields reStructuredText, built with the helpers in ``markup``.

The writers for the programmers' pages are listed in the ``WRITERS`` of the modules ``evidence``
(each clause's code and tests), ``specification`` (with its ``formulas``), ``assurance``,
``reference`` and ``diagram``.

The writers for the players' pages, which ``editions`` builds in each language, are listed in the
``TRANSLATED_WRITERS`` of ``rulebook`` (clauses, with pictures of ``scenes``) and ``annotated``.
These take a ``Wording`` as their first argument.

After the build, ``runtime`` adds what a browser loads: the ``downloads``, the ``translations``,
the ``search_index``, and ``browser`` and ``sheet``, which run in Pyodide.
"""

import re
from textwrap import indent
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective, SphinxRole

from flowerrules import clauses, rulings
from ruledocs import (
    annotated,
    assurance,
    diagram,
    editions,
    evidence,
    reference,
    rulebook,
    runtime,
    specification,
)
from ruledocs.wording import Wording

_WRITERS = {
    function.__name__: function
    for module in (assurance, diagram, evidence, reference, specification)
    for function in module.WRITERS
}
_TRANSLATED_WRITERS = {
    function.__name__: function
    for module in (annotated, rulebook)
    for function in module.TRANSLATED_WRITERS
}
_RULES = {rule.id: rule for rule in (*clauses(house_rules=True), *rulings())}
# What autodoc prints in a signature, and what a reader would write.
_SIGNATURE_SUBSTITUTIONS = {
    r"Clause\(id=('[^']+').*": r"clause(\1)",
    r"^NOTHING$": "seat",  # the default of TrickWon's leader is its seat
    r"^Ellipsis$": "<whoever is to act>",
    r"^([A-Z])_co$": r"\1",
    r"^_View$": "View",
}


class Anchor(SphinxDirective):
    """A label whose HTML anchor is the id itself, dots and all."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        id = self.arguments[0]
        self.env.domains.standard_domain.note_hyperlink_target(id, self.env.docname, id, id)
        return [nodes.target("", "", ids=[id])]


class Link(SphinxRole):
    """An id as a link to its anchor. Ids are English, so a translation shows the rule's title."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        target = {"refdomain": "std", "reftype": "ref", "reftarget": self.text}
        link = addnodes.pending_xref("", refexplicit=True, refwarn=True, **target)
        if editions.is_translation(self.config):
            link += nodes.inline("", Wording(self.config.language).title(_RULES[self.text]))
            return [link], []
        link += nodes.inline("", self.text)
        return [nodes.literal("", "", link)], []


def _generate(app: Sphinx, page: str, source: list[str]) -> None:
    def write(directive: re.Match[str]) -> str:
        if app.builder.name == "gettext":
            return ""  # the writers translate their own words
        app.env.note_reread()  # it depends on code, which Sphinx does not watch
        name, *arguments = directive["call"].split()
        if name in _TRANSLATED_WRITERS:
            parts = _TRANSLATED_WRITERS[name](Wording(app.config.language), *arguments)
        else:
            parts = _WRITERS[name](*arguments)
        return indent("\n\n".join(parts), directive["margin"])

    pattern = r"^(?P<margin> *)\.\. generated:: (?P<call>.+)$"
    source[0] = re.sub(pattern, write, source[0], flags=re.MULTILINE)


def _prefer_own_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """Put a section's ``Anchor`` first, to make it the permalink. Unlike a title, it is stable."""
    for section in doctree.findall(nodes.section):
        section["ids"].sort(key=_is_own_anchor, reverse=True)


def _is_own_anchor(id: str) -> bool:
    """Our ids have dots. Of the ids that Sphinx gives to sections, only a module's can."""
    return "." in id and not id.startswith("module-")


def _plain_signatures(app: Sphinx, doctree: nodes.document) -> None:
    for signature in doctree.findall(addnodes.desc_signature):
        _name_the_games(signature)
        for text in list(signature.findall(nodes.Text)):
            shown = str(text)
            for pattern, plain in _SIGNATURE_SUBSTITUTIONS.items():
                shown = re.sub(pattern, plain, shown)
            text.parent.replace(text, nodes.Text(shown))


def _name_the_games(signature: addnodes.desc_signature) -> None:
    """Outside a game's own module, ``Rules`` alone does not say whose."""
    for link in signature.findall(addnodes.pending_xref):
        game = re.search(r"(kota_bunga|bella_bluemchen)\.", link["reftarget"])
        own_module = signature.get("module") or ""
        if game and game[1] not in own_module:
            for text in list(link.findall(nodes.Text)):
                class_name = text.rpartition(".")[2]
                text.parent.replace(text, nodes.Text(f"{game[1]}.{class_name}"))


def setup(app: Sphinx) -> dict[str, Any]:
    editions.setup(app)
    app.add_directive("anchor", Anchor)
    app.add_role("rule", Link())
    app.add_role("ruling", Link())
    app.connect("source-read", _generate)
    # Before Sphinx collects the table of contents, which it does at the default priority of 500.
    app.connect("doctree-read", _prefer_own_anchors, priority=400)
    app.connect("doctree-read", _plain_signatures)
    app.connect("build-finished", runtime.add_to_site)
    return {"parallel_read_safe": True}
