"""Verdicts stay right when tests share state, are flaky or fail, and when mutants are dangerous."""

import re
import socket

from support import AlleleTest, allele, load_report, mutants_of, replace_in


class SharedState(AlleleTest):
    def test_clones(self) -> None:
        case = self.copy_case("shared-state")
        self.assert_marks(case, self.run_case(case))

    def test_warm_host(self) -> None:
        for name in "shared-state", "static-state":
            with self.subTest(name):
                case = self.copy_case(name)
                self.assert_marks(case, self.run_case(case, "--isolation", "warm"))


class UnreliableTests(AlleleTest):
    def test_flaky_tests_are_named_and_decide_nothing(self) -> None:
        case, output = self.copy_case("flaky"), self.temp_folder()
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            env = {"SHOP_COUNTER": str(output / "counter"), "SHOP_PORT": str(probe.getsockname()[1])}
        run = allele("run", "-c", "4", "--reporter", "json", "--output", output, cwd=case.cwd, env=env)
        self.assertEqual(run.code, 0, run)
        self.assert_marks(case, load_report(output / "reports/mutation-report.json"))
        self.assertIn("Shop.Tests.CounterTests.FailsNowAndThen", re.findall(r"^(\S+) is flaky", run.stderr, re.M))

    def test_a_failing_test_stops_the_run_or_is_left_out(self) -> None:
        case = self.copy_case("ordered")
        broken = "[Test]\n    public void Broken() => Assert.That(Stock.Pairs(1), Is.Negative);\n\n    [Test, Order(1)]"
        replace_in(case.cwd / "StockTests.cs", "[Test, Order(1)]", broken)
        run = allele("run", cwd=case.cwd)
        self.assertEqual(run.code, 8, run)
        self.assertRegex(run.stderr, r"(?s)StockTests.Broken: .*--skip-failing-tests")
        for coverage in "perTest", "off":
            self.assert_marks(case, self.run_case(case, "--skip-failing-tests", "--coverage-analysis", coverage))


class Containment(AlleleTest):
    def test_mutants_cannot_harm_files(self) -> None:
        case, home = self.copy_case("hazards"), self.temp_folder()
        (home / "letters").mkdir()
        (home / "letters/first.txt").write_text("Dear reader")
        report = self.run_case(case, env={"SHOP_HOME": str(home)})
        self.assert_marks(case, report)
        self.assertEqual([path.name for path in home.rglob("*")], ["letters", "first.txt"])
        self.assertEqual((home / "letters/first.txt").read_text(), "Dear reader")
        reasons = [mutant.get("statusReason") for mutant in mutants_of(report) if mutant["status"] == "RuntimeError"]
        expected = [home, case.cwd / "notes.txt", case.cwd / "notes.txt"]
        self.assertEqual(reasons, [f"It was kept from writing to {path}." for path in expected])
        self.assertIn("processes", " ".join(mutant.get("statusReason", "") for mutant in mutants_of(report)))
