"""Sphinx settings."""

import sys
from pathlib import Path

from sphinx.application import Sphinx

import flowerrules
from flowerrules.conformance.cases import schemas

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE / "_ext"), str(HERE.parent)]  # the pages are generated from the tests too

project = "flowerrules"
release = flowerrules.__version__
copyright = "2026 The flowerrules maintainers. An unofficial project"

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.viewcode",
    "sphinx_copybutton",
    "ruledocs",
]
exclude_patterns = ["_build"]
smartquotes_action = "qe"  # leave --options alone

locale_dirs = ["locale"]
gettext_compact = "pages"  # one catalogue for all pages

autodoc_member_order = "bysource"
autodoc_default_options = {"no-value": True}
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 70
add_module_names = False
toc_object_entries_show_parents = "hide"
doctest_show_successes = False
copybutton_prompt_text = r">>> |\.\.\. ?"
copybutton_prompt_is_regexp = True
copybutton_copy_empty_lines = False  # those of the output
copybutton_selector = (
    "div:not(.highlight-none, .highlight-text, .highlight-diff) > div.highlight > pre"
)

html_theme = "furo"
html_title = "flowerrules"
html_static_path = ["_static"]
html_css_files = ["rules.css", "pages.css", ("print.css", {"media": "print"})]
html_js_files = [
    "site.js",
    "page.js",
    "storage.js",
    "python.js",
    "hand-editor.js",
    ("try.js", {"defer": "defer"}),
    ("sheet.js", {"defer": "defer"}),
]
templates_path = ["_templates"]
html_copy_source = False


def _add_schemas(app: Sphinx, error: Exception | None) -> None:
    for name, text in schemas().items():
        (app.outdir / name).write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _add_schemas)
