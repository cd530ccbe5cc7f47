"""Runs `allele list`, and reads the expectations that stand under a line of C#:

    int Add() => a + b;
    //: arithmetic Basic "Arithmetic mutation": a - b
    //: arithmetic Complete: a * b ;; a / b ;; a % b
    //: bitwise none

Together they give the replacements of all of an operator's mutants that start on that line. The level is the lowest
that has them, and the name is the operator's id unless one is given. Without a level, neither is compared.
`!! Ignored: reason` after a replacement gives the start of its status. A bare `none` stands for all operators.
"""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import Case, Report, allele, load_report

LEVELS = ["Basic", "Standard", "Advanced", "Complete"]
EXPECTATION = re.compile(rf'\s*//: (?:none|(\S+) none|(\S+?)(?: ({"|".join(LEVELS)})(?: "(.*?)")?)?: (.*))')


@dataclass(frozen=True)
class Entry:
    operator: str
    replacement: str
    status: str
    level: str = ""
    name: str = ""

    def meets(self, expected: "Entry") -> bool:
        return (
            self.replacement == expected.replacement
            and self.status.startswith(expected.status)
            and (not expected.level or (self.level, self.name) == (expected.level, expected.name))
        )


# A file's name and a line's number.
Place = tuple[str, int]
# By mutant id.
Listing = dict[str, tuple[Place, Entry]]


def list_report(case: Case, *args: str) -> tuple[Report, str]:
    """The JSON report, and what was printed."""
    with tempfile.TemporaryDirectory() as output:
        run = allele("list", "--reporter", "json", "--output", output, *args, cwd=case.cwd)
        if run.code != 0:
            raise AssertionError(run)
        return load_report(Path(output, "reports/mutation-report.json")), run.stdout


def list_level(case: Case, level: str, *args: str) -> Listing:
    report, printed = list_report(case, "--mutation-level", level, *args)
    operators = {id_: operator for operator, id_ in re.findall(r"\[(\S+) (\w{12})\]", printed)}
    return {
        mutant["id"]: (
            (Path(path).name, mutant["location"]["start"]["line"]),
            Entry(
                operators[mutant["id"]],
                mutant["replacement"],
                f"{mutant['status']}: {mutant.get('statusReason', '')}",
                level,
                mutant["mutatorName"],
            ),
        )
        for path, file in report["files"].items()
        for mutant in file["mutants"]
    }


def read_expectations(path: Path) -> dict[tuple[Place, str | None], list[Entry]]:
    """By place and operator."""
    expectations: dict[tuple[Place, str | None], list[Entry]] = {}
    place = (path.name, 0)
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if not line.lstrip().startswith("//:"):
            place = (path.name, number)
            continue
        match = EXPECTATION.fullmatch(line)
        if not match:
            raise ValueError(f"bad expectation at {path.name}:{number}")
        absent, operator, level, name, items = match.groups()
        entries = expectations.setdefault((place, absent or operator), [])
        for item in items.split(" ;; ") if items else []:
            replacement, _, status = item.partition(" !! ")
            entries.append(Entry(operator, replacement, status or "Pending", level or "", name or operator))
    if not expectations:
        raise ValueError(f"{path.name} expects nothing")
    return expectations


def differences(path: Path, listing: Listing) -> Iterator[str]:
    for (place, operator), entries in read_expectations(path).items():
        found = [entry for at, entry in listing.values() if at == place and operator in {None, entry.operator}]
        for expected in entries:
            if match := next((entry for entry in found if entry.meets(expected)), None):
                found.remove(match)
            else:
                yield f"{place[0]}:{place[1]}: missing {expected}"
        yield from (f"{place[0]}:{place[1]}: unexpected {entry}" for entry in found)
