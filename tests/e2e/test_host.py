"""Speaks docs/host-protocol.md to the test host, over one small suite in each framework.

Each piece of a suite notes its name in a trail file as it runs, and throws if the variable FAULT names it. Which faults
fail a run was read from `dotnet test`; set ALLELE_CHECK_DOTNET_TEST=1 to compare with it again.
"""

import os
import shutil
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Only there to end a hang.
LIMIT_SECONDS = 300

Message = list[str]


class Host:
    """One host process. Its `story` is the trail with the events in between, in the order in which both happened."""

    def __init__(self, driver: str, folder: Path, env: dict[str, str]) -> None:
        self.trail = folder / "trail"
        self.trail.write_text("")
        self.story: list[str] = []
        self.told = 0
        self.socket, theirs = socket.socketpair()
        self.socket.settimeout(LIMIT_SECONDS)
        command = "dotnet exec --runtimeconfig Suite.runtimeconfig.json --depsfile Suite.deps.json Allele.Host.dll"
        with theirs:
            self.process = subprocess.Popen(
                ["sh", "-c", f"exec {command} {driver} Suite.dll missing.so 3<&0 </dev/null"],
                cwd=folder,
                env=os.environ | env | {"TRAIL": str(self.trail), "DOTNET_MultiCoreJitMinNumCpus": "1"},
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        self.lines = self.socket.makefile(encoding="utf-8")
        self.greeting = self.receive()

    def receive(self) -> Message:
        line = self.lines.readline()
        if not line:
            raise EOFError("the host has ended")
        steps = self.trail.read_text().split()
        self.story += steps[self.told :]
        self.told = len(steps)
        return line.rstrip("\n").split("\t")

    def ask(self, *command: object) -> list[Message]:
        """Returns the replies, the last included."""
        self.socket.sendall(("\t".join(map(str, command)) + "\n").encode())
        replies = [self.receive()]
        while replies[-1][0] not in ("done", "error", "refused"):
            if command[0] == "run":
                self.story.append(" ".join(replies[-1][:2]))
            if command[:2] == ("run", "step"):
                self.socket.sendall(b"\n")
            replies.append(self.receive())
        return replies

    def find(self, method: str) -> list[int]:
        return [i for i, test in enumerate(self.ask("discover")[:-1]) if test[1].endswith("." + method)]

    def close(self) -> int:
        self.lines.close()
        self.socket.close()
        try:
            return self.process.wait(LIMIT_SECONDS)
        finally:
            self.process.kill()


class Shared:
    """A namespace, so that unittest does not run the base class itself."""

    class Suite(unittest.TestCase):
        fixture: str
        driver: str
        properties: tuple[str, ...] = ()
        is_application = False
        failing = ("tear-down", "fixture", "fixture-end", "suite", "suite-end", "source", "no-rows")
        harmless: tuple[str, ...] = ()

        @classmethod
        def setUpClass(cls) -> None:
            root = Path(tempfile.mkdtemp(prefix="allele-host-"))
            cls.addClassCleanup(shutil.rmtree, root)
            shutil.copytree(ROOT / "tests/fixtures/hosts", root, dirs_exist_ok=True)
            cls.folder = root / "out"
            # A file, since a build server that outlives the build would keep a pipe open.
            with (root / "log").open("w") as log:
                command = ["dotnet", "build", cls.fixture, "-o", cls.folder, *(f"-p:{p}" for p in cls.properties)]
                if subprocess.run(command, cwd=root, stdout=log, stderr=log, timeout=LIMIT_SECONDS).returncode:
                    raise AssertionError((root / "log").read_text())
            shutil.copytree(ROOT / "build/lib/host", cls.folder, dirs_exist_ok=True)

        def start(self, fault: str = "", **env: str) -> Host:
            host = Host(self.driver, self.folder, env | {"FAULT": fault})
            self.addCleanup(host.close)
            return host

        def fails(self, fault: str) -> bool:
            host = self.start(fault)
            if host.ask("discover")[-1][0] == "error":
                failed = True
            else:
                replies = host.ask("run", "step", "all")
                self.assertEqual(replies[-1][0], "done")
                failed = any(reply[0] == "fail" for reply in replies)
            if os.environ.get("ALLELE_CHECK_DOTNET_TEST"):
                command = ["dotnet", "Suite.dll"] if self.is_application else ["dotnet", "test", "Suite.dll"]
                real = subprocess.run(command, cwd=self.folder, env=os.environ | {"FAULT": fault}, capture_output=True)
                self.assertEqual(failed, real.returncode != 0)
            return failed

        def test_events_enclose_each_test_alone(self) -> None:
            host = self.start()
            self.assertEqual((host.greeting, host.story), (["ready", str(host.process.pid)], []))
            [plain], [other] = host.find("Plain"), host.find("Other")
            replies = host.ask("run", "step", "all")
            ended = {int(reply[1]) for reply in replies if reply[0] in ("pass", "skip")}
            self.assertEqual(ended, set(range(len(host.ask("discover")) - 1)))
            for test, steps in ((plain, ["set-up", "plain", "tear-down"]), (other, ["other"])):
                inside = host.story[host.story.index(f"start {test}") + 1 : host.story.index(f"pass {test}")]
                hooks = ("suite", "suite-end", "fixture", "fixture-end", "constructor")
                self.assertEqual([step for step in inside if step not in hooks], steps)

        def test_selections_run_what_they_name_and_no_more(self) -> None:
            host = self.start()
            twins = host.find("Twins")
            self.assertEqual(len(twins), 2)
            for test, step in zip(twins, ("twin1", "twin2"), strict=True):
                host.story.clear()
                host.ask("run", "step", test)
                steps = [s for s in host.story if s not in ("suite", "suite-end", "source")]
                self.assertEqual(steps, [f"start {test}", step, f"pass {test}"])
            for test in host.find("Skipped") + host.find("Explicit"):
                self.assertEqual(host.ask("run", "stop", test)[-2], ["skip", str(test)])
            self.assertFalse({"skipped", "explicit"} & set(host.story))

        def test_keep_renumbers_the_tests_and_narrows_the_whole_suite(self) -> None:
            host = self.start()
            [other] = host.find("Other")
            listed = host.ask("discover", "properties")[other]
            self.assertEqual(listed[3:5], ["FullyQualifiedName", listed[1]])
            host.ask("keep", other)
            self.assertEqual(host.ask("run", "step", "all")[:-1], [["start", "0"], ["pass", "0"]])
            self.assertEqual({"other", "plain"} & set(host.story), {"other"})
            self.assertEqual(host.ask("run", "stop", 1)[-1][0], "error")

        def test_a_run_stops_at_its_first_failure(self) -> None:
            host = self.start("set-up")
            tests = host.find("Plain") + host.find("Rows")
            host.ask("record", "stopped.profile")
            start, fail, done = host.ask("run", "stop", *tests)
            self.assertEqual((start[0], fail[:2], done[0]), ("start", ["fail", start[1]], "done"))
            self.assertIn("fault in set-up", fail[2])
            self.assertEqual(host.ask("save")[-1][0], "done")
            self.assertEqual(host.ask("run", "stop", tests[0])[-1][0], "error")
            self.assertEqual(host.close(), 0)
            self.assertEqual(host.trail.read_text().split().count("set-up"), 1)

        def test_a_run_fails_when_dotnet_test_would(self) -> None:
            for fault in self.failing + self.harmless:
                with self.subTest(fault):
                    self.assertEqual(self.fails(fault), fault in self.failing)

        def test_playback_compiles_the_suite_without_running_it(self) -> None:
            recorder = self.start()
            recorder.ask("record", "suite.profile")
            listed = recorder.ask("discover")
            recorder.ask("run", "step", "all")
            recorder.ask("save")
            record = (self.folder / "suite.profile").read_bytes()

            # The runtime lists each method as it compiles it.
            log = self.folder / "compiled"
            player = self.start(DOTNET_JitStdOutFile=str(log), DOTNET_JitDisasmSummary="1")
            player.ask("play", "suite.profile")
            player.ask("warm")
            self.assertIn("Suite.First:Plain()", log.read_text())
            self.assertLessEqual(set(player.story), {"module"})
            self.assertEqual(player.ask("discover")[:-1], listed[:-1])
            player.ask("run", "step", "all")
            player.close()
            self.assertEqual(log.read_text().count("Suite.First:Plain()"), 1)
            self.assertEqual((self.folder / "suite.profile").read_bytes(), record)

        def test_locate_finds_the_body_of_a_test(self) -> None:
            host = self.start()
            [plain] = host.find("Plain")
            [(line, path)] = [place[2:] for place in host.ask("locate") if place[:2] == ["place", str(plain)]]
            self.assertIn("Plain()", Path(path).read_text().splitlines()[int(line) - 1])


class Xunit2(Shared.Suite):
    fixture, driver = "xunit2", "Xunit2"
    failing = ("tear-down", "fixture", "fixture-end", "source", "no-rows", "debug-assert")

    def test_fail_skips_is_honoured(self) -> None:
        settings = self.folder / "xunit.runner.json"
        settings.write_text('{"failSkips": true}')
        self.addCleanup(settings.unlink)
        self.assertTrue(self.fails(""))

    def test_bad_commands_leave_the_host_working(self) -> None:
        host = self.start()
        self.assertEqual(host.ask("run", "stop", 0), [["error", "discover must come first"]])
        [plain] = host.find("Plain")
        for command in (["dance"], ["run", "stop", 999], ["run", "stop", -1], ["save"], ["play", "missing"]):
            self.assertEqual([reply[0] for reply in host.ask(*command)], ["error"])
        [[answer, reason]] = host.ask("freeze")
        self.assertEqual(answer, "refused")
        self.assertIn("missing.so", reason)
        self.assertEqual(host.ask("run", "stop", *[plain] * 5000)[:-1], [["start", str(plain)], ["pass", str(plain)]])


class Xunit3(Shared.Suite):
    fixture, driver, is_application = "xunit3", "Xunit3", True
    test_fail_skips_is_honoured = Xunit2.test_fail_skips_is_honoured


class NUnit(Shared.Suite):
    fixture, driver = "nunit", "NUnit"
    failing = ("tear-down", "fixture", "fixture-end", "suite", "suite-end", "source")
    harmless = ("no-rows", "warning", "inconclusive")


class NUnitApplication(Shared.Suite):
    fixture, driver, is_application = "nunit", "NUnit", True
    properties = ("EnableNUnitRunner=true", "OutputType=Exe")
    failing = ("fixture", "suite")
    harmless = ("fixture-end", "suite-end")


class MSTest(Shared.Suite):
    fixture, driver = "mstest", "VSTest"
    harmless = ("inconclusive",)


class MSTestApplication(Shared.Suite):
    fixture, driver, is_application = "mstest", "Platform", True
    properties = ("EnableMSTestRunner=true", "OutputType=Exe")
    failing = ("fixture-end", "suite-end", "source")
    harmless = ("inconclusive",)


class TUnit(Shared.Suite):
    fixture, driver, is_application = "tunit", "Platform", True
    failing = ("tear-down", "fixture", "fixture-end", "suite", "suite-end", "source")

    def test_late_rows_belong_to_the_test_that_made_them(self) -> None:
        host = self.start("late2")
        [test] = host.find("Deferred")
        events = [reply[:2] for reply in host.ask("run", "stop", test)[:-1]]
        self.assertEqual(events, [[event, str(test)] for event in ("start", "pass", "start", "fail")])


if __name__ == "__main__":
    unittest.main()
