"""Our values as JSON, and back. The public names import from :mod:`flowerrules`.

``json_documents`` is the way in, and hands matches and scoresheets to ``saved_games`` and events to
``events``. All three build on ``converter``, which turns fields into JSON data strictly, and on
``envelope``, which says a document's format, game and type. ``decoding`` parses the text.
"""
