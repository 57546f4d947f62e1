"""The verdicts so far, and the two files that hold them."""

import io
import tarfile
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

LARGEST_LOG = 1 << 20


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "FAILED"
    INCOMPLETE = "incomplete"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class Row:
    step: str
    seconds: float
    verdict: Verdict
    detail: str

    def __str__(self) -> str:
        detail = f": {self.detail}" if self.detail else ""
        return f"{self.step:<28} {self.seconds:4.0f} s  {self.verdict.value}{detail}"


def shortened(log: Path) -> bytes:
    """The start and the end of a log, since a faulty kernel can make a tool print without end."""
    with log.open("rb") as file:
        if log.stat().st_size <= LARGEST_LOG:
            return file.read()
        start = file.read(LARGEST_LOG // 2)
        file.seek(-LARGEST_LOG // 2, io.SEEK_END)
        return start + b"\n[The middle of this log is left out.]\n" + file.read()


class Report:
    def __init__(self, out: Path, logs: Path, heading: str) -> None:
        self.out = out
        self.logs = logs
        self.heading = heading
        self.rows: list[Row] = []
        self.sections: dict[str, str] = {}
        self.missed_targets: list[str] = []
        self.running = ""
        self.finished = False

    def add(self, step: str, verdict: Verdict, detail: str = "", seconds: float = 0) -> None:
        self.rows.append(Row(step, seconds, verdict, detail))
        self.running = ""
        self.publish_text()
        print(self.rows[-1], flush=True)

    def steps_with(self, verdict: Verdict) -> list[str]:
        return [row.step for row in self.rows if row.verdict is verdict]

    def conclusion(self) -> str:
        lists = {
            "Targets missed": self.missed_targets,
            "Not run": self.steps_with(Verdict.NOT_RUN),
            "Incomplete": self.steps_with(Verdict.INCOMPLETE),
        }
        lines = [f"{title}: {' '.join(steps)}" for title, steps in lists.items() if steps]
        if failed := self.steps_with(Verdict.FAILED):
            lines.append(f"FAILED: {' '.join(failed)}")
        elif self.finished:
            lines.append("Nothing failed." if lines else "Everything passed.")
        if not self.finished:
            lines.append(
                "UNFINISHED: the check " + (f"was running {self.running}." if self.running else "had not ended.")
            )
        return "\n".join(lines)

    def details(self) -> list[str]:
        parts = [f"{title}\n{text}" for title, text in self.sections.items()]
        for step in self.steps_with(Verdict.FAILED):
            log = self.logs / f"{step}.log"
            if log.exists():
                lines = shortened(log).decode(errors="replace").splitlines()
                parts.append("\n".join([f"The end of {log.name}:", *lines[-30:]]))
        return parts

    def publish_text(self) -> None:
        """This and the archive are replaced by a rename, so both are whole whenever the check is killed."""
        text = "\n\n".join([self.heading, "\n".join(map(str, self.rows)), *self.details(), self.conclusion()]) + "\n"
        (self.logs / "report.txt").write_text(text, encoding="utf-8")
        draft = self.out / ".draft"
        draft.write_text(text, encoding="utf-8")
        draft.replace(self.out / "report.txt")

    def publish(self) -> None:
        self.publish_text()
        draft = self.out / ".draft"
        with tarfile.open(draft, "w:gz", compresslevel=1, format=tarfile.GNU_FORMAT) as archive:
            for log in sorted(self.logs.iterdir()):
                if log.suffix in (".log", ".json", ".txt") and not log.name.startswith("."):
                    content = shortened(log)
                    entry = tarfile.TarInfo(log.name)
                    entry.size, entry.mtime = len(content), int(log.stat().st_mtime)
                    archive.addfile(entry, io.BytesIO(content))
        draft.replace(self.out / "logs.tar.gz")
