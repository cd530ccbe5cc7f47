"""Times `dotnet build --no-incremental` of a project that has Allele.Analyzers, with the scan on and off in turn."""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import time
from pathlib import Path


def cpu_seconds(server: int) -> float:
    """Of finished children, and of the compiler server with its helpers."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    ticks = Path(f"/proc/{server}/stat").read_text().rpartition(")")[2].split()[11:15]
    return usage.ru_utime + usage.ru_stime + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a restored project, with its manifest")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    # A compiler server of its own, so that its time can be told from that of other builds.
    pipe = f"allele-bench-{os.getpid()}"
    sdk = subprocess.check_output(["dotnet", "--version"], cwd=args.folder, text=True).strip()
    compiler = Path(shutil.which("dotnet") or "").resolve().parent / "sdk" / sdk / "Roslyn/bincore/VBCSCompiler.dll"
    build = [
        "dotnet",
        "build",
        "--no-incremental",
        "--no-restore",
        "-nodeReuse:false",
        f"-p:SharedCompilationId={pipe}",
    ]
    times: dict[str, list[tuple[float, float]]] = {"false": [], "true": []}
    with subprocess.Popen(["dotnet", "exec", compiler, f"-pipename:{pipe}"]) as server:
        try:
            for _ in range(args.rounds):
                for enabled, taken in times.items():
                    wall, cpu = time.monotonic(), cpu_seconds(server.pid)
                    command = [*build, f"-p:FrameShiftEnabled={enabled}"]
                    subprocess.run(command, cwd=args.folder, stdout=subprocess.DEVNULL, check=True)
                    taken.append((time.monotonic() - wall, cpu_seconds(server.pid) - cpu))
                    print(f"scan {enabled}: {taken[-1][0]:.2f} s, {taken[-1][1]:.2f} s of CPU", flush=True)
        finally:
            server.terminate()
    for column, name in enumerate(["time", "CPU"]):
        off, on = (statistics.median(row[column] for row in taken[1:]) for taken in times.values())
        print(f"median {name} after the first round: {off:.2f} s off, {on:.2f} s on, {on / off - 1:+.0%}")


if __name__ == "__main__":
    main()
