"""Times allele beside Stryker.NET on one project, and lists the edits on which their verdicts differ."""

import argparse
import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.machine import describe_machine
from bench.measure import Measurement, measure
from scripts.report_edits import VERDICTS, Edit, load_report, scored_edits

PHASE = re.compile(r"^time\t(.+)\t([0-9.]+)$", re.MULTILINE)


@dataclass(frozen=True)
class Result:
    name: str
    measurement: Measurement
    edits: list[Edit]
    log: str

    @property
    def tried(self) -> int:
        return sum(edit.status != "NoCoverage" for edit in self.edits)


@contextlib.contextmanager
def empty_store(folder: Path) -> Iterator[None]:
    """Keeps the user's store out of the way, and deletes only the one that the benchmark makes."""
    store = folder / ".allele"
    aside = Path(tempfile.mkdtemp(prefix=".allele-aside-", dir=folder)) / store.name
    if os.path.lexists(store):
        store.rename(aside)
    try:
        yield
    finally:
        shutil.rmtree(store, ignore_errors=True)
        if os.path.lexists(aside):
            aside.rename(store)
        aside.parent.rmdir()


def option_value(args: list[str], *names: str) -> str | None:
    for word, following in zip(args, [*args[1:], ""], strict=False):
        name, equals, value = word.partition("=")
        if name in names:
            return value if equals else following
    return None


def run_or_exit(command: list[str], folder: Path, log: Path) -> Measurement:
    print(shlex.join([Path(command[0]).name, *command[1:]]), flush=True)
    measurement = measure(command, folder, log)
    if measurement.code != 0:
        sys.exit(f"{log.read_text(errors='replace')[-3000:]}\nIt ended with code {measurement.code}. See {log}.")
    return measurement


def run_tool(name: str, command: list[str], folder: Path, output: Path) -> Result:
    report, log = output / "reports/mutation-report.json", output / "output.log"
    output.mkdir(exist_ok=True)
    report.unlink(missing_ok=True)
    if option_value(command, "--concurrency", "-c") is None:
        command = [*command, "--concurrency", str(len(os.sched_getaffinity(0)))]
    measurement = run_or_exit([*command, "--reporter", "json", "--output", str(output)], folder, log)
    if not report.exists():
        sys.exit(f"{name} wrote no report. See {log}.")
    return Result(name, measurement, list(scored_edits(load_report(report))), log.read_text(errors="replace"))


def print_times(allele: Result, stryker: Result) -> None:
    print(f"\n{'':12}{'seconds':>10}{'mutants scored':>16}{'tried':>8}{'peak memory, MB':>18}")
    for result in allele, stryker:
        megabytes = result.measurement.peak_bytes / 1e6
        counts = f"{len(result.edits):16}{result.tried:8}"
        print(f"{result.name:12}{result.measurement.seconds:10.1f}{counts}{megabytes:18.0f}")
    print(f"\nallele is {stryker.measurement.seconds / allele.measurement.seconds:.1f} times as fast.")
    print("\nallele's seconds per phase:")
    for phase, seconds in PHASE.findall(allele.log):
        print(f"  {phase:20}{float(seconds):8.2f}")


def record(path: Path, machine: dict[str, str], *results: Result) -> None:
    tools = {
        result.name: {
            "seconds": round(result.measurement.seconds, 2),
            "peak_bytes": result.measurement.peak_bytes,
            "scored": len(result.edits),
            "tried": result.tried,
            "phases": [[phase, float(seconds)] for phase, seconds in PHASE.findall(result.log)],
        }
        for result in results
    }
    path.write_text(json.dumps({"machine": machine, "tools": tools}, indent=2) + "\n")
    print("\n" + "; ".join(f"{name}: {value}" for name, value in machine.items()))


def abridge(code: str) -> str:
    line = " ".join(code.split())
    return line if len(line) <= 50 else line[:47] + "..."


def print_disagreements(allele: Result, stryker: Result) -> None:
    theirs = {edit.key: edit for edit in stryker.edits}
    shared = [(edit, theirs[edit.key]) for edit in allele.edits if edit.key in theirs]
    differing = [(edit, other) for edit, other in shared if VERDICTS[edit.status] != VERDICTS[other.status]]
    print(f"\nThe tools disagree on {len(differing)} of the {len(shared)} edits that both scored.")
    for edit, other in differing:
        print(
            f"{edit.file}:{edit.line}:{edit.column}: {abridge(edit.original)} => {abridge(edit.replacement)}: "
            f"{allele.name} {edit.status}, {stryker.name} {other.status}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of a test project or a solution")
    parser.add_argument("--allele", type=Path, required=True, help="the allele program")
    parser.add_argument("--stryker", type=Path, required=True, help="the dotnet-stryker program")
    parser.add_argument("--output", type=Path, required=True, help="the folder for logs and reports")
    parser.add_argument("--allele-args", type=shlex.split, default=[], help="more arguments for allele run")
    parser.add_argument("--stryker-args", type=shlex.split, default=[], help="more arguments for Stryker.NET")
    args = parser.parse_args()
    folder, output = args.folder.expanduser().resolve(), args.output.resolve()
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    output.mkdir(parents=True, exist_ok=True)
    # Leave by an exception, so that the user's store is put back.
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda received, _: sys.exit(128 + received))

    def build_for(tool_args: list[str]) -> None:
        configuration = option_value(tool_args, "--configuration")
        options = ["--configuration", configuration] if configuration else []
        run_or_exit(["dotnet", "build", *options], folder, output / "build.log")

    build_for(args.allele_args)
    with empty_store(folder):
        command = [str(args.allele.absolute()), "run", "--timings", *args.allele_args]
        allele = run_tool("allele", command, folder, output / "allele")
    build_for(args.stryker_args)
    command = [str(args.stryker.absolute()), "--skip-version-check", *args.stryker_args]
    stryker = run_tool("Stryker.NET", command, folder, output / "stryker")

    print_times(allele, stryker)
    record(output / "result.json", describe_machine(folder), allele, stryker)
    print_disagreements(allele, stryker)


if __name__ == "__main__":
    main()
