"""The user's settings, filters and build steps apply, mutants reach every copy of the code, and --verify checks it."""

from pathlib import Path

from support import AlleleTest, allele, load_report, read_marks, scored_edits, user_files


class Settings(AlleleTest):
    def check(self, name: str, own_filter: str) -> None:
        """`own_filter` stands for those in the project files, which the flag replaces."""
        case = self.copy_case(name)
        self.assert_marks(case, self.run_case(case))

        # Each mutant faces the whole suite, so those that only slow tests kill must now survive.
        text = f"Category!=Slow&{own_filter}"
        report = self.run_case(case, "--test-case-filter", text, "--coverage-analysis", "off")
        lines = (case.root / "src/Prices.cs").read_text().split("\n")
        statuses = {edit.key: edit.status for edit in scored_edits(report)}
        slow = [mark for mark in read_marks(case.root) if "SlowIn" in lines[int(mark.label.split(":")[1]) - 1]]
        self.assertEqual(len(slow), 3)
        for mark in read_marks(case.root):
            killed = statuses[mark.key] == "Killed"
            self.assertEqual(killed, mark.verdict == "killed" and mark not in slow, mark.label)

    def test_under_vstest(self) -> None:
        self.check("settings", "Needs!=Network&DisplayName!=Unnamed")

    def test_under_the_testing_platform(self) -> None:
        self.check("platform-settings", "Name!=Broken")


class Assemblies(AlleleTest):
    def check(self, name: str) -> None:
        case = self.copy_case(name)
        self.assert_marks(case, self.run_case(case))
        woven = [str(path) for path in case.root.rglob("*.dll") if b"__Allele" in path.read_bytes()]
        self.assertEqual(woven, [])

    def test_steps_after_the_compiler_and_snapshots(self) -> None:
        self.check("rewritten")

    def test_child_processes_and_load_contexts(self) -> None:
        self.check("copies")


class Verify(AlleleTest):
    def test_it_tells_right_verdicts_from_wrong_ones(self) -> None:
        case = self.copy_case("nunit")
        write_sources(case.root, "src", SOURCE)
        write_sources(case.root, "tests", TESTS)
        settings = self.temp_folder() / "Given.runsettings"
        settings.write_text(SETTINGS)
        before = user_files(case.root)
        run = allele("run", "--verify", "9", "--settings", settings, "--reporter", "json", cwd=case.cwd)

        self.assertEqual(run.code, 10, run)
        findings = [line for line in run.stdout.splitlines() if line.startswith(("agrees", "WRONG"))]
        expected = [
            "agrees ../src/Code.cs:3:43: + => -: Killed, and the tests fail",
            "agrees ../src/Code.cs:4:43: * => /: NoCoverage, and the tests pass",
            "WRONG  ../src/Code.cs:5:43: - => +: Killed, but the tests pass",
        ]
        self.assertEqual(findings, expected)
        self.assertIn("contradicts 1 of 3 verdicts", run.stderr)
        self.assertIn("files", load_report(case.cwd / ".allele/reports/mutation-report.json"))
        self.assert_unchanged(case.root, before)


def write_sources(root: Path, folder: str, text: str) -> None:
    for source in (root / folder).glob("*.cs"):
        source.unlink()
    (root / folder / "Code.cs").write_text(text)


SOURCE = """public static class Code
{
    public static int Tested(int size) => size + 1;
    public static int Unused(int size) => size * 2;
    public static int Tricky(int size) => size - 3;
}
"""

TESTS = """using NUnit.Framework;

public class Tests
{
    [Test]
    public void Tested() => Assert.That(Code.Tested(1), Is.EqualTo(int.Parse(TestContext.Parameters["sum"])));

    [Test, Category("Broken")]
    public void Broken() => Assert.That(Code.Unused(1), Is.Zero);

    // It earns a wrong verdict by checking only under allele.
    [Test]
    public void Tricky() => Assert.That(Code.Tricky(3) == 0 || !File.Exists("Allele.Host.dll"));
}
"""

SETTINGS = """<RunSettings>
  <TestRunParameters><Parameter name="sum" value="2" /></TestRunParameters>
  <NUnit><Where>cat != Broken</Where></NUnit>
</RunSettings>
"""
