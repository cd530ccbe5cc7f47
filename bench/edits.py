"""Times `dotnet test`, a run with --since and a whole run with reuse, after seeded one-line edits to covered code.

python3 -m bench.edits path/to/tests --stryker build/tools/stryker-5.1.0/dotnet-stryker
"""

import argparse
import random
import re
import shlex
import statistics
from pathlib import Path

from bench.working_copy import Timed, WorkingCopy, working_copy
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
    times = {}
    for name, command in commands.items():
        path.write_bytes(b"\n".join(lines))
        with copy.store_kept():
            times[name] = copy.run(*command)
    path.write_bytes(original)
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
    args = parser.parse_args()
    allele = [str(args.allele.resolve()), "run", "--timings", *args.allele_args]
    with working_copy(args.tests) as copy:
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
        rows = []
        for path, row in random.Random(args.seed).sample(covered_statements(copy.run_tool(*allele)[1]), args.edits):
            rows.append(time_edit(copy, path, row, commands))
            cells = (f"{name} {timed.seconds:.1f} s" for name, timed in rows[-1].items())
            print(f"{path.name}:{row + 1}: {', '.join(cells)}; {rows[-1]['reuse'].reused} reused", flush=True)
    for name in commands:
        seconds = statistics.median(times[name].seconds for times in rows)
        ratio = statistics.median(times[name].seconds / times["dotnet test"].seconds for times in rows)
        processor = statistics.median(times[name].processor_seconds for times in rows)
        print(f"{name}: median {seconds:.1f} s, {ratio:.2f} times dotnet test; {processor:.1f} s of processor time")


if __name__ == "__main__":
    main()
