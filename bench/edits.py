"""Times `dotnet test`, a run with --since and a whole run with reuse, after seeded one-line edits to covered code.

python3 -m bench.edits path/to/tests --stryker build/tools/stryker-5.1.0/dotnet-stryker
"""

import argparse
import random
import re
import shlex
import statistics
import sys
from pathlib import Path

from bench.working_copy import Timed, WorkingCopy, verdicts_by_id, working_copy
from scripts.report_edits import Report

STATEMENT = re.compile(rb"(\s*)(?=return |var |if \()")
# It changes the compiled code, and no test's result.
HARMLESS = rb"\1global::System.GC.KeepAlive(null); "


def covered_statements(report: Report) -> list[tuple[Path, int]]:
    """The lines, from 0, that begin a statement of a block and hold a mutant that tests reach."""
    found = set()
    for name, entry in report["files"].items():
        path = Path(report["projectRoot"]) / name
        lines = path.read_bytes().split(b"\n")
        for mutant in entry["mutants"]:
            row = mutant["location"]["start"]["line"] - 1
            before = next((line for line in reversed(lines[:row]) if line.strip()), b"")
            is_statement = STATEMENT.match(lines[row]) and before.rstrip().endswith((b"{", b"}", b";"))
            if is_statement and mutant["status"] in ("Killed", "Timeout", "Survived"):
                found.add((path, row))
    return sorted(found)


def time_edit(copy: WorkingCopy, path: Path, row: int, commands: dict[str, list[str]]) -> dict[str, Timed]:
    """Each command has to compile the edit, and finds the store as it was before."""
    original = path.read_bytes()
    lines = original.split(b"\n")
    lines[row] = STATEMENT.sub(HARMLESS, lines[row], count=1)
    print(f"\n{path.name}:{row + 1}")
    times = {}
    for name, command in commands.items():
        try:
            path.write_bytes(b"\n".join(lines))
            with copy.store_kept():
                times[name] = copy.run(*command)
        finally:
            path.write_bytes(original)
        print(f"  {times[name].seconds:.1f} s. {times[name].summary}", flush=True)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path)
    parser.add_argument("--allele", type=Path, default=Path("build/allele"))
    parser.add_argument("--allele-args", type=shlex.split, default=[])
    parser.add_argument("--stryker", type=Path, help="also time its --since")
    parser.add_argument("--stryker-args", type=shlex.split, default=[])
    parser.add_argument("--edits", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--in-place", action="store_true", help="edit the repository itself, and start from its store")
    parser.add_argument("--give-up", metavar="TIME", help="the --time-limit of each run of allele")
    args = parser.parse_args()
    allele = [str(args.allele.resolve()), "run", "--timings", *args.allele_args]
    allele += ["--time-limit", args.give_up] if args.give_up else []
    with working_copy(args.tests, args.in_place) as copy:
        commands = {
            "dotnet test": ["dotnet", "test"],
            "--since": [*allele, "--since=HEAD", "--no-cache"],
            "reuse": allele,
        }
        if args.stryker:
            since = f"--since:{copy.git('rev-parse', 'HEAD').strip()}"
            commands["Stryker.NET"] = [
                str(args.stryker.resolve()),
                since,
                "--output",
                str(copy.scratch),
                *args.stryker_args,
            ]
        copy.run("dotnet", "test")
        first, report = copy.run_tool(*allele)
        print(f"  {first.seconds:.1f} s. {first.summary}", flush=True)
        if "Pending" in verdicts_by_id(report).values():
            sys.exit("The store lacks some verdicts. Finish a whole run with this build of allele first.")
        edits = random.Random(args.seed).sample(covered_statements(report), args.edits)
        rows = [time_edit(copy, path, row, commands) for path, row in edits]
    for name in commands:
        seconds = statistics.median(times[name].seconds for times in rows)
        ratio = statistics.median(times[name].seconds / times["dotnet test"].seconds for times in rows)
        processor = statistics.median(times[name].processor_seconds for times in rows)
        print(f"{name}: median {seconds:.1f} s, {ratio:.2f} times dotnet test; {processor:.1f} s of processor time")


if __name__ == "__main__":
    main()
