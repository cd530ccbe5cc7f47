"""`allele pr publish` and the dashboard reporter, against a server on this machine."""

import base64
import html
import json
import re
import shutil
import subprocess
import time
from pathlib import Path

from loopback import DASHBOARD_KEY, READ_ONLY_TOKEN, REPOSITORY, TOKEN, Fault, Loopback
from made_reports import made_mutant, write_report
from support import AlleleTest, Run, allele, git, mutants_of

COMMIT = "c0ffee" + "0" * 34
MARKER = "<!-- allele-mutation-summary -->"
AWKWARD = [
    "a || b",
    'a \\| "\\\\|"',
    "`a` + ``b``",
    "<img src=x> <!-- &amp;",
    "[a](http://example.com) @octocat #1 :smile: *b* _c_ $d$",
    "{\r\n    a;\n\n| b |\n# c\u2028}",
]


class ServerTest(AlleleTest):
    def setUp(self) -> None:
        self.server = Loopback()
        self.addCleanup(self.server.stop)
        self.root, self.runner = self.temp_folder(), self.temp_folder()
        git(self.root, "init", "--quiet", "--initial-branch=topic/one")
        self.env = self.server.proxy_variables() | self.server.workflow_variables(self.runner, COMMIT)

    def call(self, *args: str | Path, code: int = 0, **env: str) -> Run:
        run = allele(*args, cwd=self.root, env=self.env | env)
        self.assertEqual(run.code, code, run)
        self.assertNotIn("secret-of-", run.stdout + run.stderr)
        return run


