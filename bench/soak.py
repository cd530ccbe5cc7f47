"""Has one worker make clone after clone, and prints the memory and open files of allele and its snapshots meanwhile."""

import argparse
import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.measure import descendants
from bench.synthetic import write_solution

ROWS = 10
ATTEMPT = re.compile(r"mutant \S+ rung [1-9]")


def holdings(pids: set[int]) -> tuple[int, int, int]:
    """How many of the processes are left, their private kilobytes, and their open files."""
    alive = kilobytes = files = 0
    for pid in pids:
        with contextlib.suppress(OSError, IndexError):
            kilobytes += int(re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])
            files += len(list(Path(f"/proc/{pid}/fd").iterdir()))
            alive += 1
    return alive, kilobytes, files


def lasting_hosts() -> set[int]:
    """The snapshots: the test hosts that outlive a moment."""
    before = descendants()
    time.sleep(1)
    return {pid for pid in before & descendants() if b"Allele.Host.dll" in Path(f"/proc/{pid}/cmdline").read_bytes()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("allele", type=Path)
    parser.add_argument("--clones", type=int, default=100_000, help="the least number to make")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tests = write_solution(Path(folder), args.clones)
        command = [str(args.allele.resolve()), "run", "--concurrency", "1", "--timings"]
        settings = {**os.environ, "G_MESSAGES_DEBUG": "all"}
        with subprocess.Popen(command, cwd=tests, env=settings, stdout=subprocess.PIPE, text=True) as allele:
            snapshots: set[int] = set()
            print("clones\tallele: kB\tfiles\tsnapshots\tkB\tfiles")
            for clones, _ in enumerate(filter(ATTEMPT.search, allele.stdout or []), start=1):
                if clones % (args.clones // ROWS) == 0:
                    snapshots = snapshots or lasting_hosts()
                    print(clones, *holdings({allele.pid})[1:], *holdings(snapshots), sep="\t", flush=True)
    return allele.returncode


if __name__ == "__main__":
    sys.exit(main())
