"""allele finds the work with no configuration, and refuses clearly what it cannot do."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from unittest import mock

import support
from support import AlleleTest, Case, allele, replace_in, user_files

SOLUTION = """<Solution>
  <Project Path="tests/Core.Tests/Core.Tests.csproj" />
  <Project Path="tests/Extra.Tests/Extra.Tests.csproj" />
  <Project Path="src/Core/Core.csproj" />
  <Project Path="src/Extra/Extra.csproj" />
</Solution>
"""


class Finding(AlleleTest):
    def mutated_methods(self, cwd: Path, *args: str) -> set[str]:
        run = allele("list", *args, cwd=cwd)
        self.assertEqual(run.code, 0, run)
        places = re.findall(r"^(.+\.cs):(\d+):", run.stdout, re.MULTILINE)
        lines = [(cwd / path).read_text().split("\n")[int(line) - 1] for path, line in places]
        return {line.split("(")[0].split()[-1] for line in lines}

    def test_a_solution_in_a_folder_with_a_space(self) -> None:
        root = self.copy_case("layout").root
        root = root.rename(root.with_name("my shop"))
        self.assert_marks(Case(root, root, []), self.run_case(Case(root, root, [])))

        with self.subTest("a host that cannot be cloned"):
            self.check_fallback(Case(root, root, []))
        with self.subTest("--project"):
            self.assertEqual(self.mutated_methods(root, "--project", "Extra"), {"IsLarge"})
        with self.subTest(".slnx and --mutate"):
            (root / "Shop.sln").unlink()
            (root / "Shop.slnx").write_text(SOLUTION)
            chosen = self.mutated_methods(root, "--mutate", "**/*.cs", "--mutate", "!**/Orders.cs")
            self.assertEqual(chosen, {"Gross", "Net", "Modern"})
        with self.subTest("one test project, --target-framework and --configuration"):
            args = "--target-framework", "net8.0", "--configuration", "Release"
            chosen = self.mutated_methods(root / "tests/Core.Tests", *args)
            self.assertEqual(chosen, {"Gross", "Net", "Portable", "Optimized"})

    def check_fallback(self, case: Case) -> None:
        """Runs an installation that lacks the snapshot library, and has a space in its path."""
        home = self.temp_folder() / "my tools"
        shutil.copytree(support.ALLELE.parent / "lib", home / "lib", ignore=shutil.ignore_patterns("*-snapshot.so"))
        shutil.copy(support.ALLELE, home)
        shutil.rmtree(case.cwd / ".allele")
        with mock.patch("support.ALLELE", home / support.ALLELE.name):
            run = allele("run", "--concurrency", "2", "--reporter", "json", cwd=case.cwd)
        self.assertEqual(run.code, 0, run)
        self.assertEqual(run.stderr.count("cannot be cloned"), 1, run)
        self.assertEqual(run.stderr.count("Core.Tests runs on net11.0, its newest framework"), 1, run)
        self.assert_marks(case, support.load_report(case.cwd / ".allele/reports/mutation-report.json"))


class Refusals(AlleleTest):
    def refuses(self, case: Case, code: int, *phrases: str, env: dict[str, str] | None = None) -> None:
        """The phrases are the cause and what to try."""
        with self.subTest(phrases[0]):
            before = user_files(case.root)
            run = allele("run", *case.args, cwd=case.cwd, env=env)
            self.assertEqual(run.code, code, run)
            for phrase in phrases:
                self.assertIn(phrase, run.stderr)
            self.assertRegex(allele("--help", cwd=case.cwd).stdout, rf"\n  {code} +\w")
            self.assert_unchanged(case.root, before)

    def test_before_the_build(self) -> None:
        case = self.copy_case("xunit2")
        self.refuses(replace(case, args=["--fast"]), 3, "no flag --fast", "allele run --help")
        self.refuses(replace(case, args=["--test-case-filter", "(a|b"]), 3, "a ) is missing", "Write one like")
        self.refuses(case, 4, "no 'dotnet' on PATH", "Install the .NET SDK", env={"PATH": str(self.temp_folder())})
        self.refuses(replace(case, cwd=case.root), 5, "no .csproj, .sln or .slnx file", "--test-project")
        self.refuses(replace(case, args=["--solution", "Gone.sln"]), 5, "Gone.sln", "Check the path")
        (case.root / "global.json").write_text('{"sdk": {"version": "99.0.100"}}')
        self.refuses(case, 4, "has no .NET SDK", "global.json")
        (case.cwd / "Other.csproj").touch()
        self.refuses(case, 5, "several candidates", "Other.csproj, Shop.Tests.csproj", "--solution")
        self.assertEqual(list(case.root.rglob("obj")), [])

    def test_after_the_build(self) -> None:
        case = self.copy_case("xunit2")
        self.refuses(replace(case, cwd=case.root / "src"), 7, "has no C# test project", "where 'dotnet test' runs")
        self.refuses(replace(case, args=["--mutate", "Gone.cs"]), 9, "--mutate leaves no mutant", "**/Name.cs")
        self.refuses(replace(case, args=["--project", "Gone"]), 5, "'Gone' names none", "Shop.csproj")
        self.refuses(replace(case, args=["--settings", "Gone.runsettings"]), 3, "Gone.runsettings", "--settings")
        self.refuses(replace(case, args=["--test-case-filter", "Gone"]), 7, "no test that runs", "match 'Gone'")

        (case.cwd / "More.cs").write_text('public class More { [Xunit.Fact] public void Breaks() => int.Parse("x"); }')
        self.refuses(case, 8, "More.Breaks", "FormatException", "until 'dotnet test' passes")
        replace_in(case.cwd / "More.cs", "int.Parse", "int.Gone")
        self.refuses(case, 6, "does not build", "More.cs(1,", "CS0117", "until 'dotnet build' succeeds")
        for source in case.cwd.glob("*.cs"):
            source.unlink()
        self.refuses(case, 7, "Shop.Tests has no test that runs", "Check that 'dotnet test' finds")
