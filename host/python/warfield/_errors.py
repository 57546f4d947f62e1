"""The exceptions that carry more than a message."""


class SearchError(MemoryError):
    """A search of a `PathService` failed. The request of that `ticket` is dropped, and the other results are kept."""

    def __init__(self, message: str, ticket: int) -> None:
        super().__init__(message, ticket)
        self.ticket = ticket

    def __str__(self) -> str:
        return str(self.args[0])
