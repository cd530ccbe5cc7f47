"""allele gives each case the verdicts that its marks expect, however the mutants are run."""

from dataclasses import replace

from support import ROOT, AlleleTest, Case, replace_in, verdicts_of


class Marks(AlleleTest):
    def check(self, name: str) -> None:
        case = self.copy_case(name)
        self.assert_marks(case, self.run_case(case))

    def test_xunit2(self) -> None:
        self.check("xunit2")

    def test_xunit3(self) -> None:
        self.check("xunit3")

    def test_mstest(self) -> None:
        self.check("mstest")

    def test_tunit(self) -> None:
        self.check("tunit")

    def test_runaways(self) -> None:
        self.check("runaways")

    def test_side_effects(self) -> None:
        self.check("side-effects")

    def test_real_build(self) -> None:
        self.check("real-build")

    def test_web_app(self) -> None:
        self.check("web-app")

    def test_ordered(self) -> None:
        self.check("ordered")


class OlderRuntimes(AlleleTest):
    def check(self, name: str, major: int) -> None:
        case = self.copy_case(name)
        for project in case.root.rglob("*.csproj"):
            replace_in(project, "net11.0", f"net{major}.0")
        self.assert_marks(case, self.run_case(case, env=self.older_dotnet(major)))

    def test_xunit2_on_net8(self) -> None:
        self.check("xunit2", 8)

    def test_xunit3_on_net10(self) -> None:
        self.check("xunit3", 10)


class SlowReference(AlleleTest):
    def verdicts(self, case: Case, *args: str) -> dict[str, str]:
        return verdicts_of(self.run_case(case, "--no-cache", *args))

    def check(self, name: str) -> None:
        case = self.copy_case(name)
        report = self.run_case(case)
        self.assert_marks(case, report)
        expected = verdicts_of(report)
        with self.subTest("a new process for each mutant"):
            self.assertEqual(self.verdicts(case, "--isolation", "process"), expected)
        with self.subTest("and the whole suite for each"):
            self.assertEqual(
                without_coverage(self.verdicts(case, "--isolation", "process", "--coverage-analysis", "off")),
                without_coverage(expected),
            )

    def test_static_state(self) -> None:
        self.check("static-state")

    def test_nunit(self) -> None:
        self.check("nunit")


class Example(AlleleTest):
    def test_the_demo_has_survivors_to_show(self) -> None:
        case = self.copy_case("library", parent=ROOT / "examples")
        report = self.run_case(replace(case, cwd=case.root / "tests"))
        self.assertLessEqual({"killed", "survived", "uncovered"}, set(verdicts_of(report).values()))


def without_coverage(verdicts: dict[str, str]) -> dict[str, str]:
    return {mutant: "survived" if verdict == "uncovered" else verdict for mutant, verdict in verdicts.items()}
