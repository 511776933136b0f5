"""Reading what people type, and writing transcripts.

Users import the public functions from :mod:`flowerrules`, except for ``parse_meadow`` and
``parse_die``, which they import from :mod:`flowerrules.bella_bluemchen`.

The games' own parsers read only exact notation, and this package reads every looser form. It mostly
compares *folded* text, from which ``core.text.fold`` has removed the differences of letter case,
Unicode form and spacing.

``vocabulary`` has the words that are understood, from the gettext catalogues of every language.
``lists`` and ``numbers`` are the shared readers, which are used by ``boxes`` (a meadow or a die),
``moves`` (such as "two sevens") and ``transcript`` (a whole game). ``loading`` opens a transcript
or JSON, whichever it is given. ``questions`` finds the rule that answers a question, by its
``similarity`` to example questions. ``set_up`` reads the names and choices with which a game at a
real table begins.
"""
