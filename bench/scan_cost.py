"""Times `dotnet build --no-incremental` with Allele.Analyzers on and off in turn. Run it in a copy: it restores anew.

Without folders, it compares a made-up library with one of ten times the size.
"""

import argparse
import contextlib
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bench.measure import descendants, proportional_bytes
from bench.synthetic import write_solution

INSTALL = """<Project><ItemGroup><PackageReference Include="Allele.Analyzers">
  <Version Condition="'$(ManagePackageVersionsCentrally)' != 'true'">{0}</Version>
  <VersionOverride Condition="'$(ManagePackageVersionsCentrally)' == 'true'">{0}</VersionOverride>
</PackageReference></ItemGroup></Project>"""


@dataclass
class Side:
    """Builds with a compiler server of their own, so that its time and memory can be told from those of others."""

    is_on: bool
    server: int
    command: list[str]
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    def cpu_so_far(self) -> float:
        """Of our finished children, and of the server with its helpers."""
        ticks = Path(f"/proc/{self.server}/stat").read_text().rpartition(")")[2].split()[11:15]
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def side_of(project: Path, is_on: bool) -> Iterator[Side]:
    pipe = f"allele-bench-{os.getpid()}-{is_on}"
    sdk = subprocess.check_output(["dotnet", "--version"], cwd=project, text=True).strip()
    compiler = Path(shutil.which("dotnet") or "").resolve().parent / "sdk" / sdk / "Roslyn/bincore/VBCSCompiler.dll"
    build = ["dotnet", "build", "--no-incremental", "--no-restore", "-nodeReuse:false"]
    with subprocess.Popen(["dotnet", "exec", compiler, f"-pipename:{pipe}"]) as server:
        try:
            yield Side(is_on, server.pid, [*build, f"-p:SharedCompilationId={pipe}", f"-p:FrameShiftEnabled={is_on}"])
        finally:
            server.terminate()


def build_once(side: Side, project: Path, env: dict[str, str], others: frozenset[int] | None) -> None:
    """With `others`, the processes to ignore, it measures memory. That slows the build, so it takes no time then."""
    began, cpu = time.monotonic(), side.cpu_so_far()
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(side.command, cwd=project, env=env, stdout=log) as build:
            while others is not None and build.poll() is None:
                compiling = descendants(others | {build.pid})
                side.peak_bytes = max(side.peak_bytes, sum(map(proportional_bytes, compiling)))
                time.sleep(0.1)
        seconds, cpu = time.monotonic() - began, side.cpu_so_far() - cpu
        log.seek(0)
        output = log.read()
    if build.returncode or re.search("FSH000[35]|ALLELE001", output):
        sys.exit(f"{output[-3000:]}\nThe build failed, or was not scanned.")
    print(f"scan {'on' if side.is_on else 'off'}: {seconds:.2f} s, {cpu:.2f} s of CPU", flush=True)
    if others is None:
        side.seconds.append(seconds)
        side.cpu_seconds.append(cpu)


def install(project: Path, tests: Path, build: Path, scratch: Path) -> dict[str, str]:
    """Returns the environment in which the project has the package and its manifest."""
    manifest = {"FrameShiftTestSurfaceManifestFile": str(project / "bench.frameshift")}
    scan = [str(build / "allele"), "scan", "--write-manifest"]
    if not (project / "bench.frameshift").exists():
        subprocess.run(scan, cwd=tests, env=os.environ | manifest, stdout=subprocess.DEVNULL, check=True)
    version = subprocess.check_output([build / "allele", "version"], text=True).split()[-1]
    (scratch / "Install.targets").write_text(INSTALL.format(version))
    # A folder of its own for the package, since NuGet keeps whatever it first saw of a version.
    env = os.environ | {
        "CustomAfterMicrosoftCommonTargets": str(scratch / "Install.targets"),
        "NUGET_PACKAGES": str(scratch / "packages"),
        "RestoreAdditionalProjectSources": str(build / "packages"),
        "RestoreAdditionalProjectFallbackFolders": os.environ.get("NUGET_PACKAGES", f"{Path.home()}/.nuget/packages"),
    }
    subprocess.run(["dotnet", "restore", "--verbosity", "quiet"], cwd=project, env=env, check=True)
    return env


def added_costs(project: Path, tests: Path, build: Path, rounds: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory(prefix="allele-bench-") as scratch:
        env = install(project.resolve(), tests, build, Path(scratch))
        earlier = frozenset(descendants())
        with side_of(project, False) as off, side_of(project, True) as on:
            build_once(off, project, env, earlier | {on.server})
            build_once(on, project, env, earlier | {off.server})
            for side in [off, on] * rounds:
                build_once(side, project, env, None)
    costs = {
        "Seconds": [statistics.median(side.seconds) for side in (off, on)],
        "CPU seconds": [statistics.median(side.cpu_seconds) for side in (off, on)],
        "MB of the compiler and its helper": [side.peak_bytes / 1e6 for side in (off, on)],
    }
    for name, (without, with_scan) in costs.items():
        print(f"{name}: {without:.2f} off, {with_scan:.2f} on, {with_scan / without - 1:+.0%}")
    return {name: with_scan - without for name, (without, with_scan) in costs.items()}


def compare_sizes(mutants: int, build: Path, rounds: int) -> None:
    costs = []
    for size in mutants, 10 * mutants:
        print(f"{size} mutants")
        with tempfile.TemporaryDirectory(prefix="allele-bench-") as folder:
            costs.append(added_costs(Path(folder) / "src", write_solution(Path(folder), size), build, rounds))
    for name, small in costs[0].items():
        print(f"{name} that the scan adds: {small:.2f}, then {costs[1][name]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, nargs="?", help="the folder of the project under test")
    parser.add_argument("tests", type=Path, nargs="?", help="the folder of its tests")
    parser.add_argument("--build", type=Path, default=Path("build"), help="where `make package` has put its files")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--mutants", type=int, default=10_000, help="the size of the smaller made-up library")
    args = parser.parse_args()
    if args.tests:
        added_costs(args.project, args.tests, args.build.resolve(), args.rounds)
    elif args.project:
        parser.error("give the folder of the tests too")
    else:
        compare_sizes(args.mutants, args.build.resolve(), args.rounds)


if __name__ == "__main__":
    main()
