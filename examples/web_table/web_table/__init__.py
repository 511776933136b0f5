"""A table in the browser, built on the public names of flowerrules.

``serve`` is the command, and ``app`` has the routes. ``start`` and ``box`` turn the start form into
a match or one of the ``form_errors``, and ``store`` keeps the match in SQLite. A tap is played on
the stored match, and then ``bots`` take their turns. ``pages`` fills the templates from a seat's
view, with hints and reviews from ``advice``. The table's own words are in ``texts``.
"""
