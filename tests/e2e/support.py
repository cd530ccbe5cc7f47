"""What end-to-end tests share: copies of the cases, runs of allele, and the marks that hold expected verdicts.

A case is a folder of C# projects with a case.json, whose "cwd" is the folder to run in and whose "args" go to
`allele run`. A mark ends a source line, and stands for the edit of the first occurrence on that line:

    return a + b; //? a + b => a - b : killed ;; a + b => a * b : survived

The verdict is killed (or timed out), survived, uncovered, or none for an edit that must not be scored.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT))

from scripts.report_edits import VERDICTS, EditKey, Report, edit_key, load_report, offset_of, scored_edits  # noqa: E402

ALLELE = Path(os.environ.get("ALLELE", ROOT / "build/allele")).absolute()
CASES = ROOT / "tests/cases"
PACKAGES = ROOT / "build/packages"
TOOLS = ROOT / "build/tools"

# Only there to end a hang.
LIMIT_SECONDS = 600
GENERATED = {"bin", "obj", "artifacts", ".allele"}


@dataclass(frozen=True)
class Mark:
    key: EditKey
    label: str
    verdict: str


@dataclass(frozen=True)
class Run:
    code: int
    stdout: str
    stderr: str

    def __str__(self) -> str:
        return f"exit code {self.code}\n{self.stdout[-3000:]}\n{self.stderr[-3000:]}"


@dataclass(frozen=True)
class Case:
    root: Path
    cwd: Path
    args: list[str]


def allele(*args: str | Path, cwd: Path, env: dict[str, str] | None = None) -> Run:
    """Runs allele to its end. `env` adds to the environment."""
    # Files, since a build server that outlives the run would keep a pipe open.
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        done = subprocess.run(
            [ALLELE, *args],
            cwd=cwd,
            env=os.environ | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            timeout=LIMIT_SECONDS,
            check=False,
        )
        stdout.seek(0)
        stderr.seek(0)
        return Run(done.returncode, stdout.read().decode(), stderr.read().decode())


def execute(*command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> Run:
    # A file, since a build server that outlives the command would keep a pipe open.
    with tempfile.TemporaryFile() as output:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=os.environ | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            timeout=LIMIT_SECONDS,
            check=False,
        )
        output.seek(0)
        return Run(done.returncode, output.read().decode(), "")


def git(folder: Path, *words: str) -> str:
    """What it prints. The user's own settings play no part."""
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *words]
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, text=True).stdout.strip()


def user_files(root: Path) -> dict[Path, bytes]:
    """The content of every file that is not the product of a build or of allele."""
    paths = (path.relative_to(root) for path in root.rglob("*") if path.is_file())
    return {path: (root / path).read_bytes() for path in paths if GENERATED.isdisjoint(path.parts)}


def replace_in(path: Path, old: str, new: str) -> None:
    content = path.read_bytes()
    if old.encode() not in content:
        raise ValueError(f"{path} has no {old!r}")
    path.write_bytes(content.replace(old.encode(), new.encode()))


def read_marks(root: Path) -> list[Mark]:
    marks = []
    for path, content in sorted(user_files(root).items()):
        lines = content.decode("utf-8-sig").split("\n") if path.suffix == ".cs" else []
        for row, line in enumerate(lines):
            code, _, expectations = line.partition("//?")
            for expectation in expectations.split(";; ") if expectations else []:
                change, _, verdict = map(str.strip, expectation.rpartition(" : "))
                old, _, new = map(str.strip, change.partition(" => "))
                label = f"{path}:{row + 1}: {change}"
                if not old or old not in code or verdict not in {*VERDICTS.values(), "none"}:
                    raise ValueError(f"bad mark at {label}")
                edited = "\n".join([*lines[:row], code.replace(old, new, 1), *lines[row + 1 :]])
                marks.append(Mark(edit_key((root / path).resolve(), edited), label, verdict))
    return marks


def mutants_of(report: Report) -> list[dict]:
    return [mutant for entry in report["files"].values() for mutant in entry["mutants"]]


def span_of(source: str, mutant: dict) -> slice:
    lines = source.split("\n")
    return slice(*(offset_of(lines, mutant["location"][side]) for side in ["start", "end"]))


def verdicts_of(report: Report) -> dict[str, str]:
    """Each mutant's verdict, or its status if it is not scored, under a name that is the same in any copy of a case."""
    return {
        f"{name}:{mutant['location']['start']['line']}: {mutant['description']} [{mutant['id']}]": VERDICTS.get(
            mutant["status"], mutant["status"]
        )
        for name, entry in report["files"].items()
        for mutant in entry["mutants"]
    }


class AlleleTest(unittest.TestCase):
    maxDiff = None

    def temp_folder(self, parent: Path | None = None) -> Path:
        folder = tempfile.TemporaryDirectory(prefix="allele-e2e-", dir=parent)
        self.addCleanup(folder.cleanup)
        return Path(folder.name).resolve()

    def copy_case(self, name: str, parent: Path = CASES) -> Case:
        """A copy that lasts until the test ends. Without a case.json, allele runs in its root."""
        root = self.temp_folder() / name
        shutil.copytree(parent / name, root, ignore=shutil.ignore_patterns(*GENERATED), copy_function=shutil.copyfile)
        settings = json.loads((root / "case.json").read_bytes()) if (root / "case.json").exists() else {}
        return Case(root, root / settings.get("cwd", "."), settings.get("args", []))

    def run_case(self, case: Case, *args: str, env: dict[str, str] | None = None, output: Path | None = None) -> Report:
        """The JSON report of a run, which must succeed and leave the user's files alone."""
        before, output = user_files(case.root), output or self.temp_folder()
        run = allele("run", "--reporter", "json", "--output", output, *case.args, *args, cwd=case.cwd, env=env)
        self.assertEqual(run.code, 0, run)
        self.assert_unchanged(case.root, before)
        return load_report(output / "reports/mutation-report.json")

    def assert_unchanged(self, root: Path, before: dict[Path, bytes]) -> None:
        """`before` comes from user_files."""
        after = user_files(root)
        touched = sorted(str(path) for path in before.keys() | after.keys() if before.get(path) != after.get(path))
        self.assertEqual(touched, [], "files were added, changed or deleted")

    def assert_marks(self, case: Case, report: Report) -> None:
        marks = read_marks(case.root)
        self.assertTrue(marks, "the case has no marks")
        found: dict[EditKey, set[str]] = {}
        for edit in scored_edits(report):
            found.setdefault(edit.key, set()).add(VERDICTS[edit.status])
        wrong = [
            f"{mark.label}: expected {mark.verdict}, got {got}"
            for mark in marks
            if (got := " and ".join(sorted(found.get(mark.key, {"none"})))) != mark.verdict
        ]
        if wrong:
            self.fail("\n".join([f"{len(wrong)} of {len(marks)} verdicts are wrong", *wrong]))

    def older_dotnet(self, major: int) -> dict[str, str]:
        own = TOOLS / f"dotnet{major}/lib/dotnet"
        if own.is_dir():
            return {"DOTNET_ROOT": str(own), "PATH": f"{own}{os.pathsep}{os.environ['PATH']}"}
        if f"Microsoft.NETCore.App {major}." not in subprocess.check_output(["dotnet", "--list-runtimes"], text=True):
            self.skip_without(f"the .NET {major} runtime, or micromamba for `make test` to install it with")
        return {}

    def skip_without(self, what: str) -> None:
        """Skips for want of a tool, except in CI, where that is a failure."""
        if os.environ.get("CI") == "true":
            self.fail(f"CI needs {what}")
        self.skipTest(f"needs {what}")
