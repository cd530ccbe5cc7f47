"""The three `pr` commands on a git history, called as examples/ci/github/mutation-testing.yml calls them."""

import json
import shutil
from pathlib import Path

from loopback import DASHBOARD_KEY, Loopback
from support import ROOT, AlleleTest, Run, allele, git, load_report, mutants_of, replace_in


class PullRequest(AlleleTest):
    def setUp(self) -> None:
        self.server = Loopback()
        self.addCleanup(self.server.stop)
        self.case = self.copy_case("pull-request", ROOT / "tests/fixtures")
        self.root, self.runner = self.case.root, self.temp_folder()
        (self.root / ".gitignore").write_text("bin/\nobj/\nartifacts/\n")
        git(self.root, "init", "--quiet", "--initial-branch=topic")
        self.commit()
        git(self.root, "update-ref", "refs/remotes/origin/main", "HEAD")

    def commit(self) -> None:
        git(self.root, "add", "--all")
        git(self.root, "commit", "--quiet", "--message=Change")
        self.env = self.server.workflow_variables(self.runner, git(self.root, "rev-parse", "HEAD"))
        self.env["STRYKER_DASHBOARD_API_KEY"] = DASHBOARD_KEY

    def pr(self, *args: str | Path, code: int = 0) -> Run:
        # Only a run may need the network, to restore packages.
        proxy = self.server.proxy_variables() if args[0] == "publish" else {}
        run = allele("pr", *args, cwd=self.root, env=self.env | proxy)
        self.assertEqual(run.code, code, run)
        self.assertNotIn("secret-of-", run.stdout + run.stderr)
        return run

    def plan(self, *args: str | Path) -> tuple[dict, dict[str, str]]:
        (self.runner / "outputs.txt").write_text("")
        plan = json.loads(self.pr("plan", *args).stdout)
        return plan, dict(line.split("=", 1) for line in (self.runner / "outputs.txt").read_text().splitlines())

    def run_workflow(self) -> None:
        shutil.rmtree(self.root / "artifacts", ignore_errors=True)
        _, outputs = self.plan()
        for job in json.loads(outputs["matrix"])["include"]:
            since = ["--since", "origin/main"] if job["mode"] == "diff" else []
            self.pr("run", "--scope", job["scope"], "--files", json.dumps(job["mutateFiles"]), *since)
            self.pr("publish", "--scope", job["scope"])
        counts = [outputs[name] for name in ["selected_scope_count", "omitted_scope_count", "max_files_per_scope"]]
        self.pr("publish", "--selected", counts[0], "--omitted", counts[1], "--file-cap", counts[2])

    def evidence(self, scope: str) -> tuple[dict, dict]:
        folder = self.root / "artifacts/mutation" / scope
        self.assertIn("## Mutation score", (folder / "reports/mutation-report.md").read_text())
        summary = json.loads((folder / "mutation-summary.json").read_text())
        return summary, load_report(folder / "reports/mutation-report.json")

    def test_a_second_workflow_run_updates_the_checks_and_the_comment(self) -> None:
        replace_in(self.root / "src/Shop/Prices.cs", "total >= 60", "total >= 50 || isMember")
        (self.root / "data").mkdir()
        (self.root / "data/words.txt").write_text("dark\n")
        self.commit()
        self.run_workflow()

        summary, report = self.evidence("labels")
        self.assert_marks(self.case, report)
        self.assertEqual(summary["mutateFiles"], ["LabelGenerator.cs", "Words.cs", "Writing/Writer.cs"])
        self.assertEqual([summary["sinceTarget"], summary["totalMutants"]], [None, len(mutants_of(report))])
        summary, report = self.evidence("shop")
        self.assertEqual({mutant["location"]["start"]["line"] for mutant in mutants_of(report)}, {7})
        counts = summary["counts"]
        self.assertEqual(summary["sinceTarget"], "origin/main")
        self.assertAlmostEqual(summary["mutationScore"], 100 * counts["Killed"] / summary["totalMutants"], 2)
        labels, shop = self.server.checks
        self.assertEqual([labels["name"], shop["name"]], ["Mutation evidence (labels)", "Mutation evidence (shop)"])
        places = [(note["path"], note["start_line"]) for note in self.server.annotations[shop["id"]]]
        self.assertEqual(places, [("src/Shop/Prices.cs", 7)] * counts["Survived"])
        self.assertIn("=> >", " ".join(note["message"] for note in self.server.annotations[shop["id"]]))
        self.assertIn("is there from an earlier run", self.pr("run", "--scope", "shop", code=3).stderr)

        annotations = json.dumps(self.server.annotations)
        self.server.seen.clear()
        self.env["GITHUB_RUN_ID"] = "100"
        self.run_workflow()
        self.assertEqual([self.server.lines("POST"), len(self.server.lines("PATCH"))], [[], 3])
        self.assertEqual(json.dumps(self.server.annotations), annotations)
        self.assertEqual([check["details_url"][-4:] for check in self.server.checks], ["/100", "/100"])
        [comment] = self.server.comments
        self.assertRegex(comment["body"], r"(?s)\| `labels` \|.*\| `shop` \|.*/runs/100\)")

    def test_a_change_with_nothing_to_mutate(self) -> None:
        (self.root / "README.md").write_text("A shop.\n")
        self.commit()
        plan, outputs = self.plan()
        self.assertEqual(plan["matrix"], {"include": [{"scope": "none", "mode": "diff", "mutateFiles": []}]})
        self.assertEqual([plan["run_required"], plan["changed_count"], outputs["run_required"]], [False, 1, "false"])
        self.assertIn("Selected scopes: none", (self.runner / "summary.md").read_text())

        (self.root / "src/Shop/README.md").write_text("Prices.\n")
        self.commit()
        self.assertIn("nothing to mutate", self.pr("run", "--scope", "shop", "--since", "origin/main").stderr)
        self.assertIsNone(self.evidence("shop")[0]["mutationScore"])
        self.pr("publish", "--scope", "shop")
        self.assertIn("Score N/A", self.server.checks[0]["output"]["title"])

    def test_wrong_input_is_refused_before_a_build(self) -> None:
        self.assertIn("one of: shop, labels", self.pr("run", "--scope", "cart", code=3).stderr)
        four = json.dumps(["A.cs", "B.cs", "C.cs", "D.cs"])
        self.assertIn("may have 3", self.pr("run", "--scope", "shop", "--files", four, code=3).stderr)
        self.assertIn("git fetch", self.pr("plan", "--since", "origin/release", code=3).stderr)
        replace_in(self.root / "scripts/mutation/scopes.json", '"Standard"', '"Usual"')
        self.assertIn("defaults of the scopes file: --mutation-level", self.pr("plan", code=3).stderr)

    def test_scopes_come_from_the_solution_and_odd_names_stay_text(self) -> None:
        git(self.root, "rm", "--quiet", "-r", "scripts")
        odd = 'a\nrun_required=false\t"é".cs'
        (self.root / "src/Shop" / odd).write_text("// One\n// Two\n")
        git(self.root, "mv", "src/Shop/Prices.cs", "src/Shop/Costs.cs")
        (self.root / "tests/Labels.Tests/WordsTests.cs").write_text("// To come\n")
        self.commit()
        plan, outputs = self.plan()
        shop, labels = plan["matrix"]["include"]
        self.assertEqual(shop, {"scope": "Shop", "mode": "diff", "mutateFiles": ["Costs.cs", odd]})
        self.assertEqual(labels["mutateFiles"], ["Words.cs", "LabelGenerator.cs", "Writing/Writer.cs"])
        self.assertEqual(plan["omitted_files"], ["Shop::src/Shop/Prices.cs"])
        self.assertEqual(json.loads(outputs.pop("matrix")), plan["matrix"])
        self.assertEqual(
            outputs,
            {"run_required": "true", "selected_scope_count": "2", "omitted_scope_count": "0", "max_scopes": "2"}
            | {"max_files_per_scope": "5", "max_parallel": "2", "timeout_minutes": "10"},
        )
