"""Our values as JSON, and back. The public names import from :mod:`flowerrules`.

``json_documents`` is the way in, and hands matches and scoresheets to ``saved_games`` and events to
``events``. All three build on ``converter``, which turns fields into JSON data strictly. The first
two add the ``envelope``: a document's format, game and type. ``decoding`` parses the text.
"""
