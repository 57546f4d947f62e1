"""Films a battle in one call, for a file or for a notebook."""

import base64
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _core
from ._arrays import whole

_DEFAULT_TICKS = 10_000


@dataclass(frozen=True)
class Clip:
    """A finished film. A notebook plays it inline."""

    frames: int
    format: str
    """'mp4', 'gif', or 'png' for numbered frames."""
    data: bytes = field(repr=False)
    """The film's bytes. Numbered frames have none."""

    def _repr_html_(self) -> str | None:
        text = base64.b64encode(self.data).decode()
        if self.format == "mp4":
            source = f"data:video/mp4;base64,{text}"
            return f'<video controls autoplay loop muted style="max-width: 100%" src="{source}"></video>'
        return f'<img src="data:image/gif;base64,{text}">' if self.format == "gif" else None


def film(
    battle: _core.BattleView | _core.Replay,
    file: str | os.PathLike[str] | None = None,
    *,
    ticks: int | None = None,
    every: int = 1,
    fps: int = 30,
    **options: Any,
) -> Clip:
    """Fights a copy of a battle, or plays a replay on, and films its first, its last and every `every`th tick.

    It ends after `ticks`, or else when the battle does; one with no time limit gets 10,000 ticks. `file` is as for
    `Film`, and without one the film is an MP4 in memory. The other keywords are those of `BattlePainter`, but the
    `size` is 1280 x 720 unless it is given.
    """
    if file is None:
        with tempfile.TemporaryDirectory() as folder:
            return film(battle, Path(folder, "film.mp4"), ticks=ticks, every=every, fps=fps, **options)
    if whole(every, "every") < 1:
        raise ValueError(f"every is {every}, but must be at least 1")
    if ticks is not None and whole(ticks, "ticks") < 0:
        raise ValueError(f"ticks is {ticks}, but a battle cannot run backwards")
    if not isinstance(battle, _core.BattleView | _core.Replay):
        raise TypeError(f"film takes a Battle or a Replay, not {type(battle).__name__}")

    played = battle if isinstance(battle, _core.Replay) else battle.clone()
    shown = played.battle if isinstance(played, _core.Replay) else played
    first = shown.tick
    end = played.last_tick if isinstance(played, _core.Replay) else _core.time_limit(shown) or first + _DEFAULT_TICKS
    end = end if ticks is None else first + ticks
    with _core.Film(file, fps) as writer:
        painter = _core.BattlePainter(shown, **{"size": _core.FILM_SIZE, **options})
        while True:
            last = shown.tick >= end or (played.finished if isinstance(played, _core.Replay) else played.decided)
            if last or (shown.tick - first) % every == 0:
                writer.add(painter.paint(shown))
            if last:
                break
            played.run()
            painter.observe(shown)
    extension = Path(file).suffix.lower().removeprefix(".")
    return Clip(writer.frames, extension, b"" if extension == "png" else Path(file).read_bytes())
