"""A scenario's settings on their way to its TOML reader."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import tomlkit


def plain(setting: Any) -> Any:
    """The same in Python's own types."""
    if isinstance(setting, np.generic | np.ndarray):
        return setting.tolist()
    if isinstance(setting, Mapping):
        return {key: plain(item) for key, item in setting.items()}
    if isinstance(setting, Iterable) and not isinstance(setting, str):
        return [plain(item) for item in setting]
    return setting


def value(setting: Any) -> str:
    # Within an array, a table is written on one line.
    array = tomlkit.array()
    array.append(plain(setting))
    return array.as_string()[1:-1]
