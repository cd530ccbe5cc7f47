"""The JSON report fits the published schema, and the HTML report works in a browser with no network."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import jsonschema

from support import ROOT, TOOLS, AlleleTest, mutants_of

MARKUP = "</script><!--<script><img src=x onerror=\"document.title='injected'\">&amp;"
# U+2028 ends a line for C#, so only a verbatim string can hold it.
AWKWARD_SOURCE = f"""namespace Shop;

// {MARKUP}
public static class Page
{{
    public static string Footer() => "</script><!-- <b>é😀</b>";

    public static int Width(int margin) => @"a\u2028b".Length + margin;
}}
"""

# Shadow roots are missing from a dumped page, so a frame around the report copies out what they show.
FRAME = """<!DOCTYPE html><meta charset="utf-8">
<pre id="seen" hidden></pre>
<iframe src="mutation-report.html#mutant/%s" style="width: 100%%; height: 95vh"></iframe>
<script>
const all = (root) => [...root.querySelectorAll("*")].flatMap((e) => [e, ...(e.shadowRoot ? all(e.shadowRoot) : [])]);
setInterval(() => {
  const page = frames[0], elements = all(page.document);
  document.getElementById("seen").textContent = JSON.stringify({
    title: page.document.title,
    lines: elements.filter((e) => e.matches("td.code > span:first-child")).map((e) => e.textContent),
    mutants: elements.filter((e) => e.matches("svg.mutant-dot")).map((e) => e.dataset.mutantId),
    requests: page.performance.getEntriesByType("resource").map((entry) => entry.name),
  });
}, 200);
</script>
"""

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
BROWSER_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--allow-file-access-from-files",
    "--enable-logging=stderr",
    "--virtual-time-budget=10000",
]


class Reports(AlleleTest):
    def test_json_is_valid_and_names_the_tests(self) -> None:
        case = self.copy_case("xunit2")
        report = self.run_case(case)
        jsonschema.validate(report, json.loads((TOOLS / "mutation-testing-report-schema.json").read_bytes()))

        for name, entry in report["files"].items():
            self.assertEqual(entry["source"], Path(report["projectRoot"], name).read_bytes().decode("utf-8-sig"))
        for name in report["testFiles"]:
            self.assertTrue(Path(report["projectRoot"], name).is_file(), name)

        tests = {test["id"]: test["name"] for entry in report["testFiles"].values() for test in entry["tests"]}
        mutants = mutants_of(report)
        self.assertEqual(len({mutant["id"] for mutant in mutants}), len(mutants))
        for mutant in mutants:
            self.assertLessEqual({*mutant["coveredBy"], *mutant["killedBy"]}, tests.keys())
        killers = [tests[test] for mutant in mutants for test in mutant["killedBy"] if test in mutant["coveredBy"]]
        self.assertIn("AddsTax", " ".join(killers))

    def test_html_shows_awkward_source_as_text(self) -> None:
        case = self.copy_case("xunit2")
        (case.root / "src/Page.cs").write_bytes(AWKWARD_SOURCE.encode())
        output = self.temp_folder()
        report = self.run_case(case, "--reporter", "html", output=output)
        self.assert_page_shows(output / "reports/mutation-report.html", report, "Page.cs")

    def assert_page_shows(self, page: Path, report: dict, file_name: str) -> None:
        name = next(name for name in report["files"] if name.endswith(file_name))
        # The viewer leaves out the folders that all files share.
        seen = self.view(page, os.path.relpath(name, os.path.commonpath([Path(n).parent for n in report["files"]])))
        expected = {mutant["id"] for mutant in report["files"][name]["mutants"] if mutant["status"] == "NoCoverage"}

        self.assertEqual("\n".join(seen["lines"]).strip(), AWKWARD_SOURCE.strip())
        self.assertTrue(expected)
        self.assertLessEqual(expected, set(seen["mutants"]))
        self.assertEqual(seen["title"], f"{file_name} - allele")
        self.assertEqual(seen["requests"], [])

    def view(self, page: Path, route: str) -> dict:
        """What the browser shows of one file, given the page and nothing beside it."""
        browser = next(filter(None, map(shutil.which, BROWSERS)), None)
        if not browser or subprocess.run([browser, "--version"], capture_output=True, check=False).returncode != 0:
            self.skip_without("Chromium")
        # Ubuntu's Chromium is a snap, which cannot see the system's temp folder.
        folder = self.temp_folder(parent=ROOT / "build")
        shutil.copyfile(page, folder / page.name)
        (folder / "frame.html").write_text(FRAME % route, encoding="utf-8")
        flags = [*BROWSER_FLAGS, f"--user-data-dir={folder / 'profile'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        done = subprocess.run(
            [browser, *flags, "--dump-dom", (folder / "frame.html").as_uri()],
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        self.assertNotIn("Uncaught", done.stderr)
        seen = re.search(r'<pre id="seen" hidden="">(.+?)</pre>', done.stdout, re.DOTALL)
        self.assertIsNotNone(seen, done.stderr)
        return json.loads(html.unescape(seen[1]))
