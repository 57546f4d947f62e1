"""The exceptions that carry more than a message."""


class SearchError(MemoryError):
    """A request to a `PathService` or a `FieldService` failed. That `ticket` is dropped; the other results are kept."""

    def __init__(self, message: str, ticket: int) -> None:
        super().__init__(message, ticket)
        self.ticket = ticket

    def __str__(self) -> str:
        return str(self.args[0])
