"""A run of allele that a test can watch and disturb."""

import contextlib
import os
import signal
import subprocess
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from support import ALLELE, LIMIT_SECONDS, Case, Report, load_report

MARK = "ALLELE_TEST_RUN"


def wait_until(condition: Callable[[], object], seconds: float = LIMIT_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


class BackgroundRun:
    """Its temp files and its report go to `folder`. Its processes are known by a mark in their environment."""

    def __init__(self, case: Case, folder: Path, *args: str, wrapper: tuple[str, ...] = ()) -> None:
        self.folder, self.temp, self.mark = folder, folder / "temp", str(uuid.uuid4())
        self.temp.mkdir()
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*wrapper, ALLELE, "run", "--reporter", "json", "--output", folder, *case.args, *args],
                cwd=case.cwd,
                env=os.environ | {"TMPDIR": str(self.temp), MARK: self.mark, "G_MESSAGES_DEBUG": "all"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    @property
    def report(self) -> Report:
        return load_report(self.folder / "reports/mutation-report.json")

    def await_attempts(self, count: int) -> None:
        wait_until(lambda: self.log.count(": mutant ") >= count or self.process.poll() is not None)

    def finish(self) -> int:
        return self.process.wait(LIMIT_SECONDS)

    def processes(self) -> dict[int, int]:
        """The parent of each that still runs."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if f"{MARK}={self.mark}".encode() in (folder / "environ").read_bytes():
                    found[int(folder.name)] = int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1])
        return found

    def leftovers(self) -> list[object]:
        """The processes and scratch folders that are still there after a moment."""

        def find() -> list[object]:
            return [*self.processes(), *self.temp.glob("allele-*")]

        wait_until(lambda: not find(), 20)
        return find()

    def end(self) -> None:
        for pid in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()
