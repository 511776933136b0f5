"""What a user's bot or engine may raise. Ctrl-C is not its failure."""

from asyncio import CancelledError

USER_FAILURES = (Exception, SystemExit, CancelledError)
