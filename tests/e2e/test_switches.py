"""A mutant that is switched on does what its text edit does, in random programs and a few written ones.

Under allele, a test fails with a digest of all that its program did. The oracle has a copy of the program for each
mutant, with the edit pasted in, and plain `dotnet build` compiles it. Set ALLELE_PROGRAM_SEED and ALLELE_PROGRAMS for
another or a longer run.
"""

import os
import re
import subprocess
from pathlib import Path

from programs import Writer
from support import LIMIT_SECONDS, ROOT, AlleleTest, span_of

SEED = int(os.environ.get("ALLELE_PROGRAM_SEED", "1"))
PROGRAMS = int(os.environ.get("ALLELE_PROGRAMS", "16"))


def write_classes(folder: Path, bodies: dict[str, str]) -> None:
    folder.mkdir(exist_ok=True)
    for name, body in bodies.items():
        (folder / f"{name}.cs").write_text(f"public static class {name} {{\n{body}\n}}")


def body_of(source: str) -> str:
    return source.partition("\n")[2].removesuffix("\n}")


def dotnet(*args: str, cwd: Path) -> str:
    log = cwd / "dotnet.log"
    with log.open("w") as output:
        subprocess.run(["dotnet", *args], cwd=cwd, stdout=output, stderr=output, timeout=LIMIT_SECONDS, check=False)
    return log.read_text()


def outcomes(oracle: Path, bodies: dict[str, str]) -> dict[str, str]:
    """Each class's digest, or CompileError."""
    write_classes(oracle / "edits", bodies)
    found = {}
    while refused := set(re.findall(r"edits/(\w+)\.cs\(\d+,\d+\): error", dotnet("build", "-o", "bin", cwd=oracle))):
        for name in refused:
            found[name] = "CompileError"
            (oracle / f"edits/{name}.cs").unlink()
    return found | dict(re.findall(r"^(\w+) (\w+)$", dotnet("bin/Oracle.dll", cwd=oracle), re.MULTILINE))


def edited_body(source: str, mutant: dict) -> str:
    span = span_of(source, mutant)
    return body_of(source[: span.start] + mutant["replacement"] + source[span.stop :])


class Switches(AlleleTest):
    def test_a_switch_does_what_its_text_edit_does(self) -> None:
        case = self.copy_case("programs", parent=ROOT / "tests/fixtures")
        writer = Writer(SEED)
        programs = {f"P{number}": writer.program() for number in range(PROGRAMS)}
        programs |= {path.stem: body_of(path.read_text().strip()) for path in sorted(case.root.glob("written/*.cs"))}
        write_classes(case.root / "src", programs)
        write_classes(case.root / "tests", {f"Plain{name}": body for name, body in programs.items()})
        checks = [f"[Fact] public static void {name}Runs() => Check({name}.Run, Plain{name}.Run);" for name in programs]
        checks.append(
            "static void Check(Sample woven, Sample plain) { var digest = Recorder.Digest(woven); "
            'Assert.True(digest == Recorder.Digest(plain), $"<{digest}>"); }'
        )
        write_classes(case.root / "tests", {"Tests": "\n".join(checks)})

        mutants = {
            f"M{mutant['id']}": (Path(path).stem, mutant, edited_body(file["source"], mutant))
            for path, file in self.run_case(case)["files"].items()
            for mutant in file["mutants"]
            if mutant.get("statusReason") not in {"Left out by a comment.", "The block holds another mutant."}
        }
        expected = outcomes(case.root / "oracle", programs | {name: body for name, (_, _, body) in mutants.items()})

        wrong = []
        for name, (program, mutant, body) in mutants.items():
            status, reason = mutant["status"], mutant.get("statusReason", "")
            if status in {"Survived", "NoCoverage", "Ignored"}:
                outcome = expected[program]
            else:
                outcome = digest[1] if (digest := re.search(r"<(\w{64})>", reason)) else status
            # A mutant in dead code is ignored whether or not it compiles.
            if outcome != expected[name] and (status, expected[name]) != ("Ignored", "CompileError"):
                wrong.append(f"{mutant['description']} is {status} ({reason}), not {expected[name]}, in\n{body}")
        if wrong:
            self.fail("\n\n".join([f"seed {SEED}: {len(wrong)} of {len(mutants)} mutants differ", *wrong[:10]]))
        statuses = [mutant["status"] for _, mutant, _ in mutants.values()]
        self.assertGreater(statuses.count("Killed"), 20 * PROGRAMS)
