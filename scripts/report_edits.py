"""Reads the mutants of any tool's mutation-report.json as text edits, for the tests and the benchmark.

Tools choose different spans for one change, so two edits are the same when they leave the same text.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Report = dict[str, Any]
EditKey = tuple[Path, bytes]

# The statuses that count towards a score.
VERDICTS = {"Killed": "killed", "Timeout": "killed", "Survived": "survived", "NoCoverage": "uncovered"}

# Expectation marks, white space and parentheses.
INSIGNIFICANT = re.compile(r"//\?[^\r\n]*|[\s()]+")


@dataclass(frozen=True)
class Edit:
    key: EditKey
    line: int
    column: int
    original: str
    replacement: str
    status: str

    @property
    def file(self) -> Path:
        return self.key[0]


def load_report(path: Path) -> Report:
    report: Report = json.loads(path.read_bytes())
    return report


def edit_key(file: Path, edited_text: str) -> EditKey:
    return file, hashlib.sha256(INSIGNIFICANT.sub("", edited_text).encode()).digest()


def offset_of(lines: list[str], position: dict[str, int]) -> int:
    """Lines and columns count from 1, and columns count UTF-16 units."""
    row, size = position["line"] - 1, 2 * (position["column"] - 1)
    units = lines[row].encode("utf-16-le") if 0 <= row < len(lines) else None
    if units is None or not 0 <= size <= len(units):
        raise ValueError(f"{position} lies outside its file")
    return sum(map(len, lines[:row])) + row + len(units[:size].decode("utf-16-le"))


def scored_edits(report: Report) -> Iterator[Edit]:
    for name, entry in report["files"].items():
        file = Path(report["projectRoot"], name).resolve()
        source = entry["source"].removeprefix("\ufeff")
        lines = source.split("\n")
        for mutant in entry["mutants"]:
            if mutant["status"] not in VERDICTS:
                continue
            place, replacement = mutant["location"]["start"], mutant["replacement"]
            start, end = offset_of(lines, place), offset_of(lines, mutant["location"]["end"])
            key = edit_key(file, source[:start] + replacement + source[end:])
            yield Edit(key, place["line"], place["column"], source[start:end], replacement, mutant["status"])
