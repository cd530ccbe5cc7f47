"""Times the server beside `dotnet test` after a one-line edit, then watches its memory over many requests.

Both work on a copy of the repository. The edit adds an empty statement to the first of the lines that ends in one.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from bench.measure import descendants
from scripts.editor_client import EditorClient

ROWS = 10
REQUESTS_PER_EDIT = 10


def edit(source: Path, first: int, last: int) -> None:
    """Each call gives other code than the last, with the same meaning."""
    lines = source.read_bytes().split(b"\n")
    row = next(row for row in range(first - 1, last) if lines[row].rstrip().endswith(b";"))
    lines[row] = lines[row].replace(b";;", b";") if b";;" in lines[row] else lines[row].replace(b";", b";;", 1)
    source.write_bytes(b"\n".join(lines))


def seconds_of(action: Callable[[], object]) -> float:
    began = time.monotonic()
    action()
    return time.monotonic() - began


def private_kilobytes(pid: int) -> int:
    return int(re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


class Bench:
    """`dotnet test` has a copy of its own, since a build from outside makes the server build again."""

    def __init__(self, options: argparse.Namespace, root: Path, scratch: Path) -> None:
        self.lines = options.first, options.last
        tests, source = options.tests.resolve().relative_to(root), options.source.resolve().relative_to(root)
        for name in ("served", "plain"):
            shutil.copytree(root, scratch / name, symlinks=True, ignore=shutil.ignore_patterns("obj", "bin", ".allele"))
        self.plain_tests, self.plain_source = scratch / "plain" / tests, scratch / "plain" / source
        self.source = scratch / "served" / source
        with options.log.open("w") as log:
            command = [str(options.allele.resolve()), "serve", "stdio", "--timings"]
            self.client = EditorClient(command, scratch / "served" / tests, log)

    def ask(self, method: str) -> int:
        span = {"start": {"line": self.lines[0], "column": 1}, "end": {"line": self.lines[1] + 1, "column": 1}}
        reply = self.client.ask(method, {"files": [{"path": str(self.source), "range": span}]})
        if "error" in reply:
            raise SystemExit(reply["error"]["message"])
        return sum(len(file["mutants"]) for file in reply["result"]["files"].values())

    def dotnet_test(self) -> None:
        subprocess.run(["dotnet", "test"], cwd=self.plain_tests, stdout=subprocess.DEVNULL, check=True)

    def race(self, rounds: int) -> None:
        self.dotnet_test()
        print(f"{self.ask('mutationTest')} mutants\nserver  dotnet test", flush=True)
        ratios = []
        for _ in range(rounds):
            edit(self.source, *self.lines)
            served = seconds_of(lambda: self.ask("mutationTest"))
            edit(self.plain_source, *self.lines)
            plain = seconds_of(self.dotnet_test)
            ratios.append(served / plain)
            print(f"{served:5.1f} s {plain:9.1f} s", flush=True)
        print(f"median ratio {statistics.median(ratios):.2f}")

    def soak(self, requests: int, per_test: int) -> None:
        print("requests  allele kB  compiler kB  open files")
        pid = self.client.server_pid
        for number in range(1, requests + 1):
            if number % REQUESTS_PER_EDIT == 0:
                edit(self.source, *self.lines)
            self.ask("discover" if number % per_test else "mutationTest")
            if number % max(requests // ROWS, 1) == 0:
                compilers = [
                    each for each in descendants() if b"Allele.Compiler" in Path(f"/proc/{each}/cmdline").read_bytes()
                ]
                others, files = sum(map(private_kilobytes, compilers)), len(list(Path(f"/proc/{pid}/fd").iterdir()))
                print(f"{number:8} {private_kilobytes(pid):10} {others:12} {files:11}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("allele", type=Path)
    parser.add_argument("tests", type=Path, help="the folder of the test project")
    parser.add_argument("source", type=Path, help="the file of a method")
    parser.add_argument("first", type=int, help="the method's first line")
    parser.add_argument("last", type=int)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--requests", type=int, default=500)
    parser.add_argument("--requests-per-test", type=int, default=20, help="the others are 'discover'")
    parser.add_argument("--log", type=Path, default=Path("build/bench-editor.log"))
    options = parser.parse_args()
    folders = [options.tests.resolve(), *options.tests.resolve().parents]
    root = next((folder for folder in folders if (folder / ".git").exists()), None)
    with tempfile.TemporaryDirectory(prefix="editor-bench-") as scratch:
        bench = Bench(options, root or Path(os.path.commonpath([folders[0], options.source.resolve()])), Path(scratch))
        try:
            if options.rounds:
                bench.race(options.rounds)
            bench.soak(options.requests, options.requests_per_test)
        finally:
            bench.client.close()


if __name__ == "__main__":
    main()
