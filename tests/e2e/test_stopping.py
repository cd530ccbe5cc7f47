"""However a run ends, nothing is left or damaged, and the next one reaches the same verdicts."""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from background import BackgroundRun
from support import CASES, AlleleTest, Case, mutants_of, replace_in, user_files, verdicts_of

# CI takes the first few of the seeded moments; KILLS=20 takes more.
KILLS = int(os.environ.get("KILLS", "3"))


class Stopping(AlleleTest):
    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(tempfile.mkdtemp(prefix="allele-e2e-"))
        cls.addClassCleanup(shutil.rmtree, folder)
        root = shutil.copytree(CASES / "long-run", folder / "case")
        cls.case = Case(root, root / "tests", [])
        subprocess.run(["dotnet", "build"], cwd=cls.case.cwd, stdout=subprocess.DEVNULL, check=True)
        began = time.monotonic()
        run = BackgroundRun(cls.case, folder)
        if run.finish() != 0:
            raise AssertionError(run.log)
        cls.seconds = time.monotonic() - began
        cls.expected = verdicts_of(run.report)
        cls.sources, cls.output = user_files(root), cls.read_output()

    @classmethod
    def read_output(cls) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in cls.case.root.glob("*/bin/**/*") if path.is_file()}

    def setUp(self) -> None:
        shutil.rmtree(self.case.cwd / ".allele", ignore_errors=True)

    def start(self, *args: str, wrapper: tuple[str, ...] = ()) -> BackgroundRun:
        run = BackgroundRun(self.case, self.temp_folder(), *args, wrapper=wrapper)
        self.addCleanup(run.end)
        return run

    def assert_no_trace(self, run: BackgroundRun) -> None:
        self.assertEqual(run.leftovers(), [])
        self.assert_unchanged(self.case.root, self.sources)
        self.assertTrue(self.read_output() == self.output, "the project's output has changed")

    def assert_finishes(self, run: BackgroundRun) -> str:
        self.assertEqual(run.finish(), 0, run.log)
        self.assertEqual(verdicts_of(run.report), self.expected)
        self.assert_no_trace(run)
        return run.log

    def interrupt(self) -> BackgroundRun:
        run = self.start()
        run.await_attempts(12)
        run.process.send_signal(signal.SIGINT)
        self.assertEqual(run.finish(), 130, run.log)
        return run

    def test_ctrl_c_reports_what_is_known_and_the_next_run_carries_on(self) -> None:
        run = self.interrupt()
        self.assert_no_trace(run)
        known = {mutant: verdict for mutant, verdict in verdicts_of(run.report).items() if verdict != "Pending"}
        self.assertTrue(0 < len(known) < len(self.expected), known)
        self.assertLessEqual(known.items(), self.expected.items())
        log = self.assert_finishes(self.start())
        self.assertIn("Reusing", log)
        for mutant in mutants_of(run.report):
            if mutant["status"] in ("Killed", "Pending"):
                self.assertEqual(f"mutant {mutant['id']} " in log, mutant["status"] == "Pending", mutant)
        self.assertNotRegex(self.assert_finishes(self.start()), r"mutant \w+ rung")

    def test_an_edited_test_is_not_carried_on_from(self) -> None:
        self.case = self.copy_case("long-run")
        self.assertIn("killed", verdicts_of(self.interrupt().report).values())
        replace_in(self.case.cwd / "StepTests.cs", "Is.EqualTo(new[] { 21, 31, 41, 51, 61 })", "Is.Not.Empty")
        self.assertNotIn("killed", verdicts_of(self.run_case(self.case)).values())

    def test_kill_at_random_moments(self) -> None:
        moments = random.Random(5)
        for _ in range(KILLS):
            share = moments.random()
            with self.subTest(share=share):
                self.setUp()
                run = self.start()
                time.sleep(share * self.seconds)
                run.process.kill()
                run.finish()
                self.assert_no_trace(run)
                self.assert_finishes(self.start())

    def test_a_full_disk_stops_the_run_and_decides_nothing(self) -> None:
        small_disk = ("unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=400m none "$TMPDIR" && exec "$0" "$@"')
        if subprocess.run([*small_disk, "true"], env=os.environ | {"TMPDIR": str(self.temp_folder())}).returncode:
            self.skipTest("needs user namespaces")
        run = self.start(wrapper=small_disk)
        run.await_attempts(12)
        # The run could end before the disk is full. Later, some room comes free whenever a test's file is removed.
        run.process.send_signal(signal.SIGSTOP)
        with Path(f"/proc/{run.process.pid}/root{run.temp}/filler").open("wb", buffering=0) as filler:
            while run.process.poll() is None:
                try:
                    filler.write(bytes(1 << 20))
                except OSError:
                    run.process.send_signal(signal.SIGCONT)
        self.assertEqual(run.finish(), 1, run.log)
        self.assertRegex(run.log, "error: .*(is full|No space left)")
        self.assert_no_trace(run)
        self.assertIn("Reusing", self.assert_finishes(self.start()))

    def test_snapshots_that_die_are_replaced(self) -> None:
        run = self.start()
        for attempts in 6, 14:
            run.await_attempts(attempts)
            for pid, parent in run.processes().items():
                with contextlib.suppress(OSError):
                    if parent == run.process.pid and b"Allele.Host" in Path(f"/proc/{pid}/cmdline").read_bytes():
                        os.kill(pid, signal.SIGKILL)
        self.assertNotIn("flaky", self.assert_finishes(run))

    def test_two_runs_at_once(self) -> None:
        for run in [self.start(), self.start()]:
            self.assert_finishes(run)

    def test_a_damaged_store_is_set_aside(self) -> None:
        store = self.case.cwd / ".allele"
        store.mkdir()
        (store / "results.db").write_text("no database" * 100)
        log = self.assert_finishes(self.start())
        [aside] = store.glob("results.db.damaged-*")
        self.assertIn(aside.name, log)
        self.assertEqual(aside.read_text(), "no database" * 100)
