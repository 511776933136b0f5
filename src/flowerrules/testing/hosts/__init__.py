"""Testing a user's own server, engine or database against the rules.

``machine`` deals the games. For each, ``scripts`` chooses what to do to the host, and a ``referee``
does it and compares each answer with the rules. ``secrecy`` then replays the game on two hosts
whose hidden cards differ. ``games`` joins those into the test of one game. A failure is made small
by ``shrinking``, and put into words by ``reports``.
"""
