"""Another project's docs. ``nox -s docs`` builds them against ours, with warnings as errors."""

extensions = ["sphinx.ext.intersphinx"]
intersphinx_mapping = {"flowerrules": ("../html/", "../../../docs/_build/html/objects.inv")}
nitpicky = True
