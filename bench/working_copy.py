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

    @property
    def summary(self) -> str:
        """What a run of allele says of its reuse and, with --timings, of its phases."""
        said = r"^(?:Trying \d+|Reusing \d+|Earlier verdicts .*|The time limit has come|time\t.*)"
        return "; ".join(
            words.removeprefix("time\t").replace("\t", " ") for words in re.findall(said, self.log, re.MULTILINE)
        )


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
        try:
            yield
        finally:
            shutil.rmtree(store)
            shutil.move(kept, store)


def clone_with_edits(source: WorkingCopy) -> WorkingCopy:
    """Edits to tracked files, such as another target framework, become a last commit."""
    top = source.scratch / "copy"
    copy = WorkingCopy(top, top / source.tests.relative_to(source.top), source.scratch)
    source.git("clone", "--quiet", "--recurse-submodules", ".", str(top))
    patch = source.scratch / "edits.patch"
    source.git("diff", "HEAD", "--binary", f"--output={patch}")
    if patch.stat().st_size:
        copy.git("apply", "--index", str(patch))
        copy.git("-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--message=Edits")
    return copy


@contextlib.contextmanager
def working_copy(tests: Path, in_place: bool = False) -> Iterator[WorkingCopy]:
    """Of the repository around `tests`. In place, it is that repository itself, with its store."""
    asked = subprocess.run(["git", "rev-parse", "--show-toplevel"], cwd=tests, stdout=subprocess.PIPE, check=True)
    with tempfile.TemporaryDirectory(prefix="allele-bench-") as name:
        source = WorkingCopy(Path(asked.stdout.decode().removesuffix("\n")), tests.resolve(), Path(name).resolve())
        yield source if in_place else clone_with_edits(source)


def verdicts_by_id(report: Report) -> dict[str, str]:
    mutants = (mutant for entry in report["files"].values() for mutant in entry["mutants"])
    return {mutant["id"]: VERDICTS.get(mutant["status"], mutant["status"]) for mutant in mutants}