class Publishing(ServerTest):
    def leave_evidence(self, scope: str, mutants: list[dict], name: str = "Sum.cs") -> None:
        folder = self.root / "artifacts/mutation" / scope
        write_report(folder / "reports/mutation-report.json", self.root / "src", mutants, name)
        summary = {"schemaVersion": 1, "scope": scope, "mutateFiles": [name], "durationSeconds": 65.2}
        (folder / "mutation-summary.json").write_text(json.dumps(summary | {"sinceTarget": "origin/main"}))

    def publish(self, *args: str, code: int = 0, **env: str) -> Run:
        return self.call("pr", "publish", *args, code=code, **env)

    def test_many_survivors_fit_the_limits_and_a_second_time_adds_nothing(self) -> None:
        survivors = [made_mutant(i, "Survived", "😀" * 400, lines=1 + i % 2) for i in range(120)]
        self.leave_evidence("core", [*survivors, made_mutant(130, "NoCoverage"), made_mutant(131, "Killed")])
        for _ in range(2):
            self.publish("--scope", "core")
        [check] = self.server.checks
        self.assertEqual(
            [check["name"], check["head_sha"], check["status"], check["conclusion"], check["details_url"]],
            [
                "Mutation evidence (core)",
                COMMIT,
                "completed",
                "neutral",
                f"{self.server.address}/{REPOSITORY}/actions/runs/99",
            ],
        )
        self.assertEqual(check["output"]["title"], "Score 0.82%, 1 killed, 121 actionable, 1 min 5 s")
        shown = check["output"]["text"].count("\n| Survived |")
        self.assertIn(f"And {121 - shown} more.", check["output"]["text"])
        self.assertEqual(
            json.loads(base64.b64decode(check["external_id"].removeprefix("allele-mutation:"))),
            {"schemaVersion": 1, "scope": "core", "durationSeconds": 65.2, "score": 0.82, "killed": 1}
            | {"survived": 120, "noCoverage": 1, "compileErrors": 0, "actionable": 121},
        )
        places = [(note["path"], note["start_line"]) for note in self.server.annotations[check["id"]]]
        self.assertEqual(places, [("src/Sum.cs", line) for line in range(1, 121)])
        self.assertEqual(len(self.server.lines("PATCH")), 3 + 1)
        self.assertEqual((self.runner / "summary.md").read_text().count("\n| Survived |"), 2 * 120)

    def test_the_comment_is_found_among_many_and_needs_every_check(self) -> None:
        for i in range(130):
            self.server.add_check({"name": f"Build {i}", "head_sha": COMMIT, "external_id": "allele-mutation:e30="})
            self.server.add_comment(f"> {MARKER}\n> quoted {i}")
        self.leave_evidence("web & more", [made_mutant(0, "Killed"), made_mutant(1, "CompileError")])
        self.leave_evidence("core", [])
        comment = ["--selected", "2", "--omitted", "3", "--file-cap", "4"]
        self.publish("--scope", "web & more")
        self.assertIn("Scopes selected: 2. Checks found", self.publish(*comment, code=1).stderr)
        self.publish("--scope", "core")
        self.publish(*comment)
        self.server.comments[-1]["body"] = MARKER + " from an earlier commit"
        self.publish(*comment)

        self.assertEqual([len(self.server.checks), len(self.server.comments)], [132, 131])
        web, core = (check["html_url"] for check in self.server.checks[-2:])
        body = self.server.comments[-1]["body"]
        self.assertTrue(body.startswith(MARKER))
        self.assertIn(
            f"| `core` | 1 min 5 s | 0 | 0 | 0 | 0 | N/A | [details]({core}) |\n"
            f"| `web & more` | 1 min 5 s | 1 | 0 | 0 | 1 | 100.00% | [details]({web}) |\n",
            body,
        )
        for part in [COMMIT, "File cap for each scope: 4. Omitted scopes: 3.", "/actions/runs/99)", "advisory"]:
            self.assertIn(part, body)

    def test_outages_are_waited_out_and_nothing_is_written_twice(self) -> None:
        self.leave_evidence("core", [made_mutant(0, "Survived")])
        self.server.faults = [
            Fault("GET commits", 503),
            Fault("POST check-runs", 502, takes_effect=True),
            Fault("PATCH check-runs", 500),
            Fault("PATCH check-runs", 504, takes_effect=True),
            Fault("POST issues", 0, takes_effect=True),
        ]
        self.publish("--scope", "core")
        self.publish("--selected", "1")
        self.assertEqual(self.server.faults, [])
        [annotations] = self.server.annotations.values()
        self.assertEqual([len(self.server.checks), len(annotations), len(self.server.comments)], [1, 1, 1])

    def test_rate_limits_are_obeyed(self) -> None:
        self.leave_evidence("core", [])
        reset = int(time.time()) + 3
        self.server.faults = [
            Fault("GET", 403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(reset)}),
            Fault("POST", 429, {"retry-after": "1"}),
        ]
        self.publish("--scope", "core")
        _, second_get, first_post, second_post = (seen.at for seen in self.server.seen)
        self.assertGreaterEqual(second_get, reset)
        self.assertGreaterEqual(second_post, first_post + 1)

        self.server.faults = [Fault("GET", 429, {"retry-after": "3600"})]
        self.assertIn("Try again in 3600 seconds", self.publish("--scope", "core", code=1).stderr)

    def test_the_token_follows_a_redirect_only_within_the_api(self) -> None:
        self.leave_evidence("core", [])
        renamed = f"{self.server.address}/api/v3/repositories/1/check-runs"
        self.server.faults = [Fault("POST", 307, {"Location": renamed})]
        self.publish("--scope", "core")
        self.assertEqual(len(self.server.checks), 1)

        outside = f"{self.server.address}/elsewhere"
        for fault in [Fault("GET", 302, {"Location": outside}), Fault("GET", 200, {"Link": f"<{outside}>; rel=next"})]:
            self.server.faults = [fault]
            self.publish("--scope", "core", code=1)
        self.assertEqual(self.server.lines("GET /elsewhere"), [])

    def test_a_fork_gets_only_the_job_summary(self) -> None:
        self.leave_evidence("core", [made_mutant(0, "Survived")])
        fork = self.server.workflow_variables(self.runner, COMMIT, "guest/cart")
        self.assertIn("read-only token", self.publish("--scope", "core", **fork).stderr)
        self.publish("--selected", "1", **fork)
        self.assertEqual(self.server.seen, [])
        self.assertIn("| Survived | `src/Sum.cs` | 1 |", (self.runner / "summary.md").read_text())

    def test_refusals_name_their_cause_and_not_the_token(self) -> None:
        self.leave_evidence("core", [])
        for code, cause, env in [
            (1, "'checks: write'", {"GITHUB_TOKEN": READ_ONLY_TOKEN}),
            (1, "Bad credentials: ***", {"GITHUB_TOKEN": "secret-of-nobody"}),
            (3, "no key has", {"GITHUB_TOKEN": f"{TOKEN}\r\nX-Other: 1"}),
            (3, "GITHUB_TOKEN", {"GITHUB_TOKEN": ""}),
            (3, "GITHUB_API_URL", {"GITHUB_API_URL": ""}),
            (3, "GITHUB_API_URL", {"GITHUB_API_URL": "127.0.0.1"}),
            (3, "GITHUB_REPOSITORY", {"GITHUB_REPOSITORY": "shop/.."}),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.publish("--scope", "core", code=code, **env).stderr)
        self.assertIn("Run 'allele pr run' first", self.publish("--scope", "other", code=3).stderr)
        self.assertIn("either --scope", self.publish(code=3).stderr)
        self.assertEqual(self.server.checks, [])

    def test_a_dry_run_sends_nothing_and_source_text_stays_text(self) -> None:
        name = "a|b `c` <i>.cs"
        mutants = [made_mutant(i, "Survived", text) for i, text in enumerate(AWKWARD)]
        self.leave_evidence("core", mutants + [made_mutant(i, "NoCoverage", "") for i in range(10, 110)], name)
        run = self.publish("--scope", "core", "--dry-run")
        payloads = json.loads(run.stdout)
        comment = json.loads(self.publish("--selected", "1", "--dry-run").stdout)["comment"]
        self.assertEqual(self.server.seen, [])
        self.assertRegex(run.stderr, r"\A::stop-commands::[-0-9a-f]{36}\n")
        self.assertIn("| `core` | 1 min 5 s | 0 | 6 | 100 | 0 | 0.00% |", comment["body"])
        self.assertEqual(len(payloads["annotations"]), len(AWKWARD))
        self.assertIn("And 6 more.", payloads["check"]["output"]["text"])

        if not shutil.which("cmark-gfm"):
            self.skip_without("cmark-gfm")
        command = ["cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough"]
        page = subprocess.run(command, input=payloads["jobSummary"], capture_output=True, text=True, check=True).stdout
        rows = re.findall(r"<td>Survived</td>\n<td><code>(.*)</code></td>\n.*\n.*\n<td><code>(.*)</code></td>", page)
        self.assertEqual(
            [tuple(map(html.unescape, row)) for row in rows],
            [(f"src/{name}", " ".join(text.split())) for text in AWKWARD],
        )
        self.assertNotRegex(page, "<(a|img|i|em|!--)[ >]")


