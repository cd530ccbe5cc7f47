"""Compares `allele scan` with what the tests execute, member by member. Run it in a copy: it writes manifests."""

import argparse
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path


def logged(allele: Path, folder: Path, *args: str) -> dict[str, set[str]]:
    """The ids of members that allele's debug log names, by what it says of them."""
    with tempfile.TemporaryFile("w+") as log:
        env = os.environ | {"G_MESSAGES_DEBUG": "all"}
        subprocess.run([allele, *args], cwd=folder, env=env, stdout=log, stderr=log, check=True)
        log.seek(0)
        found: dict[str, set[str]] = {"Executed": set(), "Not executed": set(), "Reached": set()}
        for fact, member in re.findall(r": (Executed|Not executed|Reached): (\S+)$", log.read(), re.MULTILINE):
            found[fact].add(member)
        return found


def scan(allele: Path, folder: Path) -> tuple[set[str], set[str]]:
    """The members with FSH0001, and those with mutants that count as reached."""
    with tempfile.TemporaryDirectory() as output:
        reached = logged(allele, folder, "scan", "--reporter", "json", "--output", output)["Reached"]
        report = json.loads((Path(output) / "reports/scan-report.json").read_bytes())
    return {item["member"] for item in report["diagnostics"] if item["id"] == "FSH0001" and "member" in item}, reached


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a test project, with no *.run.frameshift file yet")
    parser.add_argument("--allele", type=Path, default=Path("build/allele"))
    args = parser.parse_args()
    allele = args.allele.absolute()

    before = scan(allele, args.folder)
    run = logged(allele, args.folder, "run", "--manifest-only")
    executed, idle = run["Executed"], run["Not executed"] - run["Executed"]
    for label, (flagged, reached) in [("static", before), ("after a run", scan(allele, args.folder))]:
        probed = flagged & (executed | idle)
        print(
            f"{label}: FSH0001 in {len(probed)} of {len((flagged | reached) & (executed | idle))} members with a body "
            f"and in {len(flagged - probed)} without; {len(probed & executed)} of the former ran; "
            f"{len(reached & idle)} of the {len((flagged | reached) & idle)} that never ran have none"
        )
        for member in sorted(probed & executed):
            print(f"  ran: {member}")


if __name__ == "__main__":
    main()
