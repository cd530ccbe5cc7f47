"""A copy of a repository that a benchmark may edit, and timed runs in it."""

import contextlib
import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.compare import run_or_exit
from scripts.report_edits import VERDICTS, Report, load_report


@dataclass(frozen=True)
class Timed:
    seconds: float
    processor_seconds: float
    log: str

    @property
    def reused(self) -> int:
        found = re.search(r"^Reusing (\d+)", self.log, re.MULTILINE)
        return int(found[1]) if found else 0


@dataclass(frozen=True)
class WorkingCopy:
    top: Path
    tests: Path
    scratch: Path

    def git(self, *words: str) -> str:
        return subprocess.run(["git", *words], cwd=self.top, capture_output=True, text=True, check=True).stdout

    def run(self, *command: str) -> Timed:
        """The processor's seconds leave out a compiler server that outlives the command."""
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        seconds = run_or_exit(list(command), self.tests, self.scratch / "output.log").seconds
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        return Timed(seconds, used, (self.scratch / "output.log").read_text(errors="replace"))

    def run_tool(self, *command: str) -> tuple[Timed, Report]:
        timed = self.run(*command, "--reporter", "json", "--output", str(self.scratch))
        return timed, load_report(self.scratch / "reports/mutation-report.json")

    @contextlib.contextmanager
    def store_kept(self) -> Iterator[None]:
        """Undoes what the runs inside do to the store."""
        store = self.tests / ".allele"
        kept = shutil.copytree(store, self.scratch / "store")
        yield
        shutil.rmtree(store)
        kept.rename(store)


@contextlib.contextmanager
def working_copy(tests: Path) -> Iterator[WorkingCopy]:
    """Of the last commit of the repository around `tests`."""
    asked = subprocess.run(["git", "rev-parse", "--show-toplevel"], cwd=tests, stdout=subprocess.PIPE, check=True)
    top = Path(asked.stdout.decode().removesuffix("\n"))
    with tempfile.TemporaryDirectory(prefix="allele-bench-") as name:
        scratch = Path(name).resolve()
        subprocess.run(["git", "clone", "--quiet", "--recurse-submodules", top, scratch / "copy"], check=True)
        yield WorkingCopy(scratch / "copy", scratch / "copy" / tests.resolve().relative_to(top), scratch)


def verdicts_by_id(report: Report) -> dict[str, str]:
    mutants = (mutant for entry in report["files"].values() for mutant in entry["mutants"])
    return {mutant["id"]: VERDICTS.get(mutant["status"], mutant["status"]) for mutant in mutants}
