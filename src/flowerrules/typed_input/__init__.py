"""Reading what people type, and writing transcripts. Public names import from :mod:`flowerrules`.

The rules read only their own notation, and all short forms are here. ``vocabulary`` has words that
are understood in every language, which come from the gettext catalogues. ``lists`` and ``numbers``
are the shared readers. On them build ``boxes`` (a meadow or a die), ``moves`` (such as "two
sevens") and ``transcript`` (a whole game). ``loading`` opens a transcript or JSON, whichever it is
given. ``questions`` finds the rule that answers a question, by ``similarity`` to examples.
``set_up`` reads the names and choices with which a table begins.
"""
