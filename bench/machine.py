"""What a figure was measured on."""

import os
import platform
import re
import subprocess
from pathlib import Path


def describe_machine(folder: Path) -> dict[str, str]:
    """The SDK is the one that `folder` selects."""

    def dotnet(flag: str) -> str:
        return subprocess.run(["dotnet", flag], cwd=folder, check=True, capture_output=True, text=True).stdout.strip()

    models = re.findall(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "processor": models[0] if models else platform.machine(),
        "cores": str(len(os.sched_getaffinity(0))),
        "kernel": platform.release(),
        "SDK": dotnet("--version"),
        "runtimes": ", ".join(re.findall(r"^Microsoft\.NETCore\.App (\S+)", dotnet("--list-runtimes"), re.MULTILINE)),
    }
