"""Runs a command, and measures its time and the peak memory of all its processes together. Linux only."""

import contextlib
import ctypes
import os
import signal
import subprocess
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
SHORTEST_PAUSE_SECONDS = 0.2
# Reading a process's memory map holds up that process, so sampling gets a fiftieth of one core at most.
PAUSE_PER_SECOND_OF_SAMPLING = 50


@dataclass(frozen=True)
class Measurement:
    code: int
    seconds: float
    peak_bytes: int


def descendants(ignored: frozenset[int] = frozenset()) -> set[int]:
    """Our descendants, less the ignored ones and theirs."""
    children = defaultdict(list)
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, IndexError):
            # The name in parentheses may itself hold spaces and parentheses.
            children[int(stat.read_bytes().rpartition(b")")[2].split()[1])].append(int(stat.parent.name))
    found: set[int] = set()
    parents = [os.getpid()]
    while parents:
        new = set(children[parents.pop()]) - ignored - found
        found |= new
        parents += new
    return found


def proportional_bytes(pid: int) -> int:
    """A page that several processes share counts once among them, which matters for clones."""
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{pid}/smaps_rollup").read_bytes().splitlines():
            if line.startswith(b"Pss:"):
                return int(line.split()[1]) * 1024
    return 0


def sample_memory(ignored: frozenset[int], samples: list[int], finished: threading.Event) -> None:
    pause = SHORTEST_PAUSE_SECONDS
    while not finished.wait(pause):
        began = time.thread_time()
        samples.append(sum(map(proportional_bytes, descendants(ignored))))
        pause = max(SHORTEST_PAUSE_SECONDS, (time.thread_time() - began) * PAUSE_PER_SECOND_OF_SAMPLING)


def measure(command: list[str], cwd: Path, log: Path) -> Measurement:
    """Build servers that were running before do not count towards memory."""
    # Orphans become our children, so a process that outlives its parent still counts.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    samples = [0]
    finished = threading.Event()
    sampler = threading.Thread(target=sample_memory, args=(frozenset(descendants()), samples, finished))
    with log.open("wb") as output:
        began = time.monotonic()
        child = subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    sampler.start()
    try:
        code = child.wait()
        seconds = time.monotonic() - began
    finally:
        finished.set()
        sampler.join()
        # If we were interrupted, the tool must be gone before the user's store is put back.
        child.send_signal(signal.SIGTERM)
        child.wait()
    return Measurement(code, seconds, max(samples))
