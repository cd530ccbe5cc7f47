"""No mutant is lost in code that is hard to weave: each gets the verdict that its mark expects."""

from support import ROOT, AlleleTest

FIXTURES = ROOT / "tests/fixtures"


class Cases(AlleleTest):
    def check(self, name: str) -> None:
        case = self.copy_case(name)
        self.assert_marks(case, self.run_case(case))

    def test_hard_syntax(self) -> None:
        self.check("hard-syntax")

    def test_constants(self) -> None:
        self.check("constants")

    def test_generator(self) -> None:
        self.check("generator")
