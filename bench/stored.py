"""Times `list`, `show` and `report` on runs of two sizes. Tests reach 1,000 of the mutants; the rest are findings."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from bench.synthetic import write_solution

REPORTERS = ["cleartext", "cleartexttree", "json", "html", "markdown", "sarif"]


def timed(command: list[str], cwd: Path, repeats: int) -> str:
    """The best wall time, and allele's own processor time with that of the children it waits for."""
    rows = []
    for _ in range(repeats):
        began = time.monotonic()
        process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"{command} failed")
        rows.append((time.monotonic() - began, usage.ru_utime + usage.ru_stime))
    return "{:8.3f} s {:8.3f} s of CPU".format(*min(rows))


def measure(allele: str, mutants: int, folder: Path) -> None:
    tests = write_solution(folder, mutants)
    for path in sorted(tests.glob("C*Tests.cs"))[1:]:
        path.unlink()
    run = subprocess.run([allele, "run", "--json"], cwd=tests, stdout=subprocess.PIPE, check=True)
    summary = json.loads(run.stdout)
    print(f"{sum(summary['counts'].values())} mutants", flush=True)
    commands = [["list"], ["show", summary["mutants"][-1]["id"]], ["report"], ["report", "--json"]]
    for words in commands + [["report", "--reporter", name] for name in REPORTERS]:
        print(f"  {' '.join(words):32}{timed([allele, *words], tests, 1 if words == ['list'] else 3)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("allele", type=Path)
    parser.add_argument("sizes", type=int, nargs="*", default=[10_000, 100_000])
    options = parser.parse_args()
    for size in options.sizes:
        with tempfile.TemporaryDirectory(prefix="stored-bench-") as folder:
            measure(str(options.allele.resolve()), size, Path(folder))


if __name__ == "__main__":
    main()
