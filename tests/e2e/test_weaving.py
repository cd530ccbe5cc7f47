"""No mutant is lost in code that is hard to weave: each gets the verdict that its mark expects."""

from support import ROOT, AlleleTest, mutants_of

FIXTURES = ROOT / "tests/fixtures"


class Cases(AlleleTest):
    def check(self, name: str) -> None:
        case = self.copy_case(name)
        self.assert_marks(case, self.run_case(case))

    def test_hard_syntax(self) -> None:
        self.check("hard-syntax")

    def test_new_syntax(self) -> None:
        self.check("new-syntax")

    def test_constants(self) -> None:
        self.check("constants")

    def test_generator(self) -> None:
        self.check("generator")

    def test_generators_and_analyzers_both_driven_and_in_the_build(self) -> None:
        case = self.copy_case("compiler-tools", parent=FIXTURES)
        report = self.run_case(case)
        self.assert_marks(case, report)
        errors = {mutant["statusReason"][:5] for mutant in mutants_of(report) if mutant["status"] == "CompileError"}
        self.assertEqual(errors, {"LONG1", "CS010"})

    def test_equivalents_patterns_and_surface(self) -> None:
        case = self.copy_case("weaving", parent=FIXTURES)
        # Of the Complete level, the marks need only the patterns.
        flags = ["--mutation-level=Complete", "--ignore-mutations=numeric-literal"]
        report = self.run_case(case, *flags)
        self.assert_marks(case, report)
        equivalent = [
            mutant["replacement"]
            for mutant in report["files"]["src/Equivalents.cs"]["mutants"]
            if (mutant["status"], mutant.get("statusReason"))
            == ("Ignored", "It compiles to the same code as the original.")
        ]
        self.assertEqual(equivalent, ["a - 0", "x - 0", "a - 0", "a - 0", "a - 0", "sizes[0] - 0", "a - 0"])
