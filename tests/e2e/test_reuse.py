"""After any edit, a run that reuses verdicts gives those of a run that does not."""

import os
import random
import re
import uuid
from pathlib import Path

from support import AlleleTest, Case, allele, load_report, replace_in, verdicts_of

# CI takes one round of edits; REUSE_ROUNDS=10 takes more, and REUSE_SEED others.
ROUNDS = int(os.environ.get("REUSE_ROUNDS", "1"))
SEED = int(os.environ.get("REUSE_SEED", "1"))

LIMITS, TESTS = "src/Limits.cs", "tests/OrdersTests.cs"

# Each is a file and two texts to swap. Either way the tests pass, and some mutant has another verdict.
MEMBERS = [
    (LIMITS, "Plain() => 10", "Plain() => 5"),
    (LIMITS, "Select(_ => 10)", "Select(_ => 5)"),
    (LIMITS, "Constructed = 10", "Constructed = 5"),
    (LIMITS, "yield return 10", "yield return 5"),
    (LIMITS, "FromResult(10)", "FromResult(5)"),
    (LIMITS, "OnlyUnderMutant() => false", "OnlyUnderMutant() => true"),
    (LIMITS, "Caller() => true", "Caller() => Orders.Called(10)"),
]
DECLARATIONS = [
    (LIMITS, "// No method.", "/** <summary>New.</summary> */ public static void Spare() { }"),
    (LIMITS, "// No field.", "private int spare;"),
    (LIMITS, "// No class.", "public class Plugin { }"),
    (LIMITS, "// No overload.", "public static int Max(this int[] all) => 10;"),
    (LIMITS, "High = 9, Low = 1", "High = 6, Low = 4"),
    (LIMITS, "Constant = 10", "Constant = 5"),
]
OWN_TESTS = [
    (TESTS, "Orders.Asserted(10)", "Orders.Asserted(11)"),
    (TESTS, "InlineData(10)", "InlineData(11)"),
    (TESTS, "// No new test.", "[Fact] public void New() => Assert.True(Orders.Added(10));"),
]
# These end most verdicts, and would hide a fault with any other edit. So each has a step of its own.
CONSTANTS = [
    (LIMITS, "Large = 10", "Large = 5"),
    (LIMITS, "[Limit(10)]", "[Limit(5)]"),
    (LIMITS, "limit = 10", "limit = 5"),
]
CONTENT = [(path, "10", "5") for path in ["src/embedded.txt", "tests/copied.txt", "data/outside.txt"]]
OTHERS = [
    (LIMITS, "InDiscovery() => 10", "InDiscovery() => 5"),
    (LIMITS, "Static = 10", "Static = 5"),
    (LIMITS, "Initialized = 10", "Initialized = 5"),
    (LIMITS, "3, 10 }", "3, 5 }"),
    (LIMITS, "// No override.", "public override int Virtual() => 5;"),
    (TESTS, "int count = 10", "int count = 11"),
    ("tests/Counts.cs", "=> 10", "=> 11"),
]


class Reuse(AlleleTest):
    def run_in(self, case: Case, folder: Path, *args: str) -> tuple[dict[str, str], int]:
        """The verdicts, and how many were reused from the store in `folder`."""
        # Every run is of another commit.
        stamp = {"SourceRevisionId": uuid.uuid4().hex}
        run = allele(
            "run", "--test-project", case.cwd / "Shop.Tests.csproj", "-r", "json", *args, cwd=folder, env=stamp
        )
        self.assertEqual(run.code, 0, run)
        reused = re.search(r"Reusing (\d+)", run.stderr)
        report = load_report(folder / ".allele/reports/mutation-report.json")
        return verdicts_of(report), int(reused[1]) if reused else 0

    def test_random_edits(self) -> None:
        chance = random.Random(SEED)
        case, elsewhere = self.copy_case("changing"), self.temp_folder()
        before, _ = self.run_in(case, case.cwd)
        moved = case.root.rename(case.root.with_name("moved to another folder"))
        case = Case(moved, moved / "tests", [])

        # Rounds go through each list before any edit comes again.
        lists = [CONSTANTS, CONTENT, OTHERS] if ROUNDS > 1 else [CONSTANTS, CONTENT]
        wide = [chance.sample(edits, len(edits)) for edits in lists]
        for turn in range(ROUNDS):
            narrow = chance.sample(MEMBERS, 5) + chance.sample(OWN_TESTS, 2) + DECLARATIONS
            (case.root / "src/README.md").write_text(f"# Round {turn}\n")
            for edits in [narrow, *([edits[turn % len(edits)]] for edits in wide)]:
                for path, one, other in edits:
                    is_back = other in (case.root / path).read_text()
                    replace_in(case.root / path, *((other, one) if is_back else (one, other)))
                verdicts, reused = self.run_in(case, case.cwd)
                expected, none = self.run_in(case, elsewhere, "--no-cache")
                self.assertEqual(verdicts, expected, edits)
                self.assertEqual(none, 0)
                self.assertGreaterEqual(len(expected.items() - before.items()), len(edits), edits)
                if edits is narrow:
                    self.assertGreater(reused, len(verdicts) / 3, edits)
                before = expected

        # No verdict stands after this edit, and the limit has passed before the first trial.
        (case.cwd / "copied.txt").write_text("7")
        limited, _ = self.run_in(case, case.cwd, "--time-limit", "1s")
        self.assertEqual(limited.keys(), before.keys())
        self.assertEqual(set(limited.values()), {"Pending", "Ignored"})
