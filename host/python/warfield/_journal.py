"""The CSV file to which a sweep adds each row as it finishes, and from which a rerun learns what is done."""

import csv
import io
from pathlib import Path
from typing import Any

from ._table import Row

KEY = "key"
"""The last column: a digest of all that decides a battle. A row that was cut short lacks it."""
_GUARDED = ("=", "+", "-", "@", "\t", "\r", "'")
_TEXTS = ("winner", "ending", "hash")


def _guard(cell: Any) -> Any:
    """Keeps a spreadsheet from taking text for a formula."""
    return "'" + cell if isinstance(cell, str) and cell.startswith(_GUARDED) else cell


class Journal:
    def __init__(self, file: Path, columns: list[str]) -> None:
        self._file = file
        self._columns = [*columns, KEY]
        text = file.read_text(encoding="utf-8-sig") if file.exists() else ""
        rows = [row for row in csv.reader(io.StringIO(text)) if any(row)]
        if not rows:
            self._append([_guard(name) for name in self._columns])
        elif [name.removeprefix("'") for name in rows[0]] != self._columns:
            raise ValueError(
                f"{file}: its columns are {rows[0]}, but this sweep has {self._columns}; name another file"
            )
        elif not text.endswith("\n"):
            # Ends a row that was cut short, and its quotes.
            with file.open("a", encoding="utf-8") as stream:
                stream.write('"\n' if text.count('"') % 2 else "\n")
        whole = (dict(zip(self._columns, row, strict=True)) for row in rows[1:] if len(row) == len(self._columns))
        self._done = {row[KEY]: row for row in whole}

    def outcome(self, key: str, names: list[str]) -> Row | None:
        """Those columns of the battle's row, if it has one."""
        row = self._done.get(key)
        if row is None:
            return None
        try:
            return {name: row[name].removeprefix("'") or None if name in _TEXTS else int(row[name]) for name in names}
        except ValueError as error:
            raise ValueError(f"{self._file}: the row with the key {key} is damaged: {error}") from None

    def add(self, key: str, row: Row) -> None:
        self._append([*(_guard(row[name]) for name in self._columns[:-1]), key])

    def _append(self, cells: list[Any]) -> None:
        with self._file.open("a", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerow(cells)