class Dashboard(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        shard = {"version": 1, "index": 1, "count": 1, "sources": "", "settings": "", "mutants": ""}
        self.report = write_report(self.root / "1.json", self.root, [made_mutant(0, "Killed")], config={"shard": shard})
        self.env |= {"STRYKER_DASHBOARD_API_KEY": DASHBOARD_KEY, "GITHUB_REF_NAME": ""}

    def merge(self, *args: str, code: int = 0, **env: str) -> Run:
        return self.call("merge", self.report, "--dashboard-url", self.server.address, *args, code=code, **env)

    def test_it_uploads_only_when_asked(self) -> None:
        git(self.root, "remote", "add", "origin", "https://user:secret-of-git@git.example/shop/cart.git")
        self.merge("--reporter", "all")
        self.assertEqual(self.server.seen, [])
        self.server.faults = [Fault("PUT", 503)]
        run = self.merge("--reporter", "dashboard")
        [(path, report)] = self.server.uploads.items()
        self.assertEqual(path, "/api/reports/git.example/shop/cart/topic/one")
        self.assertEqual([mutant["status"] for mutant in mutants_of(report)], ["Killed"])
        self.assertIn(f"{self.server.address}/reports/git.example/shop/cart/topic/one", run.stderr)

    def test_it_takes_the_settings_of_stryker(self) -> None:
        info = {"name": "git.example/shop/cart", "version": "fix #1?", "module": "a&b=c"}
        settings = {"reporters": ["dashboard"], "project-info": info}
        (self.root / "stryker-config.json").write_text(json.dumps({"stryker-config": settings}))
        self.merge("--dashboard-api-key", DASHBOARD_KEY, STRYKER_DASHBOARD_API_KEY="")
        self.assertEqual(
            list(self.server.uploads), ["/api/reports/git.example/shop/cart/fix%20%231%3F?module=a%26b%3Dc"]
        )

    def test_faults_are_named_and_lose_no_report(self) -> None:
        flags = ["--reporter", "dashboard", "--dashboard-url", self.server.address]
        # There is no project here, so this shows that the check comes before any build.
        self.assertIn("--dashboard-project", self.call("run", *flags, code=3).stderr)
        self.assertIn("needs a key", self.call("run", *flags, code=3, STRYKER_DASHBOARD_API_KEY="").stderr)
        flags += ["--reporter", "json", "--dashboard-project", "git.example/shop/cart"]
        run = self.merge(*flags, code=1, STRYKER_DASHBOARD_API_KEY="secret-of-nobody")
        self.assertIn("401", run.stderr)
        self.assertTrue((self.root / ".allele/reports/mutation-report.json").exists())
