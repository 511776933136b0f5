"""The bots' turns. They are taken on a timer, whether or not a page is open."""

import sqlite3
from random import Random
from threading import Timer

from flowerrules import CHANCE
from flowerrules.bots import greedy_bot
from web_table.store import Store, Table


class Bots:
    def __init__(self, store: Store, pace: float) -> None:
        """Each step waits ``pace`` seconds, so that people can follow it."""
        self.store = store
        self.pace = pace

    def wake(self, table: Table) -> None:
        """Call this whenever a table has changed."""
        if table.match.seat_to_act in table.settings.bots:
            timer = Timer(self.pace, self._step, [table])
            timer.daemon = True
            timer.start()

    def _step(self, table: Table) -> None:
        match = table.match
        if match.to_act is CHANCE:
            after = match.draw()
        else:
            after = match.play(greedy_bot(match.view(match.to_act), Random()))
        try:
            is_saved = self.store.advance(table, after)
        except sqlite3.OperationalError:  # the database is busy, so try the same step again
            self.wake(table)
            return
        if is_saved:  # otherwise another timer was first
            self.wake(table._replace(match=after))
