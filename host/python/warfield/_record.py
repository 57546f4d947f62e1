"""What the plain classes of a scenario share."""

from dataclasses import dataclass, fields
from typing import Any, Literal

Cell = tuple[int, int]
Area = tuple[int, int, int, int]
Stance = Literal["assault", "hold", "territory", "reach"]


@dataclass(slots=True)
class Record:
    """Pickles by the names of its fields. One that a pickle lacks gets its default, so later versions may add some.

    A subclass has slots, so that assigning to a misspelt field is an error.
    """

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        type(self).__init__(self, **state)
