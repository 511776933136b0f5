"""Our values as JSON, and back. Import the public names from :mod:`flowerrules`.

Start reading at ``json_documents``, which has ``to_json`` and ``from_json``. It leaves matches and
scoresheets to ``saved_games``, and the reading of events and violations to ``events``.

``converter`` turns a value's fields into JSON data and back, and coerces nothing. ``envelope``
writes and checks the fields that open a document: its format, game and type. ``decoding`` turns
bytes into text, and text into JSON data.
"""
