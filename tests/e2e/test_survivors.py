"""From a run to a killed survivor: the summary, show, apply, a retry, and reports from the store."""

import json
import re
import subprocess

from background import wait_until
from support import AlleleTest, allele, load_report, mutants_of, replace_in, user_files

AUDIT = """namespace Shop;

public static class Audit
{
    public static void Note(System.Text.StringBuilder log)
    {
        log.Append('a');
    }

    public static void Record(System.Text.StringBuilder log)
    {
        log.Append('b');
        log.Append('c');
    }
}
"""
AUDIT_TESTS = """namespace Shop.Tests;

public class AuditTests
{
    [Xunit.Fact]
    public void ChecksNothing()
    {
        Audit.Note(new());
        Audit.Record(new());
    }
}
"""


class Survivors(AlleleTest):
    def ask(self, *args, code=0, env=None):
        run = allele(*args, cwd=self.case.cwd, env=env)
        self.assertEqual(run.code, code, run)
        return run

    def ask_json(self, *args):
        return json.loads(self.ask(*args, "--json").stdout)

    def test_acting_on_a_survivor(self):
        self.case = self.copy_case("xunit2")
        self.source = self.case.root / "src/Prices.cs"
        self.source.write_bytes(b"\xef\xbb\xbf" + self.source.read_bytes().replace(b"\n", b"\r\n"))
        (self.case.root / "src/Audit.cs").write_text(AUDIT)
        (self.case.cwd / "AuditTests.cs").write_text(AUDIT_TESTS)
        self.assertIn("allele run", self.ask("report", code=11).stderr)

        run = self.ask("run", "--disable-bail", "--reporter", "dots")
        self.assertRegex(run.stderr, r"(?m)^[.ST]+$")
        self.assertIn("Note can lose its whole body", run.stdout)
        self.assertIn("ChecksNothing kills nothing, and reaches", run.stdout)
        self.assertEqual(self.ask("report").stdout, run.stdout)
        summary = self.ask_json("report")
        idle = {
            re.search(r"Tests\.(\w+)$", test["name"])[1] for test in summary["idleTests"] if "(" not in test["name"]
        }
        self.assertEqual(idle, {"ChecksNothing", "KeepsTheFee"})
        boundary = next(mutant["id"] for mutant in summary["mutants"] if mutant["change"] == ">= => >")
        record = next(method for method in summary["hollowMethods"] if method["name"] == "Record")
        self.assertFalse(record["proved"])

        before = self.stored_mutants()
        flipped = next(mutant["id"] for mutant in before.values() if mutant["description"] == ">= => <")
        self.assertEqual(len(self.ask_json("show", flipped)["killedBy"]), 2)
        self.check_show(boundary)
        self.check_apply(boundary)
        self.check_browser()

        replace_in(self.case.cwd / "PricesTests.cs", "[InlineData(10,", "[InlineData(50, true), InlineData(10,")
        retried = self.ask_json("run", "--survivors", "--mutant", record["id"])["mutants"]
        self.assertEqual({m["id"] for m in retried}, {m["id"] for m in summary["mutants"]} | {record["id"]})
        expected = {key: mutant["status"] for key, mutant in before.items()}
        expected |= {boundary: "Killed", record["id"]: "Survived"}
        self.assertEqual({key: mutant["status"] for key, mutant in self.stored_mutants().items()}, expected)
        self.assertIn("Record can lose its whole body", self.ask("report").stdout)
        for test in self.ask_json("show", flipped)["killedBy"]:
            self.assertRegex(test["name"], r"ShipsLargeOrdersFree\(total: [19]0")

    def stored_mutants(self):
        self.ask("report", "--reporter", "json")
        report = load_report(self.case.cwd / ".allele/reports/mutation-report.json")
        return {mutant["id"]: mutant for mutant in mutants_of(report)}

    def check_show(self, mutant):
        text = self.ask("show", mutant[:8]).stdout
        self.assertRegex(text, r"(?m)^\+.*total > 50;")
        self.assertIn("Reached by 2 tests", text)
        self.assertTrue(text.endswith("when the two sides of `total >= 50` are equal.\n"), text)
        self.ask("show", "nothing", code=11)

    def check_apply(self, mutant):
        before, original = user_files(self.case.root), self.source.read_bytes()
        self.ask("apply", mutant)
        self.assertEqual(self.source.read_bytes(), original.replace(b"total >= 50;", b"total > 50;", 1))
        self.assertIn("--undo", self.ask("apply", mutant, code=3).stderr)
        diff = self.ask_json("show", mutant)["diff"].replace("../src/", "a/")
        subprocess.run(["git", "apply", "--check", "-R"], input=diff.encode(), cwd=self.source.parent, check=True)
        self.ask("apply", "--undo")
        self.assert_unchanged(self.case.root, before)

        self.source.write_bytes(original + b"\r\n")
        self.assertIn("has changed", self.ask("apply", mutant, code=11).stderr)
        self.assertEqual(self.source.read_bytes(), original + b"\r\n")

    def check_browser(self):
        browser = self.temp_folder() / "browser"
        browser.write_text('#!/bin/sh\ncp "$1" "$0.part" && mv "$0.part" "$0.html"\n')
        browser.chmod(0o755)
        self.ask("report", "--open-report", env={"BROWSER": str(browser)})
        self.assertTrue(wait_until(browser.with_suffix(".html").exists, 60))
