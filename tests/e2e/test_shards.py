"""Shards that run in different folders and on different commits merge to the verdicts of one run."""

import json

import jsonschema

from support import TOOLS, AlleleTest, Case, allele, git, load_report, mutants_of, replace_in


class Shards(AlleleTest):
    def committed_case(self, message: str) -> Case:
        case = self.copy_case("xunit2")
        git(case.root, "init", "--quiet")
        git(case.root, "add", "--all")
        git(case.root, "commit", "--quiet", f"--message={message}")
        return case

    def test_shards_merge_and_a_changed_test_is_refused(self) -> None:
        schema = json.loads((TOOLS / "mutation-testing-report-schema.json").read_bytes())
        results = self.temp_folder()
        paths = [results / name / "reports/mutation-report.json" for name in ["1", "2", "edited", "merged"]]
        first, second = self.committed_case("One"), self.committed_case("Two")
        # A shard's own score decides nothing.
        parts = [
            self.run_case(case, "--shard", f"{index}/2", "--break-at", "100", output=results / str(index))
            for index, case in [(1, first), (2, second)]
        ]
        flags = ["--reporter", "json", "--output", results / "merged"]
        run = allele("merge", paths[1], paths[0], *flags, "--break-at", "100", cwd=first.cwd)
        self.assertEqual(run.code, 2, run)
        merged = load_report(paths[3])
        self.assert_marks(first, merged)
        sizes = [len(mutants_of(part)) for part in parts]
        self.assertEqual(sum(sizes), len(mutants_of(merged)))
        self.assertLessEqual(abs(sizes[0] - sizes[1]), 1)
        self.assertIn(f"{sum(sizes)} mutants", run.stdout)
        for report in [*parts, merged]:
            jsonschema.validate(report, schema)

        # The first shard's folder is gone, as it would be on another machine.
        first.root.rename(first.root.with_name("moved"))
        self.assertRegex(allele("merge", *paths[:2], cwd=second.cwd).stdout, r"(?m)^\.\./src/Prices\.cs:")

        # With this many, the shard has no mutant to try.
        replace_in(second.cwd / "PricesTests.cs", "[Fact]", "[Fact] ")
        edited = self.run_case(second, "--shard", "1000/1000", output=results / "edited")
        self.assertEqual(mutants_of(edited), [])
        marks = [report["config"]["shard"] for report in [parts[1], edited]]
        self.assertNotEqual(marks[0]["sources"], marks[1]["sources"])
        self.assertEqual(marks[0]["settings"], marks[1]["settings"])
        for given, cause in [(paths[:1], "missing: 2/2"), (paths[:3], "one of 1000"), (paths[3:], "not the report")]:
            run = allele("merge", *given, cwd=results)
            self.assertEqual([run.code, cause in run.stderr], [3, True], run)
