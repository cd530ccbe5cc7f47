"""Runs a project whole and then shard by shard, merges the shards, and compares verdicts and times."""

import argparse
import os
import shlex
import statistics
import sys
from pathlib import Path

from bench.compare import PHASE, empty_store, run_or_exit
from scripts.report_edits import VERDICTS, load_report

REPORT = "reports/mutation-report.json"


def verdicts_in(report: Path) -> dict[str, str]:
    return {
        f"{name}:{mutant['location']['start']['line']} {mutant['id']}": VERDICTS.get(mutant["status"], mutant["status"])
        for name, entry in load_report(report)["files"].items()
        for mutant in entry["mutants"]
    }


def seconds_on_mutants(command: list[str], folder: Path, output: Path) -> float:
    output.mkdir(parents=True, exist_ok=True)
    log = output / "output.log"
    with empty_store(folder):
        whole = run_or_exit([*command, "--timings", "--reporter", "json", "--output", str(output)], folder, log).seconds
    seconds = sum(float(time) for name, time in PHASE.findall(log.read_text(errors="replace")) if name == "mutants")
    print(f"    {len(verdicts_in(output / REPORT))} mutants in {seconds:.1f} s, of {whole:.1f} s in all", flush=True)
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where `dotnet test` runs")
    parser.add_argument("--shards", type=int, default=8)
    parser.add_argument("--allele", type=Path, default=Path("build/allele"))
    parser.add_argument("--allele-args", default="", help="more flags for every run")
    parser.add_argument("--output", type=Path, default=Path("build/bench-shards"))
    parser.add_argument("--whole", type=Path, help="the JSON report of a whole run with the same flags, to spare one")
    options = parser.parse_args()
    allele, output = str(options.allele.resolve()), options.output.resolve()
    run = [allele, "run", *shlex.split(options.allele_args)]

    if not options.whole:
        seconds_on_mutants(run, options.folder, output / "whole")
    expected = verdicts_in(options.whole or output / "whole" / REPORT)
    parts = {f"{index}/{options.shards}": output / f"shard-{index}" for index in range(1, options.shards + 1)}
    times = [seconds_on_mutants([*run, "--shard", shard], options.folder, part) for shard, part in parts.items()]
    merge = [allele, "merge", *(str(part / REPORT) for part in parts.values())]
    merging = run_or_exit(
        [*merge, "--reporter", "json", "--output", str(output / "merged")], output, output / "merge.log"
    )

    merged = verdicts_in(output / "merged" / REPORT)
    differing = sorted(name for name in expected.keys() | merged.keys() if expected.get(name) != merged.get(name))
    for name in differing:
        print(f"{name}: {expected.get(name)} in the whole run, {merged.get(name)} in the shards")
    print(f"{len(differing)} of {len(expected)} verdicts differ. Merging took {merging.seconds:.2f} s.")
    ratio = max(times) / statistics.mean(times)
    print(
        f"The slowest shard spent {ratio:.2f} times the mean on its mutants, on {len(os.sched_getaffinity(0))} cores."
    )
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
