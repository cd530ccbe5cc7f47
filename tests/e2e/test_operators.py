"""The mutants that operators make and filters decline, as the C# in tests/fixtures/operators expects them."""

import re
import shutil
import tempfile
from itertools import pairwise
from pathlib import Path

from listing import LEVELS, Listing, differences, list_level, read_expectations
from support import GENERATED, ROOT, AlleleTest, Case, allele

FIXTURE = ROOT / "tests/fixtures/operators"
USAGE_ERROR = 3


class Operators(AlleleTest):
    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="allele-e2e-")
        cls.addClassCleanup(folder.cleanup)
        root = Path(shutil.copytree(FIXTURE, Path(folder.name, "case"), ignore=shutil.ignore_patterns(*GENERATED)))
        cls.case = Case(root, root / "tests", [])
        cls.levels = [list_level(cls.case, level) for level in LEVELS]

    def check(self, *names: str, listing: Listing | None = None) -> None:
        # Each mutant as the lowest level has it.
        listing = listing or {id_: entry for level in reversed(self.levels) for id_, entry in level.items()}
        wrong = [line for name in names for line in differences(FIXTURE / "src" / name, listing)]
        if wrong:
            self.fail("\n".join(["", *wrong]))

    def test_arithmetic(self) -> None:
        self.check("Arithmetic.cs")

    def test_conditions(self) -> None:
        self.check("Conditions.cs")

    def test_literals(self) -> None:
        self.check("Literals.cs")

    def test_library_calls(self) -> None:
        self.check("Library.cs")

    def test_statements(self) -> None:
        self.check("Statements.cs")

    def test_patterns(self) -> None:
        self.check("Patterns.cs")

    def test_code_that_is_never_mutated(self) -> None:
        self.check("NeverMutated.cs")

    def test_generated_files(self) -> None:
        self.check("Tool.g.cs", "Tool.g.i.cs", "Form.Designer.cs", "Tool.GENERATED.cs")
        self.check("Header.cs", "LateHeader.cs", "NoHeader.cs")

    def test_output_of_generators_is_never_mutated(self) -> None:
        listed = {name for (name, _), _ in self.levels[-1].values()}
        self.assertLessEqual(listed, {path.name for path in (FIXTURE / "src").iterdir()})

    def test_trivial_mutants(self) -> None:
        self.check("Trivial.cs")

    def test_comments(self) -> None:
        self.check("Comments.cs")

    def test_flags(self) -> None:
        flags = [f"--ignore-mutations={name}" for name in ["ARITHMETIC", "logical op", "complement", "linq.first"]]
        flags += [f"--ignore-methods={name}" for name in ["Note*", "Console.Write", "Journal.ctor"]]
        self.check("Flags.cs", listing=list_level(self.case, "Standard", "-m", "Flags.cs", "--ignore-noise", *flags))

    def test_an_unknown_group_is_refused(self) -> None:
        for name in ["Arithmetics", "linq.Where"]:
            run = allele("list", "--ignore-mutations", name, cwd=self.case.cwd)
            self.assertEqual(run.code, USAGE_ERROR, run)
            self.assertIn(f"--ignore-mutations does not take '{name}'", run.stderr)

    def test_each_level_holds_the_one_below(self) -> None:
        for lower, higher in pairwise(self.levels):
            self.assertEqual([lower[id_] for id_ in lower.keys() - higher.keys()], [])


class Reference(AlleleTest):
    def test_the_page_is_what_allele_prints(self) -> None:
        page = (ROOT / "docs/operators.md").read_text()
        self.assertEqual(page, allele("operators", cwd=ROOT).stdout, "run: build/allele operators > docs/operators.md")

    def test_every_operator_has_expected_mutants(self) -> None:
        page = allele("operators", cwd=ROOT).stdout
        ids = set(re.findall(r"^(?:## |- `(?=regex-))([a-z-]+)[`\n]", page, re.MULTILINE)) - {"regex"}
        expected = {
            entry.operator
            for path in (FIXTURE / "src").glob("*.cs")
            for entries in read_expectations(path).values()
            for entry in entries
        }
        self.assertEqual(len(ids), 53)
        self.assertEqual(expected, ids)
