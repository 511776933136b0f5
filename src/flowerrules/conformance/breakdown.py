"""An engine's failure to answer."""


class Breakdown(Exception):
    """The engine gave no usable answer. This ends the run, and never counts as a refused action.

    ``ran`` is false if the engine could not be started, or ended without printing anything.
    """

    def __init__(self, message: str, *, ran: bool = True) -> None:
        super().__init__(message)
        self.ran = ran
