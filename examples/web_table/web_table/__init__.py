"""A table in the browser, built on the public names of flowerrules.

``serve`` is the command, and ``app`` has the routes. ``start`` turns the start form into a match,
and ``box`` reads the form's meadow and die. A wrong field raises the error in ``form_errors``.

``store`` keeps the match in SQLite. A player's tap is played on the stored match, and then ``bots``
take their turns. ``pages`` fills the templates from a seat's view, with hints and reviews from
``advice``. The table's own words are in ``texts``.
"""
