"""Whole games as text that a person can type at the table.

A transcript starts from a fresh set-up, or from a *position*, which is a game in mid-play.

``lines`` cuts the text into lines of a label and a value. ``reading`` sorts those into the
``header``, the turns, the ``results`` and the ``asides`` (titles and notes), and then referees the
turns. ``players`` and ``option_line`` each read one header line. What differs between the games is
in ``kota_lines`` and ``bella_lines``, behind the protocol in ``dialects``. ``writing`` turns a game
into text, and ``round_trip`` checks that a written position reads back unchanged.
"""

from flowerrules.typed_input.transcript.round_trip import to_transcript

__all__ = ["to_transcript"]
