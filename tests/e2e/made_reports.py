"""Reports made without a run, for the commands that only read them."""

import json
from pathlib import Path


def made_mutant(number: int, status: str, replacement: str = "a - b", lines: int = 1) -> dict:
    start, end = {"line": number + 1, "column": 1}, {"line": number + lines, "column": 6}
    return {
        "id": f"{number:012x}",
        "mutatorName": "Arithmetic mutation",
        "operatorId": "arithmetic",
        "description": f"a + b => {replacement}",
        "replacement": replacement,
        "location": {"start": start, "end": end},
        "status": status,
    }


def write_report(path: Path, root: Path, mutants: list[dict], name: str = "src/Sum.cs", **more: object) -> Path:
    source = "a + b\n" * max([mutant["location"]["end"]["line"] for mutant in mutants], default=0)
    report = {
        "framework": {"name": "allele"},
        "projectRoot": str(root),
        "files": {name: {"source": source, "mutants": mutants}},
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(report | more))
    return path
