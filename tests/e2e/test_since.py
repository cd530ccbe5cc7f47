"""--since takes the mutants on changed lines and those that changed tests reach, and no others."""

import os
import re
import subprocess

from support import AlleleTest, Case, allele, load_report, mutants_of, replace_in

GIT_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


class Since(AlleleTest):
    def committed_case(self) -> Case:
        case = self.copy_case("changing")
        (case.root / ".gitignore").write_text("bin\nobj\n")
        who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        for words in ["init", "--initial-branch=main"], ["add", "."], [*who, "commit", "--message=first"]:
            subprocess.run(
                ["git", *words], cwd=case.root, env=os.environ | GIT_SETTINGS, capture_output=True, check=True
            )
        return case

    def test_changed_lines_and_changed_tests(self) -> None:
        case = self.committed_case()
        replace_in(case.root / "src/Orders.cs", "var second = count + 1;", "var second = count + 1; // edited")
        (case.root / "src/New file é.cs").write_text("class Untracked\r\n{\r\n    int Fresh(int n) => n + 1;\r\n}\r\n")
        replace_in(case.cwd / "OrdersTests.cs", "Orders.Asserted(10)", "Orders.Asserted(11)")
        replace_in(case.cwd / "Counts.cs", "Usual() => 10", "Usual() => 5 + 5")
        report = self.run_case(case, "--since:main")

        found = set()
        for entry in report["files"].values():
            lines = entry["source"].split("\n")
            for mutant in entry["mutants"]:
                [name] = re.findall(r"(?:bool|int|var) (\w+) ?[(=]", lines[mutant["location"]["start"]["line"] - 1])
                found.add((name, mutant["description"], mutant["status"]))
        expected = {
            ("second", "+ => -", "Killed"),
            ("Fresh", "+ => -", "NoCoverage"),
            ("Asserted", ">= => <", "Killed"),
            ("Asserted", ">= => >", "Survived"),
            ("Helped", ">= => <", "Killed"),
            ("Helped", ">= => >", "Killed"),
        }
        self.assertEqual(found, expected)

        # The second of two equal edits in a member keeps its id, though the first is left out.
        output = self.temp_folder()
        self.assertEqual(allele("list", "--reporter", "json", "--output", output, cwd=case.cwd).code, 0)
        whole = mutants_of(load_report(output / "reports/mutation-report.json"))
        places = {mutant["id"]: mutant["location"] for mutant in whole}
        for mutant in mutants_of(report):
            self.assertEqual(places[mutant["id"]], mutant["location"])

    def test_markdown_alone_needs_no_build(self) -> None:
        case = self.committed_case()
        (case.root / "README.md").write_text("# Shop\n")
        run = allele("run", "--since", "HEAD", "--reporter", "json", "--break-at", "50", cwd=case.cwd)
        self.assertEqual(run.code, 0, run)
        self.assertIn("No C# file has changed since HEAD", run.stderr)
        self.assertEqual(mutants_of(load_report(case.cwd / ".allele/reports/mutation-report.json")), [])
        self.assertFalse((case.cwd / "obj").exists())
